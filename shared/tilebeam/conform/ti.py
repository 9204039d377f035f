"""The records of ExtGraph's tile map engine, which name a function of the original in `fn`."""

import re

from tilebeam.conform.runner import crc, seeded
from tilebeam.planes.big import BigScreen
from tilebeam.planes.geometry import BIG_BYTES, SCREEN_BYTES
from tilebeam.planes.modes import NAMES
from tilebeam.planes.plane import AnimatedPlane, Plane
from tilebeam.planes.screen import TI89, TI92, Screen
from tilebeam.planes.tiles import Matrix, PlaneTiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]

_MODE = "(" + "|".join(NAMES) + ")"


def check(record: "Record") -> "str | None":
    """None if the record passes, else what differed."""
    name = record["fn"]
    found = re.match("Refresh(Gray)?(Animated)?Buffer(8|16)([BW])$", name)
    if found:
        return _refresh(record, *(found.group(n) for n in (1, 2, 3, 4)))
    found = re.match("Draw(Gray)?Buffer(WithShifts)?(89)?_" + _MODE + "$", name)
    if found:
        return _draw(record, *(found.group(n) for n in (1, 2, 3, 4)))
    if name in ("DrawPlane", "DrawAnimatedPlane"):
        return _plane(record)
    return "unknown function %s" % name


def _differs(what: str, found: object, expected: object) -> "str | None":
    return None if found == expected else "%s is %s, not %s" % (what, found, expected)


def _planes(seed: int, size: int, grey: str) -> bytearray:
    return seeded(seed, 2 * size if grey else size)


def _mask(record: "Record") -> "int | None":
    return int(record["mask"], 16) if "mask" in record else None


def _matrix(seed: int, columns: int, rows: int, size: int, limit: int) -> Matrix:
    """Seeded cells of `size` bytes, high byte first, each taken modulo `limit`."""
    cells = seeded(seed, columns * rows * size)
    for at in range(0, len(cells), size):
        if size == 1:
            cells[at] %= limit
        else:
            cell = (cells[at] << 8 | cells[at + 1]) % limit
            cells[at] = cell & 255
            cells[at + 1] = cell >> 8
    return Matrix(columns, rows, cells, 8 * size)


def _map(
    record: "Record", grey: str, animated: str, side: str, cell: str
) -> "tuple[Matrix, PlaneTiles, Matrix | None]":
    count = limit = record["nb_sprites"]
    data = _planes(record["sprites"], count * int(side) ** 2 // 8, grey)
    steps = None
    if animated:
        limit = record["nb_anim"]
        steps = _matrix(record["anim"], limit, record.get("nb_step", 1), 2, count)
    size = 2 if cell == "W" else 1
    matrix = _matrix(record["matrix"], record["width"], record["height"], size, limit)
    return matrix, PlaneTiles(int(side), data, bool(grey)), steps


def _refresh(record: "Record", grey: str, animated: str, side: str, cell: str) -> "str | None":
    matrix, tiles, steps = _map(record, grey, animated, side, cell)
    big = BigScreen(bool(grey), _planes(record["dest"], BIG_BYTES, grey))
    big.refresh(matrix, tiles, record["col"], record["row"], steps)
    return _differs("crc", crc(big.data), record["crc"])


def _draw(record: "Record", grey: str, shifted: str, small: str, mode_name: str) -> "str | None":
    big = BigScreen(bool(grey), _planes(record["src"], BIG_BYTES, grey))
    data = _planes(record["dest"], SCREEN_BYTES, grey)
    screen = Screen(TI89 if small else TI92, bool(grey), data)
    x, y, mode = record["x"], record["y"], NAMES.index(mode_name)
    if shifted:
        big.draw_shifted(screen, x, y, record["hshift"], record["vshift"], mode, _mask(record))
    else:
        big.draw(screen, x, y, mode, _mask(record))
    return _differs("crc", crc(data), record["crc"])


def _plane(record: "Record") -> "str | None":
    kind = re.match("TM_(G)?(A)?(8|16)([BW])$", record["type"])
    mode = re.match("TM_(G)?" + _MODE + "(89)?$", record["mode"])
    if not kind or not mode or bool(kind.group(2)) != (record["fn"] == "DrawAnimatedPlane"):
        return "unknown type %s or mode %s" % (record["type"], record["mode"])
    matrix, tiles, steps = _map(record, *(kind.group(n) for n in (1, 2, 3, 4)))
    if steps is None:
        plane = Plane(matrix, tiles)
    else:
        plane = animated = AnimatedPlane(matrix, tiles, steps, record["step_length"])
        animated.step = record["step"]
        animated.frame = record["frame"]
    start = _planes(record["dest"], SCREEN_BYTES, mode.group(1))
    screen = Screen(TI89 if mode.group(3) else TI92, bool(mode.group(1)))
    number = NAMES.index(mode.group(2))
    for count, call in enumerate(record["frames"]):
        screen.data[:] = start
        if "poke" in call:
            index, cell = call["poke"]
            matrix.set(index % matrix.columns, index // matrix.columns, cell)
        plane.step = call.get("set_step", plane.step)
        plane.force_update = call.get("force", plane.force_update)
        refreshed = plane.draw(screen, call["x"], call["y"], number, _mask(record))
        found = {"refreshed": int(refreshed), "crc": crc(screen.data)}
        if steps is not None:
            found["step"] = animated.step
            found["frame"] = animated.frame
        for key in sorted(found):
            if found[key] != call[key]:
                return _differs("%s of frame %d" % (key, count), found[key], call[key])
    problem = _differs("crc", crc(screen.data), record["crc"])
    return problem or _differs("big_crc", crc(plane.big.data), record["big_crc"])

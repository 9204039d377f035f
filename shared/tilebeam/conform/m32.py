"""Corpus records in the form of the Macchiato32 vectors."""

from binascii import unhexlify

from tilebeam.canvas import files, images
from tilebeam.canvas.canvas import Canvas
from tilebeam.canvas.cells import Cells
from tilebeam.conform.runner import crc, seeded
from tilebeam.graphics import effects
from tilebeam.graphics.graphic import Graphic
from tilebeam.graphics.palette import Palette
from tilebeam.graphics.tileset import TileSet
from tilebeam.io.lights import duty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]

_NOTHING = {"w": 0, "h": 0, "crc": crc(b"")}


def check(record: "Record") -> "str | None":
    op = record["op"]
    if op in _DRAWING:
        dest = record["dest"]
        canvas = Canvas(dest["w"], dest["h"], _bytes(dest, dest["w"] * dest["h"]))
        _DRAWING[op](canvas, record)
        got: Record = {"crc": crc(canvas.pixels)}
    elif op in _OTHERS:
        got = _OTHERS[op](record)
    else:
        return "unknown op %r" % (op,)
    return None if got == record["out"] else "got %r, expected %r" % (got, record["out"])


def _bytes(source: "Record", count: int) -> bytearray:
    return seeded(source["seed"], count, source.get("mask", 255))


def _graphic(source: "Record") -> Graphic:
    width, height = source["w"], source["h"]
    pixels = _bytes(source, width * height)
    return Graphic(width, height, pixels, source["key"], source["left"], source["top"])


def _tiles(record: "Record") -> TileSet:
    return TileSet(16, 16, _bytes(record["tileset"], 16384), record["tileset"]["key"])


def _palette(source: "Record | str") -> Palette:
    palette = Palette()
    if not isinstance(source, str):
        palette.rgb[:] = _bytes(source, 768)
    elif source == "rgb332":
        effects.rgb332(palette)
    else:
        raise ValueError("unknown palette %r" % source)
    return palette


def _file(record: "Record") -> bytes:
    source = record["file"]
    return unhexlify(source["head"]) + bytes(_bytes(source, source["n"]))


def _described(graphic: Graphic) -> "Record":
    return {
        "w": graphic.width,
        "h": graphic.height,
        "left": graphic.anchor_x,
        "top": graphic.anchor_y,
        "key": graphic.key,
        "crc": crc(graphic.pixels),
    }


def _fill_rect(canvas: Canvas, record: "Record") -> None:
    canvas.fill_rect(*(record["rect"] + [record["color"]]))


def _draw_rect(canvas: Canvas, record: "Record") -> None:
    canvas.outline_rect(*(record["rect"] + [record["color"]]))


def _draw(canvas: Canvas, record: "Record") -> None:
    graphic = _graphic(record["src"])
    canvas.draw(graphic, record["x"], record["y"], 0, record["flip_x"], record["flip_y"])


def _tile(canvas: Canvas, record: "Record") -> None:
    canvas.tile(_tiles(record), record["cell"], record["x"], record["y"])


def _tilemap(canvas: Canvas, record: "Record") -> None:
    grid = record["map"]
    cells = Cells(grid["w"], grid["h"], _bytes(grid, grid["w"] * grid["h"]), flip_bits=True)
    layer = cells.tile_map(_tiles(record), loop_x=record["loop_x"], loop_y=record["loop_y"])
    canvas.map(layer, -record["x"], -record["y"], background=None)


def _rgb332(record: "Record") -> "Record":
    return {"crc": crc(_palette("rgb332").rgb[3 * record["first"] : 3 * record["last"] + 3])}


def _quantize(record: "Record") -> "Record":
    palette = _palette(record["palette"])
    return {"indices": [effects.nearest(palette, int(color, 16)) for color in record["colors"]]}


def _gradient(record: "Record") -> "Record":
    palette = _palette(record["palette"])
    start, end = int(record["from"], 16), int(record["to"], 16)
    effects.gradient(palette, record["first"], record["last"], start, end)
    return {"crc": crc(palette.rgb)}


def _misses(record: "Record", width: int, height: int) -> bool:
    """The engine has no empty graphics or maps, so a game asks this before it crops."""
    crop = record["crop"]
    return crop is not None and not images.intersect(crop, (0, 0, width, height))[2]


def _copy(record: "Record") -> "Record":
    graphic = _graphic(record["src"])
    if _misses(record, graphic.width, graphic.height):
        nothing = _described(graphic)
        nothing.update(_NOTHING)
        return nothing
    return _described(images.copy(graphic, record["crop"]))


def _gdt(record: "Record") -> "Record":
    tiles = files.read_gdt(_file(record))
    return {"key": tiles.key, "crc": crc(tiles.pixels)}


def _gdp(record: "Record") -> "Record":
    palette = Palette()
    effects.set_colors(palette, files.read_gdp(_file(record)))
    return {"crc": crc(palette.rgb)}


def _gdm(record: "Record") -> "Record":
    cells = files.read_gdm(_file(record))
    if _misses(record, cells.columns, cells.rows):
        return _NOTHING
    layer = cells.tile_map(Graphic(1, 1), record["layer"], record["crop"])
    return {"w": layer.columns, "h": layer.rows, "crc": crc(layer.cells)}


_DRAWING = {
    "fill_rect": _fill_rect,
    "draw_rect": _draw_rect,
    "draw": _draw,
    "tile": _tile,
    "tilemap": _tilemap,
}
_OTHERS: "dict[str, Any]" = {
    "rgb332": _rgb332,
    "quantize": _quantize,
    "gradient": _gradient,
    "intersect": lambda record: {"rect": list(images.intersect(record["a"], record["b"]))},
    "copy": _copy,
    "duty": lambda record: {"duty": [duty(level) for level in record["brightness"]]},
    "gdg": lambda record: _described(files.read_gdg(_file(record))),
    "gdt": _gdt,
    "gdp": _gdp,
    "gdm": _gdm,
}

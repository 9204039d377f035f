"""Axe's half-byte maps in the one tile map, against the tutorial's rules written out plainly."""

import numpy as np
import pytest

from support import ROOT
from support.planes import KERNEL_SETS, shades_of, use_kernels
from tilebeam import BLACK, WHITE, Console, Scene, TileMap, TileSet
from tilebeam_host.displays.ti import Ti84
from tilebeam_host.testing import play

RANDOM = np.random.default_rng(84)
PACKED = RANDOM.bytes(7 * 9)
ROWS = [PACKED[at : at + 7].hex().upper() for at in range(0, 63, 7)]
# 8-byte sprites whose last row and column are empty, as 7x7 tiles are.
SPRITES = bytes(byte & 0xFE if at % 8 < 7 else 0 for at, byte in enumerate(RANDOM.bytes(8 * 32)))


def axe_screen(packed, theme):
    rows = [0] * 72
    for j in range(9):
        for i in range(14):
            tile = divmod(packed[j * 7 + i // 2], 16)[i % 2]
            for line in range(8 if tile else 0):
                rows[j * 7 + line] |= SPRITES[8 * (theme + tile - 1) + line] << 104 >> i * 7
    return b"".join((row >> 16).to_bytes(12, "big") for row in rows[:64])


def room_of(rows):
    art = shades_of(SPRITES, 1, 1).reshape(32, 8, 8)[:, :7, :7] * BLACK
    return TileMap.from_hex(TileSet(7, 7, art.astype(np.uint8).tobytes()), rows)


@pytest.mark.parametrize("name", KERNEL_SETS)
def test_the_screen_is_axes_through_themes_and_edits(name):
    use_kernels(name)
    room, display = room_of(ROWS), Ti84()
    assert room.cells == PACKED
    console, scene = Console(display), Scene(room, background=WHITE)
    for theme in 0, 16, 1:
        room.theme = theme
        console.show(scene)
        assert display.dump() == axe_screen(PACKED, theme)
    room.set(2, 1, 0)
    room.set(3, 1, 15)
    console.show(scene)
    assert display.dump() == axe_screen(PACKED[:8] + b"\x0f" + PACKED[9:], 1)


def test_the_tile_under_each_pixel():
    room = room_of("\r\n".join(ROWS).lower())
    for y in range(63):
        assert [room.cell_at(x, y) for x in range(98)] == [
            int(ROWS[y // 7][x // 7], 16) for x in range(98)
        ]


@pytest.mark.parametrize(
    ("rows", "words"),
    [(["11", "1"], r"rows\[1\] has 1 digits"), (["1G"], r"rows\[0\] has 'G'"), ([], "rows must")],
)
def test_a_bad_row_is_named(rows, words):
    with pytest.raises(ValueError, match=words):
        room_of(rows)


def test_walls_stop_the_player_of_the_example():
    game = ROOT / "examples" / "15_axe_room"
    run = play(game, "30 left\n1 a", display="ti84", capture=(1, 8, 30))
    assert np.array_equal(run.pictures[8], run.pictures[30])
    moved = np.flatnonzero((run.pictures[1] != run.pictures[30]).any(axis=(0, 2)))
    assert moved[0] == 7  # the first pixel after the wall
    assert not np.array_equal(run.picture[:7], run.pictures[30][:7])

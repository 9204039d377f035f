"""Macchiato32 records beyond the corpus, and the Allegro tutorial's own map."""

import re
import zlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from support import REFERENCE, needs_reference
from support.publishing import noise
from support.redraw import generate
from tilebeam import Console, Graphic, TileSet
from tilebeam.canvas.canvas import Canvas
from tilebeam.canvas.cells import Cells
from tilebeam.conform.m32 import check
from tilebeam_host.displays.rgb import RgbDisplay

TILES = generate(1, 16384, 7).reshape(64, 16, 16)
offset = st.integers(-90, 90) | st.integers(-32768, 32767)


@given(offset, offset, st.booleans(), st.booleans(), st.sampled_from([None, 0, 7]))
def test_a_map_at_any_offset_follows_the_rule(x, y, loop_x, loop_y, key):
    dest, cells = generate(2, 330 * 20).reshape(20, 330), generate(3, 15).reshape(3, 5)
    v, u = np.indices(dest.shape) - np.array([y, x])[:, None, None]
    inside = (loop_x | (u >= 0) & (u < 80)) & (loop_y | (v >= 0) & (v < 48))
    cell = cells[v % 48 // 16, u % 80 // 16]
    pixel = TILES[cell % 64, np.where(cell & 128, ~v, v) % 16, np.where(cell & 64, ~u, u) % 16]
    after = np.where(inside & (pixel != key), pixel, dest).astype(np.uint8)
    record = {"op": "tilemap", "x": x, "y": y, "loop_x": loop_x, "loop_y": loop_y}
    record |= {"dest": {"w": 330, "h": 20, "seed": 2}, "map": {"w": 5, "h": 3, "seed": 3}}
    record |= {"tileset": {"seed": 1, "mask": 7, "key": key}}
    assert check(record | {"out": {"crc": f"{zlib.crc32(after):08x}"}}) is None
    assert "expected" in check(record | {"out": {"crc": f"{zlib.crc32(after) ^ 1:08x}"}})


def test_a_crop_that_misses_is_empty():
    nothing = {"w": 0, "h": 0, "crc": "00000000"}
    looks = {"left": 1, "top": 2, "key": None}
    source = {"w": 4, "h": 4, "seed": 1} | looks
    assert not check({"op": "copy", "src": source, "crop": [4, 0, 2, 2], "out": nothing | looks})
    file = {"head": "02020000", "seed": 1, "n": 4}
    assert not check({"op": "gdm", "file": file, "layer": 0, "crop": [0, 2, 2, 2], "out": nothing})


@needs_reference
def test_the_allegro_map_draws_keyed_over_a_background():
    text = (REFERENCE / "spec" / "allegro-tile-engine.txt").read_text("utf-8")
    listing = text.split("map1[15][20]")[1].split(";")[0]
    cells = np.array(re.findall(r"\d", listing), np.uint8).reshape(15, 20)
    tiles, background = noise(1, 32, 8 * 32, 4), noise(2, 640, 480, 200)
    buffer = Canvas(640, 480)
    buffer.blit(Graphic(640, 480, background.tobytes()), 0, 0)
    layer = Cells(20, 15, cells.tobytes()).tile_map(TileSet(32, 32, tiles.tobytes()))
    buffer.map(layer, background=None)
    display = RgbDisplay(640, 480)
    buffer.show(Console(display))
    laid = np.block([[tiles.reshape(8, 32, 32)[cell] for cell in row] for row in cells])
    assert (display.indices == np.where(laid, laid, background)).all()

"""Hundreds of animated tiles share their few timings."""

import numpy as np
import pytest

from support.micropython import run_micropython
from support.tiled import element, layer, plain_tiles, tile_color, write_map
from support.virtual import in_rgb565
from tilebeam.assets.store import Assets
from tilebeam.graphics.animation import Animation
from tilebeam_host.assets.building import build_game
from tilebeam_host.testing import play

COUNT = 200
TIMINGS = [100] * 30, [200, 100, 100]  # of the even tiles, and of the odd
GAME = """
from tilebeam import Scene

def main(console):
    scene = Scene(console.load("level"))
    for step in console.frames():
        console.time_ms = 100 * step
        console.show(scene)
"""


def tile_at(tile, time_ms):
    """Each plays the tiles that follow it."""
    ends_ms = np.cumsum(TIMINGS[tile % 2])
    return (tile + int((ends_ms <= time_ms % ends_ms[-1]).sum())) % COUNT


@pytest.fixture
def game(tmp_path):
    def animated(tile):
        frames = (
            element("frame", tileid=(tile + n) % COUNT, duration=ms)
            for n, ms in enumerate(TIMINGS[tile % 2])
        )
        return element("tile", element("animation", *frames), id=tile)

    tiles = plain_tiles(tmp_path / "assets", COUNT, *map(animated, range(COUNT)))
    cells = np.arange(1, COUNT + 1).reshape(-1, 20).tolist()
    write_map(tmp_path / "assets" / "level.tmx", tiles, layer(cells), width=20, height=10)
    (tmp_path / "game.py").write_text(GAME)
    return tmp_path


def test_they_play_on_a_cyd(game):
    played = play(game, frames=8, board="cyd", runtime="micropython", capture=range(1, 8))
    for number, picture in played.pictures.items():
        expected = [tile_color(tile_at(tile, 100 * (number - 1))) for tile in range(COUNT)]
        assert (picture[:40:4, :80:4] == in_rgb565(np.uint8(expected).reshape(10, 20, 3))).all()
    assert number == 7


def test_a_game_may_stop_replace_and_shift_them(game):
    ground = Assets(build_game(game).assets_dir).load("level")["Ground"]
    remap, cells = ground.remap, [ground.get(column, 0) for column in range(20)]
    entries = [remap[cell] for cell in cells]
    remap.animate(cells[0], None)
    remap.animate(cells[1], Animation([7, 8], 200))
    remap.advance(200)
    remap[cells[2]] = 99
    remap.advance(201)
    assert [remap[cell] for cell in cells[:4]] == [entries[0], 8, entries[4], entries[4]]
    ground.theme = 3
    remap.advance(300)
    assert remap[cells[2]] == entries[5] + 3


def test_they_take_little_ram_and_allocate_nothing(game):
    code = f"""
import gc, micropython
from tilebeam.assets.store import Assets
assets = Assets({str(build_game(game).assets_dir)!r})
def play():
    assets.load("level")
    gc.collect()
    before = gc.mem_alloc()
    remap = assets.load("level")["Ground"].remap
    gc.collect()
    print(gc.mem_alloc() - before)
    micropython.heap_lock()
    for time_ms in range(1000):
        remap.advance(time_ms)
    micropython.heap_unlock()
play()
"""
    assert int(run_micropython(code)) < 20_000  # tuples of their frames alone would take 14 KB

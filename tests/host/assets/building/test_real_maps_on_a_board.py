"""Every real map, as a game that is linked for a plain `cyd` and scrolls over all of it."""

import json
import re
import shutil

import numpy as np
import pytest

from support import REFERENCE, needs_reference
from support.tiled import read_picture
from support.virtual import in_rgb565
from tilebeam_host.assets.building import budget, build_game
from tilebeam_host.boards import load_board
from tilebeam_host.testing import play

pytestmark = needs_reference

MAPS = REFERENCE / "maps"
ENTRIES = sorted(path.relative_to(MAPS).as_posix() for path in MAPS.rglob("*.tm[xj]"))
CAVERNS = MAPS / "ldtk-caverns"
LEVELS = sorted(path.stem.partition("-")[2] for path in CAVERNS.glob("sample/*.ldtkl"))
# Their exports show no parallax, and have blends or more colours than a game's palette.
UNLIKE_THEIR_EXPORTS = {"city": (1600, 1600), "layer-effects": (160, 160)}
# An export covers whole chunks, and a level only the cells from (-36, -28) to (57, 39).
CROPS = {"infinite-templates": np.s_[512 - 28 * 16 : 512 + 40 * 16, 768 - 36 * 16 : 768 + 58 * 16]}
WIDTH, HEIGHT = 320, 240
DX, DY = 293, 227  # views overlap, and meet the tiles at a new offset each time
GAME = f"""
from tilebeam import Scene

def stops(room, step):
    return list(range(0, room, step)) + [max(room, 0)]

def main(console):
    level = console.load(%r)
    scene = Scene(level)
    xs, ys = stops(level.width - {WIDTH}, {DX}), stops(level.height - {HEIGHT}, {DY})
    for step, _ in zip(range(len(xs) * len(ys)), console.frames()):
        scene.camera.x, scene.camera.y = xs[step %% len(xs)], ys[step // len(xs)]
        console.show(scene)
"""


def places(width, height):
    """Row by row, from the top left corner to the bottom right one."""
    right, bottom = max(width - WIDTH, 0), max(height - HEIGHT, 0)
    return [(x, y) for y in (*range(0, bottom, DY), bottom) for x in (*range(0, right, DX), right)]


def make_game(game, folder, entry):
    """`entry` is a map's file, or a level's name. Its twins in other formats stay behind."""
    twins = [path.name for path in folder.rglob("*.tm[xj]") if path != folder / entry]
    ignore = shutil.ignore_patterns(*twins)
    shutil.copytree(folder, game / "assets", ignore=ignore, copy_function=shutil.copyfile)
    (game / "game.py").write_text(GAME % re.sub(r"\.tm[xj]$", "", entry))


def tour(game, size, **target):
    steps = range(1, len(places(*size)) + 1)
    return list(play(game, frames=len(steps), capture=steps, **target).pictures.values())


def views_of_export(entry):
    folder = entry.partition("/")[0]
    export = read_picture(MAPS / folder / "expected.png")[CROPS.get(folder, ...)].astype(np.uint8)
    color = re.search(r'backgroundcolor\W+"#(\w{6})"', (MAPS / entry).read_text("utf-8"))
    background = np.frombuffer(bytes.fromhex(color[1] if color else "000000"), np.uint8)
    size = export.shape[1::-1]
    export = np.pad(export, ((0, HEIGHT), (0, WIDTH), (0, 0)))
    whole = np.where(export[..., 3:], export[..., :3], background)
    return size, [whole[y : y + HEIGHT, x : x + WIDTH] for x, y in places(*size)]


def check_on_a_cyd(game, size, expected):
    cyd = load_board("cyd")
    assert not budget.flash_misfit(build_game(game, cyd).costs, cyd)
    shown = tour(game, size, board="cyd", runtime="micropython")
    for place, picture, wanted in zip(places(*size), shown, expected, strict=True):
        assert len(np.argwhere(picture != in_rgb565(wanted))) == 0, place
    assert any((picture != picture[0, 0]).any() for picture in shown)


def test_no_map_is_missed():
    assert (len(ENTRIES), len(LEVELS)) == (15, 4)


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_tiled_map_scrolls_from_corner_to_corner_with_exact_pictures(entry, tmp_path):
    folder, _, file = entry.partition("/")
    make_game(tmp_path, MAPS / folder, file)
    if size := UNLIKE_THEIR_EXPORTS.get(folder):
        check_on_a_cyd(tmp_path, size, tour(tmp_path, size, display="320x240"))
    else:
        check_on_a_cyd(tmp_path, *views_of_export(entry))


@pytest.mark.parametrize("name", LEVELS)
def test_an_ldtk_level_scrolls_from_corner_to_corner_as_with_ample_ram(name, tmp_path):
    document = json.loads(next(CAVERNS.glob(f"sample/*-{name}.ldtkl")).read_text("utf-8"))
    size = document["pxWid"], document["pxHei"]
    make_game(tmp_path, CAVERNS, f"sample/{name}")
    check_on_a_cyd(tmp_path, size, tour(tmp_path, size, display="320x240"))

"""What the build leaves in flash, and that a game cannot tell."""

import json
import shutil

import numpy as np
import pytest

from support import REFERENCE, needs_reference
from support.micropython import run_micropython
from support.tiled import element, layer, properties, save_image, write_map
from support.virtual import in_rgb565
from tilebeam.assets.store import Assets
from tilebeam_host.assets.building import budget, build_game
from tilebeam_host.assets.building.storing import Stored
from tilebeam_host.boards import load_board
from tilebeam_host.checks.bench import worlds
from tilebeam_host.desktop import source
from tilebeam_host.errors import GameError
from tilebeam_host.testing import play

CYD = load_board("cyd")
GAME = """
from tilebeam import LineShifts, Scene, Sprite
from tilebeam.kit import Body, pixels_overlap

def main(console):
    title = console.load("title")
    for scene in Scene(title), Scene(Sprite(title, -9, 5, flip_x=True)):
        console.show(scene)
        yield
    level, things = console.load("level"), console.load("things")
    ground = level["Ground"]
    far = Body(things, level, 1500, 0, gravity=400)
    crowd = [Sprite(things, 12 * n, 90, frame=3 * n) for n in range(20)]
    crowd[1].tint(7)
    crowd[2].turn(30)
    scene = Scene(level, crowd)
    ground.set(93, 8, level.tile("wall"))
    for step in range(14):
        far.move()
        scene.camera.x += 7
        ground.set(step + 5, 4, level.tile(3))
        crowd[1].frame = step
        crowd[0].y = far.y + pixels_overlap(crowd[4], crowd[5])
        if step == 4:
            ground.theme = 9
        if step in (6, 9):
            scene.camera.x, scene.camera.y = (1400, 100) if step == 6 else (0, 0)
        if step == 11:
            ground.shifts = LineShifts(40)
            ground.shifts.x[30] = -500
        console.show(scene)
        yield
    print(far.y, ground.get(93, 8) == level.tile("wall"), level.tile_id(ground.get(5, 4)))

def main(console, steps=main):
    for _ in zip(console.frames(), steps(console)):
        pass
"""
SETTINGS = """
[assets.things]
frame = [16, 16]
[palette.groups]
front = ["title"]
"""


def noise(seed, height, width):
    dice = np.random.default_rng(seed)
    colors = dice.integers(0, 256, (40, 4)) | [0, 0, 0, 255]
    colors[0] = 0
    return colors[dice.integers(0, 40, (height, width))]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    game = tmp_path_factory.mktemp("game")
    art = game / "assets"
    for seed, (name, *size) in enumerate(
        [("title", 240, 320), ("things", 128, 256), ("tiles", 160, 256), ("sky", 250, 333)]
    ):
        save_image(art / f"{name}.png", noise(seed, *size))
    frames = (element("frame", tileid=tile, duration=66) for tile in (1, 150, 151))
    tiles = element(
        "tileset",
        element("image", source="tiles.png"),
        element("tile", element("animation", *frames), id=1),
        element("tile", properties(solid=True), id=159, type="wall"),
        firstgid=1,
        tilewidth=16,
        tileheight=16,
    )
    dice = np.random.default_rng(0)
    cells = dice.integers(1, 150, (2, 100, 100)) | dice.integers(0, 4, (2, 100, 100)) << 30
    cells *= dice.random(cells.shape) < [[[0.8]], [[0.1]]]
    sky = element("imagelayer", element("image", source="sky.png"), parallaxx=0.5, repeatx=1)
    grids = layer(cells[0].tolist()), layer(cells[1].tolist(), name="Top")
    size = {"width": 100, "height": 100, "tilewidth": 16, "tileheight": 16}
    write_map(art / "level.tmx", tiles, sky, *grids, **size)
    (game / "game.py").write_text(GAME)
    (game / "assets.toml").write_text(SETTINGS)
    build_game(game)
    return game


@pytest.fixture
def game(original, tmp_path):
    return shutil.copytree(original, tmp_path / "game")


def cyd_with(heap_kb, folder):
    path = folder / f"cyd{heap_kb}.json"
    path.write_text(json.dumps({"base": "cyd", "heap_kb": heap_kb}))
    return path


def paged(built):
    return {cost.name: set(cost.paged) for cost in built.costs if cost.paged}


def test_the_less_room_the_more_stays_in_flash(game):
    ample = build_game(game, load_board(str(cyd_with(4000, game))), 10**7)
    assert not paged(ample) and not any("pag" in need for need in ample.needs)
    least = build_game(game, CYD, 0)
    everything = {"tiles", "cells", "image layers"}
    assert paged(least) == {"level": everything, "things": {"data"}, "title": {"data"}}
    assert "drawn right, but more slowly" in least.notes[-1]
    built = build_game(game, CYD, 200_000)
    assert 100_000 < sum(cost.ram_bytes for cost in budget.loaded_together(built.costs)) < 200_000
    assert paged(built)["level"] == {"image layers"}


def test_a_game_cannot_tell(game, capsys, monkeypatch):
    whole = play(game, frames=20, display="160x128")
    assert capsys.readouterr().out.splitlines()[-1] == "112 True 3"
    assert len(set(whole.checksums)) > 12
    monkeypatch.setattr(source, "build_game", lambda game, _: build_game(game, CYD, 0))
    least = play(game, frames=20, display="160x128")
    assert "112 True 3" in capsys.readouterr().out
    assert least.checksums == whole.checksums


def test_raw_cells_and_pixels_are_loaded_whole_or_say_why_not(game):
    def raw(assets):
        level = assets.load("level")
        for row in range(100):
            level["Ground"].set(row, row, 2)
            level["Ground"].set(99 - row, row, 3)
        for column in range(100 * 40):  # so many that it is loaded whole
            level["Top"].set(column % 100, column // 100, 1)
        layers = [(each.cells, each.tiles.pixels, each.get(50, 50)) for each in level.layers]
        return layers, assets.load("title").pixels, assets.load("things").get(5, 700)

    whole = raw(Assets(build_game(game).assets_dir))
    folder = build_game(game, CYD, 0).assets_dir
    assert raw(Assets(folder)) == whole
    code = f"""
from tilebeam.assets.store import Assets
title, ground = (Assets({str(folder)!r}).load(name) for name in ("title", "level"))
ground, held = ground["Ground"], []
try:
    while True:
        held.append(bytearray(8000))
except MemoryError:
    held.pop()
for raw in (lambda: title.pixels, lambda: ground.cells):
    try:
        raw()
    except MemoryError as error:
        print(error)
"""
    pixels, cells = run_micropython(code, heap_kb=500).splitlines()
    assert "76800 bytes of the pixels in" in pixels and "title.tba" in pixels
    assert "20000 bytes of the cells of layer 'Ground'" in cells


def test_caches_make_do_with_the_pieces_of_ram_that_are_free(game):
    """The heap has 150 KB free, in pieces of 5,000 bytes."""
    code = f"""
import gc
from tilebeam.assets.store import Assets
from tilebeam.paging.packed import PackedCache
assets, cache = Assets({str(build_game(game, CYD, 120_000).assets_dir)!r}), PackedCache(9000)
first, old_buffer = assets.load("level"), cache.buffer
wanted = len(first["Ground"].tiles._cache.pixels)
cache.give_way()
held = [None] * 400
try:
    for at in range(400):
        held[at] = bytearray(5000)
except MemoryError:
    for at in range(1, 61, 2):
        held[at] = None
cache.come_back()
print(wanted, len(assets.load("level")["Ground"].tiles._cache.pixels), len(cache.buffer))
"""
    wanted, slots, packed = map(int, run_micropython(code, heap_kb=900).split())
    assert wanted > 15_000 and 4000 < slots < wanted and 4000 < packed < 9000


def test_a_level_whose_name_is_computed_is_paged_too(game):
    (game / "game.py").write_text("def main(console): console.load(''.join(reversed(input())))")
    assert "level" in paged(build_game(game, CYD))


def test_the_frame_loop_allocates_nothing(game):
    code = f"""
import micropython
from tilebeam import Console, Scene, Sprite
from tilebeam.assets.store import Assets
from tilebeam.io.display import Display
from tilebeam.kit import Body
class Glass(Display):
    def write(self, pixels, offset, stride, x, y, width, height):
        pass
console = Console(Glass(320, 240), assets=Assets({str(build_game(game, CYD, 0).assets_dir)!r}))
level, things = console.load("level"), console.load("things")
body, ground = Body(things, level, 1500, 0, gravity=100), level["Ground"]
crowd = [Sprite(things, n, n, n) for n in range(9)]
scene = Scene(level, Sprite(console.load("title")), crowd, body)
def play():
    for step in console.frames():
        if step == 1:
            micropython.heap_lock()
        scene.camera.x = scene.camera.y = 400 * (step % 7 == 6) + 9 * step
        ground.set(step % 30, step % 30, 3 + step // 30)
        body.move()
        console.show(scene)
        if step == 40:
            micropython.heap_unlock()
            return "played"
print(play())
"""
    assert run_micropython(code) == "played\n"


@pytest.mark.parametrize("harm", ["cut", "changed"])
def test_a_damaged_piece_is_noticed_before_it_is_drawn(harm, game, monkeypatch):
    def harmed(stored, packed=Stored.packed):
        data = bytearray(packed(stored))
        if stored.pieces.data and stored.description["kind"] == "graphic":
            data[-900] ^= 1
            del data[len(data) - (harm == "cut") :]
        return bytes(data)

    monkeypatch.setattr(Stored, "packed", harmed)
    cause = "it is cut off" if harm == "cut" else "the checksum of a piece is wrong"
    with pytest.raises(GameError, match=rf"title\.tba is damaged \({cause}\)"):
        play(game, frames=2, board=cyd_with(64, game))


def test_a_world_too_large_for_the_flash_learns_what_to_shrink(game, monkeypatch):
    monkeypatch.setattr(budget, "flash_room_bytes", lambda board: 100_000)
    reason, first, second, *_ = budget.flash_misfit(build_game(game, CYD, 0).costs, CYD).split("\n")
    assert "KB of flash, and 100.0 KB is free" in reason
    assert first.startswith("  level, ") and "its image layers take" in first
    assert second.startswith("  title, ")


def test_a_world_of_2000_tiles_scrolls_on_a_cyd_with_exact_pictures(tmp_path):
    worlds.write_world(tmp_path, 250, 250, dx=123, dy=125)
    played = play(tmp_path, frames=32, board="cyd", runtime="micropython", capture=range(33))
    art = np.concatenate([np.zeros((1, 16, 16, 4), np.uint8), worlds.tile_art()])
    grids = worlds.layers(250, 250)
    for step, picture in played.pictures.items():
        y, x = np.indices((240, 320))
        x, y = x + min(123 * step, 4000 - 320), y + min(125 * step, 4000 - 240)
        expected = np.zeros((240, 320, 4), np.uint8)
        for grid in grids:
            pixels = art[grid[y // 16, x // 16], y % 16, x % 16]
            expected = np.where(pixels[..., 3:], pixels, expected)
        assert (picture == in_rgb565(expected)).all(), step
    assert step == 32


@pytest.fixture
def rpg(tmp_path):
    game = tmp_path / "rpg"
    shutil.copytree(REFERENCE / "games" / "rpg", game, copy_function=shutil.copyfile)
    game.chmod(0o700)
    return game


@needs_reference
def test_an_ordinary_rpg_plays_on_a_cyd_as_with_ample_ram(rpg):
    keys, steps = "keys.txt", range(2, 320, 5)
    ample = play(rpg, rpg / keys, 320, display="320x240", runtime="micropython", capture=steps)
    paged = play(rpg, rpg / keys, 320, board="cyd", runtime="micropython", capture=steps)
    for step in steps:
        assert (paged.pictures[step] == in_rgb565(ample.pictures[step])).all(), step


@needs_reference
def test_the_rpg_goes_in_and_out_of_its_shop(rpg, tmp_path):
    keys = tmp_path / "keys.txt"
    keys.write_text("5\n1 a\n10\n8 left\n" + "8 left\n3\n8 down\n12 left\n5\n" * 3)
    played = play(rpg, keys, board="cyd", runtime="micropython", save_dir=tmp_path / "saves")
    assert len(set(played.checksums)) > 20


@needs_reference
def test_a_game_that_is_linked_lean_sends_about_as_much_under_cpython(rpg):
    def bytes_sent(runtime):
        frames = []
        play(rpg, rpg / "roam.txt", 30, board="cyd", runtime=runtime, watch=frames.append)
        return [frame.bytes_sent for frame in frames[10:]]

    linked = bytes_sent("micropython")
    assert max(linked) > 150_000
    # Small pictures differ by some tens of bytes; checksums would spare tens of thousands.
    assert bytes_sent("cpython") == pytest.approx(linked, abs=1000)


@needs_reference
def test_the_rpg_gets_a_packed_cache_for_a_screen_unless_it_asks_for_the_ram(rpg):
    """Its usual screen has 90 different tiles, of 97 bytes each when packed."""
    usual = build_game(rpg, CYD)
    assert {"a packed cache", "a long queue", "little RAM"} <= usual.needs
    assert usual.shared_bytes > 5120 + 90 * 105
    assert [cost.name for cost in usual.costs if cost.is_crowded] == ["world"]
    settings = rpg / "assets.toml"
    settings.write_text("keep_free_kb = 34\n" + settings.read_text())
    assert build_game(rpg, CYD).shared_bytes < usual.shared_bytes - 10_000

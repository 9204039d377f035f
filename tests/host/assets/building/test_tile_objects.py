"""The large graphics of a level's tile objects share one cache, and a game cannot tell."""

import numpy as np
import pytest

from support.micropython import run_micropython
from support.tiled import element, save_image, write_map
from support.virtual import in_rgb565
from tilebeam.assets.store import Assets
from tilebeam_host.assets.building import build_game
from tilebeam_host.boards import load_board
from tilebeam_host.testing import play

CYD = load_board("cyd")
# 250 KB in all. Most sides are prime, so no size of part divides them.
SIZES = [(37 + 6 * n, 131 - 4 * n) for n in range(28)] + [(41, 43)] * 2 + [(9, 7)]
ANIMATED = 28
GAME = """
from tilebeam import LineShifts, Scene, Sprite
from tilebeam.canvas.canvas import Canvas

def main(console):
    level = console.load("level")
    level.add_sprites()
    things, canvas = level["Things"], Canvas(50, 50)
    scene = Scene(level, Sprite(canvas))
    for step in console.frames():
        scene.camera.x, scene.camera.y = 37 * step, 11 * step
        for number, sprite in enumerate(things.sprites):
            sprite.flip_x, sprite.flip_y = number + step & 1, number + step & 2
        if step == 8:
            things.shifts = LineShifts(240)
            things.shifts.x[70] = -300
        if step == 10:
            canvas.blit(level.find(1).graphic, 0, 0)
            for sprite in things.sprites:
                if sprite.graphic.frames > 1:
                    sprite.tint(3)
        console.show(scene)
"""


def art(number):
    dice, (width, height) = np.random.default_rng(number), SIZES[number]
    pixels = dice.integers(0, 4, (height, width, 4)) * 80 | [0, 0, 0, 255]
    return pixels * (dice.random((height, width, 1)) < 0.8)


@pytest.fixture
def game(tmp_path):
    frames = (element("frame", tileid=ANIMATED + n, duration=60) for n in range(2))
    animation = element("animation", *frames)
    tiles, objects = [], []
    for n in range(len(SIZES)):
        save_image(tmp_path / "assets" / f"{n}.png", art(n))
        image = element("image", source=f"{n}.png")
        tiles.append(element("tile", image, animation * (n == ANIMATED), id=n))
        objects.append(element("object", id=n + 1, gid=n + 1, x=n * 83 % 600, y=100 + n * 47 % 260))
    tile_set = element("tileset", *tiles, firstgid=1, tilewidth=200, tileheight=200, columns=0)
    things = element("objectgroup", *objects, name="Things")
    write_map(tmp_path / "assets" / "level.tmx", tile_set, things, width=250, height=120)
    (tmp_path / "game.py").write_text(GAME)
    return tmp_path


def test_a_cyd_shows_them_as_ample_ram_does(game):
    ample = play(game, frames=14, display="320x240", capture=range(1, 14))
    paged = play(game, frames=14, board="cyd", runtime="micropython", capture=range(1, 14))
    assert len(set(ample.checksums)) > 12
    for step, picture in ample.pictures.items():
        assert (paged.pictures[step] == in_rgb565(picture)).all(), step


def test_their_pixels_are_whole_when_asked_for(game):
    def pixels(built):
        return [it.graphic.pixels for it in Assets(built.assets_dir).load("level").objects]

    whole, least = pixels(build_game(game)), build_game(game, CYD, 0)
    assert least.costs[0].parts["tile objects"] < 15_000 and sum(map(len, whole)) > 200_000
    assert pixels(least) == whole


def test_drawing_them_allocates_nothing(game):
    code = f"""
import micropython
from tilebeam import Console, Scene
from tilebeam.assets.store import Assets
from tilebeam.io.display import Display
class Glass(Display):
    def write(self, pixels, offset, stride, x, y, width, height):
        pass
console = Console(Glass(320, 240), assets=Assets({str(build_game(game, CYD, 0).assets_dir)!r}))
level = console.load("level")
level.add_sprites()
scene = Scene(level)
def play():
    for step in console.frames():
        if step == 1:
            micropython.heap_lock()
        scene.camera.x = 50 * step
        console.show(scene)
        if step == 12:
            micropython.heap_unlock()
            return "played"
print(play())
"""
    assert run_micropython(code) == "played\n"


def test_a_layer_has_room_for_its_sprites_from_the_start(game):
    things = Assets(build_game(game).assets_dir).load("level")["Things"]
    assert len(things._record.sheets) == len(SIZES)

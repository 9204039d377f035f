"""Colour games on screens with one or two bits a pixel."""

from itertools import permutations

import numpy as np
import pytest

from support.virtual import real_console
from tilebeam import BLACK, WHITE, Console, Graphic, Scene, Sprite, Text
from tilebeam.graphics.fader import Fader
from tilebeam.graphics.palette import NAMED
from tilebeam_host.boards import load_board
from tilebeam_host.displays.catalog import make_display

SKY, BRICK, NIGHT = 1, 2, 3
ART = {SKY: 0xC0E8FF, BRICK: 0x905030, NIGHT: 0x202048}
WORD = np.s_[:16, :32, 0]


def console_on(name):
    console = Console(make_display(name))
    for index, color in ART.items():
        console.palette[index] = color
    return console


def word(console, color, background):
    console.show(Scene(Text("Ab8", 4, 4, color), background=background))
    return console.display.picture()[WORD]


@pytest.mark.parametrize("name", ["ti84", "ti89"])
def test_text_is_solid_and_stands_out_from_every_pixel_beside_it(name):
    strokes = word(console_on("32x16"), WHITE, BLACK) > 0
    beside = ~strokes & (np.roll(strokes, 1, 0) | np.roll(strokes, -1, 1) | np.roll(strokes, 1, 1))
    console = console_on(name)
    for color, background in permutations([*NAMED, *ART], 2):
        picture = word(console, color, background)
        inks = set(picture[strokes].tolist())
        assert len(inks) == 1 and inks.isdisjoint(picture[beside].tolist()), (color, background)


@pytest.mark.parametrize("name", ["ti84", "ti89"])
def test_white_art_on_a_white_background_has_no_outline(name):
    console = console_on(name)
    console.palette[9] = 0xFFFFFF
    console.show(Scene(Sprite(Graphic(4, 4, bytes([9] * 16)), 5, 5), background=WHITE))
    assert console.display.picture().all()


@pytest.mark.parametrize("name", ["ti84", "ti89"])
@pytest.mark.parametrize("end", [0x00, 0xFF])
def test_a_fade_leaves_no_edges(name, end):
    console = console_on(name)
    Fader(console).fade_out(0, end * 0x010101)
    assert (word(console, WHITE, BRICK) == end).all()


def test_the_oled_follows_moving_edges_as_a_whole_picture_on_the_ti84_shows_them():
    random = np.random.default_rng(2)
    pixels = random.choice(np.array([*NAMED, *ART], np.uint8), 64).tobytes()
    with real_console(load_board("template-ssd1306")) as (console, virtual):
        console.palette.rgb[:] = console_on("ti84").palette.rgb
        sprite = Sprite(Graphic(8, 8, pixels))
        scene = Scene(sprite, background=BRICK)
        # On the borders of the damage blocks, an edge reaches pixels that nobody writes.
        for sprite.x, sprite.y in (16, 8), (40, 24), (0, 0), (33, 56), (64, 40):
            console.show(scene)
            fresh = console_on("ti84")
            fresh.show(Scene(Sprite(sprite.graphic, sprite.x, sprite.y), background=BRICK))
            assert np.array_equal(virtual.screen.picture()[:, :96] > 0, fresh.display.picture() > 0)

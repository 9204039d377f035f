import numpy as np
import pytest

from support.planes import shades_of
from tilebeam import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, Console, Graphic, Scene, Sprite
from tilebeam.planes.layer import GREYS, LCD_GREENS, ScreenLayer, shades
from tilebeam.planes.screen import TI89, TI92, Screen
from tilebeam_host.displays.catalog import make_display


@pytest.mark.parametrize(
    ("name", "size", "dump_bytes", "places"),
    [
        ("TI-89", (160, 100), 7680, [61, 3901]),
        ("ti92", (240, 128), 7680, [61, 3901]),
        ("v200", (240, 128), 7680, [61, 3901]),
        ("ti84", (96, 64), 768, [25]),
    ],
)
def test_memory_has_the_calculators_layout(name, size, dump_bytes, places):
    display = make_display(name)
    assert (display.width, display.height) == size
    console = Console(display)
    dot = Sprite(Graphic(1, 1, bytes([BLACK])), x=70, y=40)
    scene = Scene(dot, background=WHITE)
    console.show(scene)
    dot.x, dot.y = 9, 2
    console.show(scene)
    assert display.dump() == bytes(0x40 * (at in places) for at in range(dump_bytes))
    expected = np.full((size[1], size[0], 3), 255)
    expected[2, 9] = 0
    assert np.array_equal(display.picture(), expected)


@pytest.mark.parametrize("colors", [GREYS, LCD_GREENS])
@pytest.mark.parametrize(("name", "size"), [("ti89", TI89), ("ti92", TI92)])
def test_a_plane_screen_arrives_bit_for_bit_among_any_other_colours(name, size, colors):
    random = np.random.default_rng(1)
    display, screen = make_display(name), Screen(size, True, random.bytes(7680))
    console = Console(display)
    console.palette.rgb[3:300] = bytes(byte // 4 for byte in random.bytes(297))
    console.show(Scene(ScreenLayer(screen, shades(console.palette, colors))))
    expected = shades_of(screen.data, 30, 2)
    expected[size[1] :] = expected[:, size[0] :] = 0
    assert np.array_equal(shades_of(display.dump(), 30, 2), expected)
    assert np.array_equal(display.picture()[..., 1], 255 - 85 * expected[: size[1], : size[0]])


@pytest.mark.parametrize("name", ["ti89", "ti84"])
def test_dark_colours_stay_apart_and_follow_the_palette(name):
    display = make_display(name)
    console = Console(display)
    scene = Scene(Graphic(32, 8, bytes(x // 8 for x in range(32)) * 8))

    def brightnesses(colors):
        shades(console.palette, colors, 0)
        console.show(scene)
        return [display.picture()[:6, x : x + 4].mean() for x in range(2, 32, 8)]

    night = (0x000000, 0x101838, 0x303050, 0x405868)
    seen = brightnesses(night)
    assert seen == sorted(set(seen)) and (seen[0], seen[-1]) == (0, 255)
    assert brightnesses(night[::-1]) == seen[::-1]


def test_coloured_text_shows_on_white_and_on_black():
    display = make_display("ti89")
    Console(display).show(Scene(Graphic(4, 1, bytes([RED, GREEN, BLUE, YELLOW]))))
    assert display.picture()[0, :4, 0].tolist() == [85, 170, 85, 170]


@pytest.mark.parametrize("zoom", [1, 2, 4])
def test_the_window_looks_like_an_lcd(zoom):
    display = make_display("ti84")
    display.memory[0, 1, 0] = 0x40
    look = display.look(zoom).astype(int)
    assert look.shape == (64 * zoom, 96 * zoom, 3)
    dark = np.argwhere(look[..., 1] < 128)
    assert len(dark) == zoom * zoom and dark[0].tolist() == [zoom, zoom]
    assert look[0, 0, 1] > look[0, 0, 2]  # greenish
    assert (look[zoom, zoom] != look[zoom, 2 * zoom - 1]).any() == (zoom > 2)  # a grid

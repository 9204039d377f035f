import pytest

from tilebeam import BLACK, BLUE, GREEN, GREY, RED, WHITE, YELLOW, Palette
from tilebeam.graphics.effects import gradient
from tilebeam.graphics.greys import Greys
from tilebeam.kernels.mono import FIRST_INK


def codes_of(colors, levels):
    palette, greys = Palette(), Greys(levels)
    for index, color in enumerate(colors, 1):
        palette[index] = color
    greys.update(palette.rgb, bytearray(256))
    return greys.table


@pytest.mark.parametrize(
    ("colors", "expected"),
    [
        ([0x000000, 0x555555, 0xAAAAAA, 0xFFFFFF], [0, 1, 2, 3]),
        ([0x000000, 0x181818, 0x303030, 0x484848], [0, 1, 2, 3]),
        ([0xC0C0C0, 0xD0D0D0, 0xE0E0E0], [2, 2, 3]),
        ([0x080808, 0x040404], [0, 0]),
    ],
    ids=["exact", "dark art is lifted", "pale art is parted", "a fade ends in black"],
)
def test_four_greys(colors, expected):
    assert [code & 7 for code in codes_of(colors, 4)[1 : len(colors) + 1]] == expected


def test_a_named_colour_has_the_grey_of_its_brightness():
    table = codes_of([], 5)
    assert [table[index] & 7 for index in (BLACK, BLUE, GREY, YELLOW, WHITE)] == [0, 2, 2, 3, 4]


def test_each_named_colour_but_black_is_an_ink_above_the_art():
    table = codes_of([0xE0E0E0, 0xFFFFFF], 5)
    tones = [table[index] >> 3 for index in (BLACK, 1, BLUE, RED, GREY, GREEN, YELLOW, WHITE)]
    assert tones == sorted(set(tones)) and tones[1] < FIRST_INK <= tones[2]
    assert table[2] == table[WHITE]


def test_a_palette_with_no_named_colours_has_no_inks():
    palette, greys = Palette(), Greys(5)
    gradient(palette, 0, 255, 0x000000, 0xFFFFFF)
    greys.update(palette.rgb, bytearray(256))
    assert list(greys.table) == sorted(greys.table) and greys.table[255] >> 3 < FIRST_INK


def test_the_flags_name_the_entries_whose_code_moved():
    palette, greys, changed = Palette(), Greys(5), bytearray(256)
    palette[1] = 0x505050
    greys.update(palette.rgb, changed)
    palette[2] = 0xFFFFFF
    assert greys.update(palette.rgb, changed)
    assert [index for index in range(256) if changed[index]] == [1, 2]
    palette[2] = 0xFEFEFE
    assert not greys.update(palette.rgb, changed)

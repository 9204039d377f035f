import pytest

from tilebeam import BLACK, BLUE, GREY, RED, WHITE, Palette
from tilebeam.graphics.greys import Greys


def greys_of(colors, levels):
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
    assert list(greys_of(colors, 4)[1 : len(colors) + 1]) == expected


def test_coloured_text_is_solid():
    table = greys_of([], 5)
    assert [table[index] for index in (BLACK, GREY, WHITE, RED, BLUE)] == [0, 2, 4, 4, 4]


def test_the_flags_name_the_entries_whose_grey_moved():
    palette, greys, changed = Palette(), Greys(5), bytearray(256)
    palette[1] = 0x505050
    greys.update(palette.rgb, changed)
    palette[2] = 0xFFFFFF
    assert greys.update(palette.rgb, changed)
    assert [index for index in range(256) if changed[index]] == [1, 2]
    palette[2] = 0xFEFEFE
    assert not greys.update(palette.rgb, changed)

import itertools

import pytest
from PIL import Image

from support.micropython import run_micropython
from tilebeam import Graphic, Palette
from tilebeam.graphics import formats
from tilebeam.graphics.formats import ARGB1555, ARGB4444, ARGB8888, MONO8, RGB332, RGB565

ALL = (MONO8, RGB332, ARGB1555, ARGB4444, RGB565, ARGB8888)
# Red, green, blue, mid grey and clear black.
COLORS = (0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFF808080, 0x00000000)
PIXELS = {
    MONO8: [76, 150, 29, 128, 0],
    RGB332: [0xE0, 0x1C, 0x03, 0x92, 0],
    ARGB1555: [0xFC00, 0x83E0, 0x801F, 0xC210, 0],
    ARGB4444: [0xFF00, 0xF0F0, 0xF00F, 0xF888, 0],
    RGB565: [0xF800, 0x07E0, 0x001F, 0x8410, 0],
    ARGB8888: list(COLORS),
}


@pytest.mark.parametrize("kind", ALL, ids=lambda kind: kind.name)
def test_colours_pack_and_every_pixel_survives_a_round_trip(kind):
    assert [kind.pack(color) for color in COLORS] == PIXELS[kind]
    top = 1 << 8 * kind.size_bytes
    assert kind.unpack(top - 1) == 0xFFFFFFFF
    assert all(kind.pack(kind.unpack(p)) == p for p in range(0, top, top // 1021 + 1))


def test_fields_widen_by_repeating_their_bits():
    assert RGB565.unpack(0x8410) == 0xFF848284
    assert ARGB4444.unpack(0x1234) == 0x11223344
    assert ARGB1555.unpack(0x4210) == 0x00848484
    assert RGB332.unpack(0b01110010) == 0xFF6D92AA


def test_grey_is_pillows():
    for color in range(0, 1 << 24, 99991):
        grey = Image.new("RGB", (1, 1), f"#{color:06x}").convert("L").getpixel((0, 0))
        assert abs(MONO8.pack(color) - grey) <= 1


def test_every_two_formats_convert_in_either_byte_order():
    for source, target in itertools.product(ALL, ALL):
        white = formats.convert(b"\xff" * 2 * source.size_bytes, source, target)
        assert white == b"\xff" * 2 * target.size_bytes
    assert formats.convert(b"\xf8\0", RGB565, ARGB8888, "big") == b"\xff\xff\0\0"
    assert formats.convert(b"\0\xf8", RGB565, ARGB8888) == b"\0\0\xff\xff"


def test_a_graphic_keeps_its_key_apart_from_black_on_both_runtimes():
    palette = Palette()
    palette[1] = 0xFF0000
    data = formats.encode(Graphic(3, 1, b"\0\1\2", key=0), palette, ARGB4444, "big")
    assert data == bytes.fromhex("0000 ff00 f000")
    assert formats.decode(data, 3, 1, ARGB4444, palette, 0, "big").pixels == b"\0\1\2"
    code = """
from tilebeam import Graphic, Palette
from tilebeam.graphics.formats import ARGB8888, decode, encode
data = encode(Graphic(3, 1, b"\\0\\xff\\2", key=0), Palette(), ARGB8888)
print(data.hex(), list(decode(data, 3, 1, ARGB8888, Palette(), 0).pixels))
"""
    assert run_micropython(code) == "00000000ffffffff000000ff [0, 255, 1]\n"


@pytest.mark.parametrize(
    "call",
    [
        lambda: formats.convert(b"odd", RGB565, MONO8),
        lambda: formats.convert(b"", RGB565, MONO8, "middle"),
        lambda: formats.decode(bytes(6), 2, 2, RGB565, Palette()),
        lambda: formats.convert(b"ab", "RGB565", MONO8),
        lambda: RGB332.unpack(256),
        lambda: RGB565.pack(-1),
    ],
)
def test_bad_data_is_refused(call):
    with pytest.raises(ValueError):
        call()

import pytest

from support.publishing import grid
from tilebeam import Graphic
from tilebeam.canvas import files
from tilebeam.canvas.canvas import Canvas

TI4 = b"TI4\0\3\0\2\0" + bytes.fromhex("102f 3400")
SAMPLES = {
    files.read_gdg: bytes.fromhex("fffe0000 0200 0100 0000 0000 0000 0506"),
    files.read_gdt: bytes.fromhex("fffe0000 00000000") + bytes(16384),
    files.read_gdm: bytes.fromhex("02010100 01020304"),
    files.read_gdp: b"BGRA" + bytes(1024),
    files.read_ti4: TI4,
    files.read_tim: b"TIM1\2\0\1\0\1\x41",
}


def drawn(graphic):
    canvas = Canvas(3, 2, b"\x09" * 6)
    canvas.draw(graphic, 0, 0)
    return grid(canvas).tolist()


def test_a_ti4_image_has_padded_rows_and_an_optional_mask():
    assert drawn(files.read_ti4(TI4)) == [[1, 9, 2], [3, 4, 9]]
    assert drawn(files.read_ti4(TI4 + bytes([0b01100000, 0b10111111]))) == [[9, 0, 2], [3, 9, 0]]


def test_a_tim_cell_is_a_tile_number_with_no_flip_bits():
    canvas = Canvas(2, 1)
    tiles = Graphic(1, 1, bytes(range(100, 200)), frames=100)
    canvas.map(files.read_tim(SAMPLES[files.read_tim]).tile_map(tiles))
    assert list(canvas.pixels) == [101, 165]


@pytest.mark.parametrize("mark", ["feff0000", "0000feff"])
def test_a_big_endian_gdg(mark):
    image = files.read_gdg(bytes.fromhex(mark + "0002 0001 00c8 fffd 0100 0506"))
    assert (image.width, image.height, image.anchor_x, image.anchor_y) == (2, 1, 200, -3)
    assert (image.key, list(image.pixels)) == (0, [5, 6])


@pytest.mark.parametrize("reader", SAMPLES)
def test_a_cut_off_or_oversized_file_is_refused(reader):
    data = SAMPLES[reader]
    reader(data)
    for size in {*range(min(len(data), 20)), len(data) - 1}:
        with pytest.raises(ValueError, match="cut off"):
            reader(data[:size])
    with pytest.raises(ValueError, match="too long"):
        reader(data + bytes(3))


@pytest.mark.parametrize(
    "reader, data, message",
    [
        (files.read_gdg, bytes.fromhex("fffe0000 ffff ffff 0000 0000 0000"), "cut off"),
        (files.read_gdg, bytes(14), "width"),
        (files.read_gdm, bytes(4), "columns"),
        (files.read_gdp, b"RGBA" + bytes(1024), "starts with b'RGBA', not b'BGRA'"),
        (files.read_ti4, TI4 + b"\xff", "cut off"),
        (files.read_ti4, b"\x89PNG" + bytes(20), "starts with"),
        (files.read_tim, b"TIM1\xff\xff\xff\xff", "cut off"),
    ],
)
def test_a_false_header_is_refused(reader, data, message):
    with pytest.raises(ValueError, match=message):
        reader(data)


def test_a_layer_past_the_file_is_refused():
    with pytest.raises(ValueError, match="layer must be a whole number from 0 to 1"):
        files.read_gdm(SAMPLES[files.read_gdm]).tile_map(Graphic(1, 1), 2)

"""The asset files of Macchiato32 (.gdg .gdt .gdm .gdp) and of libtini (TI4, TIM).

Each reader takes a file's bytes, and raises ValueError unless they are exactly one such file.
"""

import struct

from tilebeam import kernels
from tilebeam.canvas.cells import Cells
from tilebeam.canvas.images import masked
from tilebeam.graphics.graphic import Graphic
from tilebeam.graphics.tileset import TileSet

_BIG_ENDIAN_MARK = b"\xfe\xff"
_TILE_SIDE = 16
_TILE_SET_BYTES = 64 * _TILE_SIDE * _TILE_SIDE


def _header(data: bytes, size: int, tag: bytes = b"") -> bytes:
    if len(data) < size:
        raise ValueError(
            "it is cut off: %d bytes are less than its header of %d" % (len(data), size)
        )
    if data[: len(tag)] != tag:
        raise ValueError("it starts with %r, not %r" % (bytes(data[: len(tag)]), tag))
    return bytes(data[:size])


def _body(data: bytes, start: int, size: int) -> bytearray:
    """The bytes after the header, checked before any memory is taken on the header's word."""
    if len(data) != start + size:
        raise ValueError(
            "it is %s: it has %d bytes, and its header calls for %d"
            % ("cut off" if len(data) < start + size else "too long", len(data), start + size)
        )
    return bytearray(memoryview(data)[start:])


def read_gdg(data: bytes) -> Graphic:
    """A Macchiato32 image, with its anchor and key."""
    head = _header(data, 14)
    order = ">" if _BIG_ENDIAN_MARK in (head[:2], head[2:4]) else "<"
    width, height, left, top, keyed, key = struct.unpack(order + "HHhhBB", head[4:])
    return Graphic(
        width, height, _body(data, 14, width * height), key if keyed else None, left, top
    )


def read_gdt(data: bytes) -> TileSet:
    """A Macchiato32 tile set: 64 tiles of 16x16."""
    head = _header(data, 8)
    pixels = _body(data, 8, _TILE_SET_BYTES)
    return TileSet(_TILE_SIDE, _TILE_SIDE, pixels, head[5] if head[4] else None)


def read_gdm(data: bytes) -> Cells:
    """A Macchiato32 map."""
    columns, rows, last_layer, _ = _header(data, 4)
    cells = _body(data, 4, columns * rows * (last_layer + 1))
    return Cells(columns, rows, cells, last_layer + 1, flip_bits=True)


def read_gdp(data: bytes) -> "list[int]":
    """A Macchiato32 palette, as 256 colours of 0xRRGGBB."""
    _header(data, 4, b"BGRA")
    bgra = _body(data, 4, 1024)
    return [bgra[at + 2] << 16 | bgra[at + 1] << 8 | bgra[at] for at in range(0, 1024, 4)]


def read_ti4(data: bytes) -> Graphic:
    """A libtini image, of indices 0 to 15. It obeys its mask; without one, 0 is transparent."""
    width, height = struct.unpack("<HH", _header(data, 8, b"TI4\0")[4:])
    stride = (width + 1) // 2
    size = stride * height
    mask_size = (width + 7) // 8 * height if len(data) > 8 + size else 0
    body = _body(data, 8, size + mask_size)
    image = Graphic(width, height, key=0)
    kernels.load("canvas").unpack(image.pixels, body, 0, stride, width, height)
    return masked(image, body[size:]) if mask_size else image


def read_tim(data: bytes) -> Cells:
    """A libtini map."""
    columns, rows = struct.unpack("<HH", _header(data, 8, b"TIM1")[4:])
    return Cells(columns, rows, _body(data, 8, columns * rows))

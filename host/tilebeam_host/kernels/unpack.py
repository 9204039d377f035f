"""Unpacks a tile or a chunk of cells. `tilebeam.kernels.unpack` is the definition.

Each cell of a chunk depends on those before it, so that kernel is the core's.
"""

import struct

import numpy as np

from tilebeam.kernels import unpack as plain
from tilebeam.kernels.unpack import CHECKSUM_BYTES, PIXELS_HEADER_BYTES

unpack_cells = plain.unpack_cells


def unpack_pixels(
    pixels: bytearray,
    piece: bytearray | memoryview,
    size: int,
    at: int,
    stride: int,
    width: int,
    height: int,
) -> int:
    bits, colors, background, top, down, left, across = struct.unpack_from("<5B2H", piece)
    data = np.frombuffer(piece, np.uint8, size)[PIXELS_HEADER_BYTES:]
    if not 0 < bits <= 8 or left + across > width or top + down > height:
        return 0
    if across * down * bits > 8 * (len(data) - colors - CHECKSUM_BYTES):
        return 0
    if bits < 8 and 1 << bits > len(data):
        return 0
    stream = np.unpackbits(data[colors:], count=down * across * bits, bitorder="little")
    numbers = np.packbits(stream.reshape(down, across, bits), axis=2, bitorder="little")[..., 0]
    tile = np.ndarray((height, width), np.uint8, pixels, at, (stride, 1))
    tile[:] = background
    tile[top : top + down, left : left + across] = data[numbers] if bits < 8 else numbers
    return 1

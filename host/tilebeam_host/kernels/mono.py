"""`tilebeam.kernels.mono` in numpy."""

import numpy as np

_THRESHOLDS = np.array([[0, 2], [3, 1]], np.uint8)


def pack(
    pages: bytearray,
    greys: bytearray,
    pixels: bytearray,
    offset: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    height: int,
    page_bytes: int,
) -> None:
    indices = np.ndarray((height, width), np.uint8, pixels, offset, (stride, 1))
    thresholds = _THRESHOLDS[np.ix_(np.arange(y, y + height) & 1, np.arange(x, x + width) & 1)]
    memory = np.ndarray(((y + height + 7) >> 3, page_bytes), np.uint8, pages)
    bits = np.unpackbits(memory, axis=0, bitorder="little")
    bits[y : y + height, x : x + width] = np.frombuffer(greys, np.uint8)[indices] > thresholds
    memory[:] = np.packbits(bits, axis=0, bitorder="little")

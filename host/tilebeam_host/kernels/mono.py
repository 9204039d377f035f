"""`tilebeam.kernels.mono` in numpy."""

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels.mono import EDGE_TONES, FIRST_INK, THRESHOLDS


def store(
    codes: bytearray,
    table: bytearray,
    pixels: bytearray,
    offset: int,
    stride: int,
    at: int,
    pitch: int,
    width: int,
    height: int,
) -> None:
    indices = np.ndarray((height, width), np.uint8, pixels, offset, (stride, 1))
    area = np.ndarray((height, width), np.uint8, codes, at, (pitch, 1))
    area[:] = np.frombuffer(table, np.uint8)[indices]


def pack(pages: bytearray, codes: bytearray, width: int, height: int, page: int) -> int:
    # One more row on each side is enough, but two keep the dither's phase.
    top = max(8 * page - 2, 0)
    rows = np.ndarray((height, width), np.uint8, codes)[top : 8 * page + 9]
    packed = np.packbits(lit(rows)[8 * page - top :][:8], axis=0, bitorder="little").tobytes()
    area = memoryview(pages)[page * width : (page + 1) * width]
    changed = area != packed
    area[:] = packed
    return int(changed)


def around(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each pixel and its eight neighbours, as nine pictures. The borders repeat."""
    height, width = codes.shape
    padded = np.pad(codes, 1, "edge")
    return np.stack([padded[y : y + height, x : x + width] for y, x in np.ndindex(3, 3)])


def lit(codes: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Which pixels of a picture of codes are lit."""
    tones: NDArray[np.uint8] = np.right_shift(codes, 3)
    near = around(tones)
    high, low = near.max(axis=0), near.min(axis=0)
    y, x = np.ix_(*map(np.arange, codes.shape))
    result: NDArray[np.bool_] = np.select(
        [(high >= FIRST_INK) & (high != low), high - low >= EDGE_TONES],
        [tones == high, 2 * tones >= high + low],
        codes & 7 > np.array(THRESHOLDS)[y & 1, x & 1],
    )
    return result

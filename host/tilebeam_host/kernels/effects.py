"""The damage that a palette change or a line shift does."""

import numpy as np

from tilebeam.kernels.effects import mark_lines as mark_lines


def diff_colors(changed: bytearray, shown: bytearray, rgb: bytearray) -> None:
    differs = np.frombuffer(shown, np.uint8) != np.frombuffer(rgb, np.uint8)
    changed[:] = differs.reshape(256, 3).any(axis=1).tobytes()
    shown[:] = rgb


def find_colors(
    pixels: bytearray,
    changed: bytearray,
    offset: int,
    stride: int,
    width: int,
    lines: int,
    shift: int,
) -> int:
    indices = np.ndarray((lines, width), np.uint8, pixels, offset, (stride, 1))
    found = np.flatnonzero(np.frombuffer(changed, np.uint8).take(indices).any(axis=0))
    return int(np.bitwise_or.reduce(1 << (found >> shift)))

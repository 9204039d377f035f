"""Whether two pictures touch. `tilebeam.kernels.overlap` is the definition."""

import numpy as np


def touch(
    first: bytearray,
    first_offset: int,
    first_step: int,
    first_stride: int,
    first_key: int,
    second: bytearray,
    second_offset: int,
    second_step: int,
    second_stride: int,
    second_key: int,
    width: int,
    height: int,
) -> int:
    shape = (height, width)
    here = np.ndarray(shape, np.uint8, first, first_offset, (first_stride, first_step))
    there = np.ndarray(shape, np.uint8, second, second_offset, (second_stride, second_step))
    return int(((here != first_key) & (there != second_key)).any())

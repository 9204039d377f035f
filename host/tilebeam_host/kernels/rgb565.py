"""Palette indices to a colour panel's 16-bit pixels."""

import numpy as np


def set_colors(lut: bytearray, rgb: bytearray) -> None:
    red, green, blue = np.frombuffer(rgb, np.uint8).reshape(256, 3).T.astype(np.uint16)
    np.frombuffer(lut, ">u2")[:] = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3


def pack(
    out: bytearray,
    lut: bytearray,
    pixels: bytearray,
    out_offset_px: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
    out_stride_px: int,
) -> None:
    indices = np.ndarray((height, width), np.uint8, pixels, offset, (stride, 1))
    packed = np.ndarray((height, width), np.uint16, out, 2 * out_offset_px, (2 * out_stride_px, 2))
    packed[:] = np.frombuffer(lut, np.uint16).take(indices)

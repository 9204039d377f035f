"""`tilebeam.kernels.canvas` in numpy."""

import numpy as np

from tilebeam.kernels.canvas import NO_SLOT
from tilebeam_host.mirror import Pixels


def _rows(buffer: bytearray, offset: int, stride: int, width: int, height: int) -> Pixels:
    return np.ndarray((height, width), np.uint8, buffer, offset, (stride, 1))


def line(
    pixels: bytearray, width: int, height: int, x: int, y: int, end_x: int, end_y: int, color: int
) -> None:
    longest = max(abs(end_x - x), abs(end_y - y))
    steps = np.arange(longest + 1)
    # Bresenham's points are the exact line's, rounded, with halves going towards the end.
    xs, ys = (
        start
        + np.sign(end - start) * ((2 * steps * abs(end - start) + longest) // (2 * longest or 1))
        for start, end in ((x, end_x), (y, end_y))
    )
    inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
    _rows(pixels, 0, width, width, height)[ys[inside], xs[inside]] = color


def apply_mask(pixels: bytearray, mask: bytes, width: int, height: int, key: int) -> None:
    bits = np.unpackbits(np.frombuffer(mask, np.uint8).reshape(height, -1), axis=1, count=width)
    _rows(pixels, 0, width, width, height)[bits == 0] = key


def copy_rows(
    out: bytearray,
    pixels: bytearray,
    out_offset: int,
    out_stride: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
) -> None:
    target = _rows(out, out_offset, out_stride, width, height)
    target[:] = _rows(pixels, offset, stride, width, height)


def unpack(
    out: bytearray,
    packed: bytearray,
    colors: bytearray,
    out_offset: int,
    out_stride: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
) -> None:
    table = np.frombuffer(colors, np.uint8)
    pairs = _rows(packed, offset, stride, (width + 1) // 2, height)
    target = _rows(out, out_offset, out_stride, width, height)
    target[:, ::2] = table[pairs >> 4]
    target[:, 1::2] = table[pairs[:, : width // 2] & 15]


def pack(
    out: bytearray,
    pixels: bytearray,
    slots: bytearray,
    out_offset: int,
    out_stride: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
) -> int:
    source = _rows(pixels, offset, stride, width, height)
    nibbles = np.zeros((height, width + width % 2), np.uint8)
    nibbles[:, :width] = np.frombuffer(slots, np.uint8).take(source)
    packed = nibbles[:, ::2] << 4 | nibbles[:, 1::2]
    target = _rows(out, out_offset, out_stride, packed.shape[1], height)
    missing = int(nibbles.argmax())
    if nibbles.flat[missing] < NO_SLOT:
        target[:] = packed
        return -1
    target.flat[: missing // 2] = packed.flat[: missing // 2]
    return int(source[divmod(missing, nibbles.shape[1])])

"""`tilebeam.kernels.canvas` in viper."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam_host.cpus.viper import ptr8

_NO_SLOT = const(16)


@micropython.viper
def line(
    pixels: ptr8, width: int, height: int, x: int, y: int, end_x: int, end_y: int, color: int
) -> object:
    run = end_x - x
    step_x = 1
    if run < 0:
        run = 0 - run
        step_x = -1
    rise = end_y - y
    step_y = 1
    if rise < 0:
        rise = 0 - rise
        step_y = -1
    error = run - rise
    left = run + 1
    if rise > run:
        left = rise + 1
    while left:
        if x >= 0 and x < width and y >= 0 and y < height:
            pixels[y * width + x] = color
        twice = error + error
        if twice + rise >= 0:
            error -= rise
            x += step_x
        if twice <= run:
            error += run
            y += step_y
        left -= 1


@micropython.viper
def apply_mask(pixels: ptr8, mask: ptr8, width: int, height: int, key: int) -> object:
    while height:
        x = 0
        while x < width:
            if (mask[x >> 3] << (x & 7) & 0x80) == 0:
                pixels[x] = key
            x += 1
        pixels = ptr8(int(pixels) + width)
        mask = ptr8(int(mask) + ((width + 7) >> 3))
        height -= 1


@micropython.viper
def copy_rows(
    out: ptr8,
    pixels: ptr8,
    out_offset: int,
    out_stride: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
) -> object:
    while height:
        out = ptr8(int(out) + out_offset)
        pixels = ptr8(int(pixels) + offset)
        end = int(pixels) + width
        while end - int(pixels):
            out[0] = pixels[0]
            out = ptr8(int(out) + 1)
            pixels = ptr8(int(pixels) + 1)
        out_offset = out_stride - width
        offset = stride - width
        height -= 1


@micropython.viper
def unpack(
    out: ptr8,
    packed: ptr8,
    colors: ptr8,
    out_offset: int,
    out_stride: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
) -> object:
    row = int(out) + out_offset
    packed_row = int(packed) + offset
    while height:
        out = ptr8(row)
        packed = ptr8(packed_row)
        end = packed_row + (width >> 1)
        while end - int(packed):
            out[0] = colors[packed[0] >> 4]
            out[1] = colors[packed[0] & 15]
            out = ptr8(int(out) + 2)
            packed = ptr8(int(packed) + 1)
        if width & 1:
            out[0] = colors[packed[0] >> 4]
        row += out_stride
        packed_row += stride
        height -= 1


@micropython.viper
def pack(
    out: ptr8,
    pixels: ptr8,
    slots: ptr8,
    out_offset: int,
    out_stride: int,
    offset: int,
    stride: int,
    width: int,
    height: int,
) -> int:
    row = int(out) + out_offset
    pixel_row = int(pixels) + offset
    while height:
        out = ptr8(row)
        pixels = ptr8(pixel_row)
        end = row + (width >> 1)
        while end - int(out):
            left = slots[pixels[0]]
            right = slots[pixels[1]]
            if (left | right) & _NO_SLOT:
                if left & _NO_SLOT:
                    return pixels[0]
                return pixels[1]
            out[0] = left << 4 | right
            out = ptr8(int(out) + 1)
            pixels = ptr8(int(pixels) + 2)
        if width & 1:
            if slots[pixels[0]] & _NO_SLOT:
                return pixels[0]
            out[0] = slots[pixels[0]] << 4
        row += out_stride
        pixel_row += stride
        height -= 1
    return -1

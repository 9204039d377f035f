"""Palette indices to a colour panel's 16-bit pixels: the plain definitions."""


def set_colors(lut: bytearray, rgb: bytearray) -> None:
    """Fill a table of 256 pixels as they go on the wire: high byte first."""
    for index in range(256):
        red, green, blue = rgb[3 * index : 3 * index + 3]
        lut[2 * index] = red & 0xF8 | green >> 5
        lut[2 * index + 1] = green << 3 & 0xE0 | blue >> 3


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
    for row in range(height):
        at = 2 * (out_offset_px + row * out_stride_px)
        start = offset + row * stride
        for index in pixels[start : start + width]:
            out[at] = lut[2 * index]
            out[at + 1] = lut[2 * index + 1]
            at += 2

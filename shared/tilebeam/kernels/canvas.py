"""The loops that only a canvas needs: lines, one-bit masks and half-byte pixels."""

NO_SLOT = 16


def line(
    pixels: bytearray, width: int, height: int, x: int, y: int, end_x: int, end_y: int, color: int
) -> None:
    """Bresenham's line, both ends included. Points outside `width` by `height` are left out."""
    run = abs(end_x - x)
    rise = abs(end_y - y)
    step_x = 1 if x < end_x else -1
    step_y = 1 if y < end_y else -1
    error = run - rise
    for _ in range(max(run, rise) + 1):
        if 0 <= x < width and 0 <= y < height:
            pixels[y * width + x] = color
        twice = 2 * error
        if twice >= -rise:
            error -= rise
            x += step_x
        if twice <= run:
            error += run
            y += step_y


def apply_mask(pixels: bytearray, mask: bytes, width: int, height: int, key: int) -> None:
    """Set the pixels whose mask bit is clear to `key`. Mask rows are whole bytes, high bit left."""
    for y in range(height):
        for x in range(width):
            if not mask[y * ((width + 7) // 8) + x // 8] & 0x80 >> x % 8:
                pixels[y * width + x] = key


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
    for y in range(height):
        for x in range(width):
            out[out_offset + y * out_stride + x] = pixels[offset + y * stride + x]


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
    """Write `colors[nibble]` for `width` pixels a row. The high nibble is the left pixel."""
    for y in range(height):
        for x in range(width):
            pair = packed[offset + y * stride + (x >> 1)]
            out[out_offset + y * out_stride + x] = colors[pair & 15 if x & 1 else pair >> 4]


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
    """Write `slots[pixel]` as nibbles, an odd last one beside a 0, and return -1.

    Stop instead before the first pair with a pixel whose slot is NO_SLOT, and return that pixel.
    """
    for y in range(height):
        for x in range(0, width, 2):
            pair = 0
            for column in range(x, min(x + 2, width)):
                pixel = pixels[offset + y * stride + column]
                if slots[pixel] == NO_SLOT:
                    return pixel
                pair |= slots[pixel] << (0 if column & 1 else 4)
            out[out_offset + y * out_stride + x // 2] = pair
    return -1

"""One bit a pixel, in pages of 8 lines with bit 0 on top, as an SSD1306 holds them."""

GREY_LEVELS = 5
# A pixel is lit when its grey is above this, by its row and column in a 2x2 cell.
_THRESHOLDS = ((0, 2), (3, 1))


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
    """Dither a rectangle of indices, through `greys`, into its place in `pages`."""
    for row in range(y, y + height):
        bit = 1 << (row & 7)
        for column in range(x, x + width):
            grey = greys[pixels[offset + (row - y) * stride + column - x]]
            at = (row >> 3) * page_bytes + column
            if grey > _THRESHOLDS[row & 1][column & 1]:
                pages[at] |= bit
            else:
                pages[at] &= 255 ^ bit

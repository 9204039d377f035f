"""One bit a pixel, in pages of 8 lines with bit 0 on top, as an SSD1306 holds them.

The screen is first kept as a byte a pixel, `tone << 3 | grey`. A dither would break up text and
outlines, so only flat areas show their grey. At an edge a pixel is lit if its tone is in the
brighter half of the nine around it (Bernsen's threshold), and beside an ink only that ink is lit.
"""

GREY_LEVELS = 5
FIRST_INK = 25
# Tones this far apart make an edge.
EDGE_TONES = 4
# A flat pixel is lit when its grey is above this, by its row and column in a 2x2 cell.
THRESHOLDS = ((0, 2), (3, 1))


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
    """Put a rectangle of indices, through `table`, into rows `pitch` apart from `codes[at]`."""
    for row in range(height):
        for column in range(width):
            codes[at + row * pitch + column] = table[pixels[offset + row * stride + column]]


def pack(pages: bytearray, codes: bytearray, width: int, height: int, page: int) -> int:
    """Bring one page up to date. Returns 1 if that changed it, else 0."""
    changed = 0
    for x in range(width):
        byte = 0
        for y in range(8 * page, 8 * page + 8):
            byte |= _is_lit(codes, width, height, x, y) << (y & 7)
        changed |= byte != pages[page * width + x]
        pages[page * width + x] = byte
    return changed


def _is_lit(codes: bytearray, width: int, height: int, x: int, y: int) -> bool:
    code = codes[y * width + x]
    high = low = tone = code >> 3
    for row in range(max(y - 1, 0), min(y + 2, height)):
        for column in range(max(x - 1, 0), min(x + 2, width)):
            high = max(high, codes[row * width + column] >> 3)
            low = min(low, codes[row * width + column] >> 3)
    if high >= FIRST_INK and high != low:
        return tone == high
    if high - low >= EDGE_TONES:
        return 2 * tone >= high + low
    return code & 7 > THRESHOLDS[y & 1][x & 1]

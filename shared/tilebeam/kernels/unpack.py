"""Unpacks the pieces that hold a tile or a chunk of cells. docs/formats.md describes both.

Bits are taken from the low end of each byte. Each kernel returns 1, or 0 if the piece does not fit
its own `size` bytes or the destination.
"""

PIXELS_HEADER_BYTES = 9  # bits, colours, background, top, height, then two bytes each: left, width
CELLS_HEADER_BYTES = 7  # bits, values listed, guess, then two bytes each: common value, base
CHECKSUM_BYTES = 4  # these end every piece
CHUNK_SIDE = 16
CHUNK_CELLS = 256
# How a chunk guesses a cell: as its common value, as the cell this many before, or not at all.
GUESS_COMMON = 0
GUESS_NOTHING = 255


def _bits(piece: "bytearray | memoryview", first: int, count: int) -> int:
    number = int.from_bytes(piece[first >> 3 : first + count + 7 >> 3], "little")
    return number >> (first & 7) & (1 << count) - 1


def unpack_pixels(
    pixels: bytearray,
    piece: "bytearray | memoryview",
    size: int,
    at: int,
    stride: int,
    width: int,
    height: int,
) -> int:
    """Fill the `width` x `height` pixels from `at` on, whose rows are `stride` apart."""
    bits, colors, background, top, down = piece[:5]
    left, across = _bits(piece, 40, 16), _bits(piece, 56, 16)
    first = 8 * (PIXELS_HEADER_BYTES + colors)
    if not 0 < bits <= 8 or left + across > width or top + down > height:
        return 0
    if first + across * down * bits > 8 * (size - CHECKSUM_BYTES):
        return 0
    if bits < 8 and PIXELS_HEADER_BYTES + (1 << bits) > size:
        return 0
    for y in range(height):
        for x in range(width):
            pixels[at + y * stride + x] = background
    for y in range(top, top + down):
        for x in range(left, left + across):
            number = _bits(piece, first, bits)
            color = piece[PIXELS_HEADER_BYTES + number] if bits < 8 else number
            pixels[at + y * stride + x] = color
            first += bits
    return 1


def unpack_cells(
    cells: bytearray, piece: "bytearray | memoryview", size: int, at: int, cell_bytes: int
) -> int:
    """Fill the chunk from cell `at` on."""
    bits, listed, guess = piece[:3]
    common, base = _bits(piece, 24, 16), _bits(piece, 40, 16)
    first = 8 * (CELLS_HEADER_BYTES + listed * cell_bytes)
    if bits > 16 or first > 8 * size:
        return 0
    for number in range(CHUNK_CELLS):
        stated = 1
        if guess != GUESS_NOTHING:
            if first == 8 * size:
                return 0
            stated = _bits(piece, first, 1)
            first += 1
        if stated:
            if first + bits > 8 * size:
                return 0
            cell = _bits(piece, first, bits)
            first += bits
            if not listed:
                cell += base
            elif cell < listed:
                cell = _bits(piece, 8 * (CELLS_HEADER_BYTES + cell * cell_bytes), 8 * cell_bytes)
            else:
                return 0
        else:
            cell = common
            if 0 < guess <= number:
                cell = _bits(cells, 8 * cell_bytes * (at + number - guess), 8 * cell_bytes)
        for byte in range(cell_bytes):
            cells[(at + number) * cell_bytes + byte] = cell >> 8 * byte & 255
    return 1

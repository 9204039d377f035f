"""Unpacks a tile or a chunk of cells. `tilebeam.kernels.unpack` is the definition."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam_host.checks.cpus.viper import ptr8, ptr16

_PIXELS_HEADER_BYTES = const(9)
_CELLS_HEADER_BYTES = const(7)
_CHUNK_CELLS = const(256)
_GUESS_NOTHING = const(255)


@micropython.viper
def unpack_pixels(
    out: ptr8, piece: ptr8, size: int, at: int, stride: int, width: int, height: int
) -> int:
    bits = piece[0]
    down = piece[4]
    left = piece[5] | piece[6] << 8
    across = piece[7] | piece[8] << 8
    source = int(piece) + _PIXELS_HEADER_BYTES + piece[1]
    if not bits or bits > 8 or left + across > width or piece[3] + down > height:
        return 0
    if source + (across * down * bits + 7 >> 3) > int(piece) + size:
        return 0
    if bits < 8 and _PIXELS_HEADER_BYTES + (1 << bits) > size:
        return 0
    row = int(out) + at
    if across * down < width * height:
        background = piece[2]
        while height:
            height -= 1
            out = ptr8(row + height * stride)
            end = int(out) + width
            while end - int(out):
                out[0] = background
                out = ptr8(int(out) + 1)
    row += piece[3] * stride + left
    # `piece` is now the colours.
    piece = ptr8(int(piece) + _PIXELS_HEADER_BYTES)
    mask = (1 << bits) - 1
    waiting = count = 0
    while down:
        out = ptr8(row)
        end = row + across
        if bits == 4 and not across & 1:  # most tiles
            while end - int(out):
                pair = ptr8(source)[0]
                out[0] = piece[pair & 15]
                out[1] = piece[pair >> 4]
                out = ptr8(int(out) + 2)
                source += 1
        while end - int(out):
            count -= bits
            if count < 0:
                waiting |= ptr8(source)[0] << count + bits
                source += 1
                count += 8
            out[0] = waiting if bits & 8 else piece[waiting & mask]
            waiting >>= bits
            out = ptr8(int(out) + 1)
        row += stride
        down -= 1
    return 1


@micropython.viper
def unpack_cells(cells: ptr8, piece: ptr8, size: int, at: int, cell_bytes: int) -> int:
    bits = piece[0]
    listed = piece[1]
    guess = piece[2]
    common = piece[3] | piece[4] << 8
    base = piece[5] | piece[6] << 8
    end = int(piece) + size
    values = ptr8(int(piece) + _CELLS_HEADER_BYTES)
    piece = ptr8(int(values) + listed * cell_bytes)
    if bits > 16 or int(piece) > end:
        return 0
    cells = ptr8(int(cells) + at * cell_bytes)
    waiting = count = number = 0
    while number - _CHUNK_CELLS:
        while count <= bits and end - int(piece):
            waiting |= piece[0] << count
            piece = ptr8(int(piece) + 1)
            count += 8
        stated = 1
        if guess - _GUESS_NOTHING:
            stated = waiting & 1
            waiting >>= 1
            count -= 1
        if stated:
            cell = waiting & (1 << bits) - 1
            waiting >>= bits
            count -= bits
            if not listed:
                cell += base
            elif cell >= listed:
                return 0
            elif cell_bytes - 1:
                cell = values[cell + cell] | values[cell + cell + 1] << 8
            else:
                cell = values[cell]
        elif not guess or guess > number:
            cell = common
        elif cell_bytes - 1:
            cell = ptr16(cells)[number - guess]
        else:
            cell = cells[number - guess]
        if count < 0:
            return 0
        if cell_bytes - 1:
            ptr16(cells)[number] = cell
        else:
            cells[number] = cell
        number += 1
    return 1

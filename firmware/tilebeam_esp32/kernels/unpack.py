"""Unpacks a tile or a chunk of cells. `tilebeam.kernels.unpack` is the definition."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam_host.checks.cpus.viper import ptr8, ptr16

_PIXELS_HEADER_BYTES = const(9)
_CHECKSUM_BYTES = const(4)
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
    if source + (across * down * bits + 7 >> 3) > int(piece) + size - _CHECKSUM_BYTES:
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
    colors = ptr8(int(piece) + _PIXELS_HEADER_BYTES)
    mask = (1 << bits) - 1
    at = 0  # in bits
    while down:
        out = ptr8(row)
        piece = ptr8(source + (at >> 3))
        # Eight at a time, if they lie within four bytes. Those may reach into the checksum.
        end = row + (across & -8 if 8 * bits + (at & 7) <= 32 else 0)
        while end - int(out):
            word = (piece[0] | piece[1] << 8 | piece[2] << 16 | piece[3] << 24) >> (at & 7)
            out[0] = colors[word & mask]
            word >>= bits
            out[1] = colors[word & mask]
            word >>= bits
            out[2] = colors[word & mask]
            word >>= bits
            out[3] = colors[word & mask]
            word >>= bits
            out[4] = colors[word & mask]
            word >>= bits
            out[5] = colors[word & mask]
            word >>= bits
            out[6] = colors[word & mask]
            out[7] = colors[word >> bits & mask]
            out = ptr8(int(out) + 8)
            piece = ptr8(int(piece) + bits)
        at += (end - row) * bits
        end = row + across
        if bits & 8:
            at += across * bits
            while end - int(out):
                out[0] = piece[0]
                out = ptr8(int(out) + 1)
                piece = ptr8(int(piece) + 1)
        while end - int(out):
            piece = ptr8(source + (at >> 3))
            out[0] = colors[(piece[0] | piece[1] << 8) >> (at & 7) & mask]
            out = ptr8(int(out) + 1)
            at += bits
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

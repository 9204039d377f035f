"""Packs what `tilebeam.kernels.unpack` unpacks."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels.unpack import (
    CHUNK_CELLS,
    CHUNK_SIDE,
    GUESS_COMMON,
    GUESS_NOTHING,
    PIXELS_HEADER_BYTES,
)
from tilebeam_host.mirror import Pixels

MAX_PIECE_HEIGHT = 255
_PIXELS_HEADER = struct.Struct("<5B2H")


def _stream(bits: NDArray[Any]) -> bytes:
    return np.packbits(bits.astype(np.uint8), bitorder="little").tobytes()


def _bits_of(numbers: NDArray[Any], bits: int) -> NDArray[Any]:
    """A row for each number, low bit first."""
    return np.asarray(numbers.reshape(-1, 1) >> np.arange(bits) & 1)


def pack_pixels(tile: Pixels, key: int | None) -> bytes:
    """Only the box round what differs from the key, or from the corner, in few bits a pixel."""
    background = int(tile[0, 0]) if key is None else key
    drawn = tile != background
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    if not len(rows):
        return _PIXELS_HEADER.pack(8, 0, background, 0, 0, 0, 0)
    box = tile[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    colors, numbers = np.unique(box, return_inverse=True)
    bits = max(len(colors) - 1, 1).bit_length()
    if 8 * len(colors) + bits * box.size >= 8 * box.size:
        bits, colors, numbers = 8, colors[:0], box.astype(np.intp)
    height, width = box.shape
    header = _PIXELS_HEADER.pack(bits, len(colors), background, rows[0], height, columns[0], width)
    packed = header + colors.tobytes() + _stream(_bits_of(numbers, bits))
    # The kernel asks for room for every colour that the bits could name.
    return packed.ljust(PIXELS_HEADER_BYTES + (1 << bits) % 256, b"\0")


def pack_cells(chunk: NDArray[np.uint16], cell_bytes: int) -> bytes:
    """The shortest of the ways to guess and to state the cells of a chunk, given row by row."""
    values, numbers, counts = np.unique(chunk, return_inverse=True, return_counts=True)
    common = values[counts.argmax()]
    padded = np.concatenate([np.full(CHUNK_SIDE, common), chunk])
    misses = {
        GUESS_NOTHING: np.ones(CHUNK_CELLS, np.bool_),
        GUESS_COMMON: chunk != common,
        1: chunk != padded[CHUNK_SIDE - 1 : -1],
        CHUNK_SIDE: chunk != padded[:CHUNK_CELLS],
    }
    ways = []
    for guess, stated in misses.items():
        named = np.flatnonzero(np.bincount(numbers[stated]))
        count, flags = int(np.count_nonzero(stated)), CHUNK_CELLS * (guess != GUESS_NOTHING)
        if count:
            bits = int(values[named[-1]] - values[named[0]]).bit_length()
            ways.append((flags + count * bits, guess, bits, False, named))
        if 0 < len(named) < 256:
            bits = (len(named) - 1).bit_length()
            size = flags + count * bits + 8 * cell_bytes * len(named)
            ways.append((size, guess, bits, True, named))
    _, guess, bits, lists, named = min(ways, key=lambda way: way[0])
    listed, base = values[named if lists else named[:0]], values[named[0]]
    fields = np.searchsorted(listed, chunk) if lists else chunk.astype(np.int32) - base
    stated = misses[guess][:, None]
    written = np.hstack([np.full_like(stated, guess != GUESS_NOTHING), stated.repeat(bits, 1)])
    header = struct.pack("<BBBHH", bits, len(listed), guess, common, base)
    stream = _stream(np.hstack([stated, _bits_of(fields, bits)])[written])
    return header + listed.astype(f"<u{cell_bytes}").tobytes() + stream

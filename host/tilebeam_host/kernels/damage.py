"""Marking and reading masks of blocks.

The kernels that touch a handful of words are quicker in plain Python, so they are the core's.
"""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels import damage as plain
from tilebeam.kernels.layout import BIAS, EMPTY, NO_TILE, OPAQUE
from tilebeam_host.kernels.compose import read_cells

clear = plain.clear
count = plain.count
mark_rect = plain.mark_rect
mark_sprites = plain.mark_sprites
mark_lines = plain.mark_lines
find_runs = plain.find_runs


def survey(
    masks: array[int],
    showing: array[int],
    grid: array[int],
    params: array[int],
    cells: bytearray,
    remap: array[int],
    table: Any,
    comparing: int,
) -> None:
    width, height, pad, shift = grid
    origin_x, origin_y, _, tile_width, tile_height, tiles, _, columns, rows, _, *loops, _ = params
    entries = np.frombuffer(remap, np.uint16)
    if comparing:
        kinds = (entries != np.frombuffer(table, np.uint16)).astype(np.uint8)
    else:
        classes = np.append(np.frombuffer(table, np.uint8), EMPTY)
        kinds = classes.take(entries & NO_TILE, mode="clip")
    column_of_x = (np.arange(width) + BIAS - origin_x) // tile_width
    row_of_y = (np.arange(height) + BIAS - origin_y) // tile_height
    seen_columns = np.arange(column_of_x[0], column_of_x[-1] + 1)
    seen_rows = np.arange(row_of_y[0], row_of_y[-1] + 1)
    values = read_cells(params, cells, (seen_rows % rows)[:, None], seen_columns % columns)
    seen = np.append(kinds, EMPTY).take(values, mode="clip")
    if not loops[0]:
        seen[:, (seen_columns < 0) | (seen_columns >= columns)] = EMPTY
    if not loops[1]:
        seen[(seen_rows < 0) | (seen_rows >= rows)] = EMPTY
    bits = np.zeros(len(seen_columns), np.int32)
    np.bitwise_or.at(bits, column_of_x - column_of_x[0], 1 << ((np.arange(width) + pad) >> shift))

    def by_band(chosen: NDArray[np.bool_]) -> Any:
        by_line = np.bitwise_or.reduce(chosen * bits, axis=1)[row_of_y - row_of_y[0]]
        return np.bitwise_or.reduceat(by_line, np.arange(0, height, 8))

    ink = by_band(seen != EMPTY)
    if not comparing:
        shown = np.frombuffer(showing, np.int32, len(ink))
        ink &= shown
        shown &= by_band(seen != OPAQUE)
    np.frombuffer(masks, np.int32, len(ink))[:] |= ink


def diff_colors(changed: bytearray, shown: bytearray, rgb: bytearray) -> None:
    differs = np.frombuffer(shown, np.uint8) != np.frombuffer(rgb, np.uint8)
    changed[:] = differs.reshape(256, 3).any(axis=1).tobytes()
    shown[:] = rgb


def find_colors(
    pixels: bytearray,
    changed: bytearray,
    offset: int,
    stride: int,
    width: int,
    lines: int,
    shift: int,
) -> int:
    indices = np.ndarray((lines, width), np.uint8, pixels, offset, (stride, 1))
    found = np.flatnonzero(np.frombuffer(changed, np.uint8).take(indices).any(axis=0))
    return int(np.bitwise_or.reduce(1 << (found >> shift)))

"""Marking and reading masks of blocks.

The kernels that touch a handful of words are quicker in plain Python, so they are the core's.
"""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels import damage as plain
from tilebeam.kernels.layout import BIAS, COVERS, MAP_LOOK_COUNT, MAP_TILE_WIDTH
from tilebeam_host.kernels.compose import read_looks

count = plain.count
mark_sprites = plain.mark_sprites
find_runs = plain.find_runs


def survey(
    masks: array[int],
    showing: array[int],
    grid: array[int],
    params: array[int],
    cells: bytearray,
    wanted: int,
) -> None:
    width, height, pad, shift = grid
    origin_x, origin_y = params[:2]
    tile_width, tile_height, _, _, columns, rows, _, *loops = params[MAP_TILE_WIDTH:MAP_LOOK_COUNT]
    column_of_x = (np.arange(width) + BIAS - origin_x) // tile_width
    row_of_y = (np.arange(height) + BIAS - origin_y) // tile_height
    seen_columns = np.arange(column_of_x[0], column_of_x[-1] + 1)
    seen_rows = np.arange(row_of_y[0], row_of_y[-1] + 1)
    seen = read_looks(params, cells, (seen_rows % rows)[:, None], seen_columns % columns)
    if not loops[0]:
        seen[:, (seen_columns < 0) | (seen_columns >= columns)] = 0
    if not loops[1]:
        seen[(seen_rows < 0) | (seen_rows >= rows)] = 0
    bits = np.zeros(len(seen_columns), np.int32)
    np.bitwise_or.at(bits, column_of_x - column_of_x[0], 1 << ((np.arange(width) + pad) >> shift))

    def by_band(chosen: NDArray[np.bool_]) -> Any:
        by_line = np.bitwise_or.reduce(chosen * bits, axis=1)[row_of_y - row_of_y[0]]
        return np.bitwise_or.reduceat(by_line, np.arange(0, height, 8))

    found = by_band(seen & wanted != 0)
    if wanted & COVERS:
        shown = np.frombuffer(showing, np.int32, len(found))
        found = np.where(found & shown, shown, 0)
        shown &= by_band(seen & COVERS == 0)
    np.frombuffer(masks, np.int32, len(found))[:] |= found

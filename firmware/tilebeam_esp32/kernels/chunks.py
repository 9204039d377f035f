"""Finds cells in their chunks, and fills a ring. `tilebeam.kernels.chunks` is the definition."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # what viper calls it

    from tilebeam_host.checks.cpus.viper import ptr8, ptr16, ptr32, uint

# From tilebeam/kernels/layout.py.
_MAP_COLUMNS = const(7)
_MAP_ROWS = const(8)
_MAP_CELL_BITS = const(9)
_MAP_LOOK_COUNT = const(10)

# The words of a map's `_sizes`.
_COLUMNS = const(0)
_ROWS = const(1)
_FIRST_KEY = const(2)
_ACROSS = const(3)
_SLOT_COUNT = const(4)
_CELL_BYTES = const(5)


@micropython.viper
def get_chunked(layer: object, column: int, row: int) -> int:
    numbers = ptr32(layer._sizes)
    if uint(column) >= uint(numbers[_COLUMNS]):
        if not layer.loop_x:
            return 0
        column %= numbers[_COLUMNS]
    if uint(row) >= uint(numbers[_ROWS]):
        if not layer.loop_y:
            return 0
        row %= numbers[_ROWS]
    key = numbers[_FIRST_KEY] + (row >> 4) * numbers[_ACROSS] + (column >> 4)
    order = ptr32(layer._order)
    at = 0
    while (order[at] >> 8) - key:
        if at + 1 - numbers[_SLOT_COUNT]:
            at += 1
        else:
            layer._load(key, column >> 4, row >> 4)
    entry = order[at]
    while at:
        order[at] = order[at - 1]
        at -= 1
    order[0] = entry
    at = (entry & 255) << 8 | (row & 15) << 4 | column & 15
    cells = ptr8(layer._slots)
    return ptr16(cells)[at] if numbers[_CELL_BYTES] - 1 else cells[at]


@micropython.viper
def find_change(places: ptr32, first: int, count: int, place: int, shift: int) -> int:
    while count - first and (places[first] >> shift) - place:
        first += 1
    return first


@micropython.viper
def fill_ring(
    pager: object, left: int, top: int, right: int, bottom: int, old_left: int, old_top: int
) -> object:
    words = ptr32(pager.words)
    cells = ptr8(pager.cells)
    layer = pager.layer
    across = int(pager.across)
    down = int(pager.down)
    columns = -1 if layer.loop_x else int(layer._columns)
    rows = -1 if layer.loop_y else int(layer._rows)
    while top < bottom:
        row = top // down
        first = top % words[_MAP_ROWS] * words[_MAP_COLUMNS]
        x = left
        while x < right:
            if uint(x - old_left) < uint(words[_MAP_COLUMNS]):
                if uint(top - old_top) < uint(words[_MAP_ROWS]):
                    x = old_left + words[_MAP_COLUMNS]
                    continue
            column = x // across
            value = words[_MAP_LOOK_COUNT]
            if (columns < 0 or uint(column) < uint(columns)) and (
                rows < 0 or uint(row) < uint(rows)
            ):
                cell = int(layer.get(column, row))
                if cell < value:
                    cell = ((cell - row) * down + top - column) * across + x
                    if cell < value:
                        value = cell
            at = first + x % words[_MAP_COLUMNS]
            if words[_MAP_CELL_BITS] & 8:
                cells[at] = value
            else:
                ptr16(cells)[at] = value
            x += 1
        top += 1

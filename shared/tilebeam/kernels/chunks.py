"""Finds cells in their chunks, and fills the ring that the renderer draws from.

A chunk's key is its number in the level, from 1. A cell's place is `key << 8 | row << 4 | column`.
"""

from tilebeam.kernels import layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.record import Words


def get_chunked(layer: "Any", column: int, row: int) -> int:
    """`ChunkedMap.get`. The chunk's `key << 8 | slot` moves to the front of the level's `order`."""
    columns, rows, first_key, across, count, cell_bytes = layer._sizes
    if not ((layer.loop_x or 0 <= column < columns) and (layer.loop_y or 0 <= row < rows)):
        return 0
    column %= columns
    row %= rows
    key = first_key + (row >> 4) * across + (column >> 4)
    order, cells = layer._order, layer._slots
    at = 0
    while at < count - 1 and order[at] >> 8 != key:
        at += 1
    if order[at] >> 8 != key:
        layer._load(key, column >> 4, row >> 4)
    entry = order[at]
    for later in range(at, 0, -1):
        order[later] = order[later - 1]
    order[0] = entry
    at = cell_bytes * ((entry & 255) << 8 | (row & 15) << 4 | column & 15)
    return int.from_bytes(cells[at : at + cell_bytes], "little")


def find_change(places: "Words", first: int, count: int, place: int, shift: int) -> int:
    """The first of `places`, from `first` on, that equals `place` after the shift; or `count`."""
    while first < count and places[first] >> shift != place:
        first += 1
    return first


def fill_ring(
    pager: "Any", left: int, top: int, right: int, bottom: int, old_left: int, old_top: int
) -> None:
    """Fill these columns and rows of a pager's ring, but for those that it held at its old place.

    A part's value is `cell * across * down + its number in the cell`. What has no look, or lies
    outside the layer, gets the first value that has none.
    """
    columns, rows, bits, blank = pager.words[layout.MAP_COLUMNS : layout.MAP_LOOK_COUNT + 1]
    layer, across, down = pager.layer, pager.across, pager.down
    for y in range(top, bottom):
        for x in range(left, right):
            if 0 <= x - old_left < columns and 0 <= y - old_top < rows:
                continue
            value = blank
            column, row = x // across, y // down
            if layer.loop_x or 0 <= column < layer._columns:
                if layer.loop_y or 0 <= row < layer._rows:
                    value = (layer.get(column, row) * down + y % down) * across + x % across
            at = (y % rows * columns + x % columns) * bits >> 3
            pager.cells[at : at + (bits >> 3)] = min(value, blank).to_bytes(bits >> 3, "little")

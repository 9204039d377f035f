"""Draws a paged map with line shifts, in as many pieces as its ring and its cache call for."""

from array import array

from tilebeam.kernels import layout
from tilebeam.kernels.layout import BIAS, FAR
from tilebeam.linking import needs
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.paging.maps import MapPager
    from tilebeam.record import Words

_MOST_SPREAD_PIXELS = 128
_piece = array("i", bytes(4 * layout.VIEW_WORDS))


def draw_shifted(pager: "MapPager", pixels: bytearray, view: "Words") -> None:
    """One row of tiles at a time, or one line if shifted, in runs that the cache holds."""
    words = pager.words
    if _prepare_shifted(pager, view):
        pager.draw(pixels, view, pager)
        return
    width, height = words[layout.MAP_TILE_WIDTH], words[layout.MAP_TILE_HEIGHT]
    _piece[WHOLE] = view
    _piece[layout.VIEW_SLACK] = 0
    most = 4096 if pager.cache is None else pager.cache.slots
    if pager.has_ring and words[layout.MAP_COLUMNS] < most:
        most = words[layout.MAP_COLUMNS]
    top = view[layout.VIEW_TOP]
    while top < view[layout.VIEW_BOTTOM]:
        x, y = BIAS, top
        bottom = top + height - (top + BIAS - words[layout.ORIGIN_Y]) % height
        if top < words[layout.SHIFT_LINES]:
            x += pager.shift_table[top]
            y -= pager.shift_table[words[layout.SHIFT_LINES] + top]
            bottom = top + 1
        _piece[layout.VIEW_TOP] = top
        _piece[layout.VIEW_BOTTOM] = bottom = min(bottom, view[layout.VIEW_BOTTOM])
        base = view[layout.VIEW_BASE] + (top - view[layout.VIEW_TOP]) * view[layout.VIEW_STRIDE]
        left = view[layout.VIEW_LEFT]
        while left < view[layout.VIEW_RIGHT]:
            right = left + most * width - (left - x + BIAS - words[layout.ORIGIN_X]) % width
            _piece[layout.VIEW_BASE] = base + left - view[layout.VIEW_LEFT]
            _piece[layout.VIEW_LEFT] = left
            _piece[layout.VIEW_RIGHT] = right = min(right, view[layout.VIEW_RIGHT])
            _prepare(pager, left - x, y, right - x, y + 1)
            pager.draw(pixels, _piece, pager)
            left = right
        top = bottom


def _prepare_shifted(pager: "MapPager", view: "Words") -> bool:
    """Get all that the view's lines show, each with its shift. False if that does not fit."""
    left = top = FAR
    right = bottom = -FAR
    lines = pager.words[layout.SHIFT_LINES]
    for y in range(view[layout.VIEW_TOP], view[layout.VIEW_BOTTOM]):
        x = 0
        if y < lines:
            x = -pager.shift_table[y]
            y -= pager.shift_table[lines + y]
        left, right = x if x < left else left, x if x > right else right
        top, bottom = y if y < top else top, y if y > bottom else bottom
    # Shifts far apart would fetch much that no line shows.
    if right - left + bottom - top > _MOST_SPREAD_PIXELS:
        return False
    left += view[layout.VIEW_LEFT] - BIAS
    return _prepare(pager, left, top, right + view[layout.VIEW_RIGHT] - BIAS, bottom + 1)


def _prepare(pager: "MapPager", left: int, top: int, right: int, bottom: int) -> bool:
    """Get the cells and the tiles of a rectangle of the screen. False if they do not fit."""
    if needs("paged rings") and pager.has_ring:
        # The ring holds the rectangle if it starts from the least to the most of these.
        most_x, most_y = pager.cell_at(0, left), pager.cell_at(1, top)
        least_x = pager.cell_at(0, right - 1) + 1 - pager.words[layout.MAP_COLUMNS]
        least_y = pager.cell_at(1, bottom - 1) + 1 - pager.words[layout.MAP_ROWS]
        if least_x > most_x or least_y > most_y:
            return False
        if not (least_x <= pager.left <= most_x and least_y <= pager.top <= most_y):
            pager.move_ring(
                min(max(pager.left, least_x), most_x), min(max(pager.top, least_y), most_y)
            )
    return pager.cache is None or pager.bind_rect(left, top, right, bottom)

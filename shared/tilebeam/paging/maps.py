"""Draws a map whose tiles, or cells, or both stay in flash."""

from array import array

from tilebeam import kernels
from tilebeam.kernels import layout
from tilebeam.kernels.binding import BINDS, BOUND_AT, CALM_FLAGS, CALM_X
from tilebeam.kernels.layout import BIAS, LOG_CAPACITY
from tilebeam.kernels.slots import ALLOWANCE, CROWDED_TICK, LOSSES, RECENT_TICKS, TICK, TICKS
from tilebeam.layers.shifts import LineShifts
from tilebeam.linking import needs, rare
from tilebeam.paging.shifted import draw_shifted
from tilebeam.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.layers.tilemap import TileMap
    from tilebeam.paging.cache import FrameCache
    from tilebeam.record import Viewpoint, Words

_MARGIN_PIXELS = 16
_AHEAD_PARTS = 3  # read for each layer and picture
_TICKS_A_PICTURE = 32
_NOWHERE = 1 << 28
_LOOPS = layout.LOOPS_X | layout.LOOPS_Y

_wanted = array("i", bytes(4 * layout.VIEW_WORDS))
_wanted[layout.VIEW_MASK] = 1
_wanted[layout.VIEW_SHIFT] = layout.ONE_COLUMN_SHIFT


class MapPager(Record):
    """Drawn in place of a layer's own record, which still says where it is and what changed.

    Its tiles are the layer's, or a cache's. That holds all those round the screen if it can, and
    otherwise gets those of each view as it is drawn.

    Its cells are the layer's, or a ring of those round the screen. The ring's columns and rows
    count from the layer's origin without end, and it loops.
    """

    across = down = 1  # the parts of a tile
    left = top = _NOWHERE  # of the ring
    viewpoint: "Viewpoint | None" = None
    _made = 0

    def __init__(self, layer: "TileMap") -> None:
        outer = layer._record
        super().__init__(outer.draw, _LOOPS)
        self.survey, self.mark_cells, self.cells = outer.survey, outer.mark_cells, outer.cells
        outer.draw = kernels.load("binding").draw_paged
        outer.survey = kernels.load("binding").survey_paged
        outer.mark_cells = _mark
        outer.pager = self
        self.follow = kernels.load("binding").follow
        self.layer = layer
        # Margins differ, so that a level's layers reach their next chunks in different pictures.
        MapPager._made += 1
        self._margins = _MARGIN_PIXELS, _MARGIN_PIXELS + 4 * (self._made % 4)
        words = self.words
        for at in range(layout.MAP_TILE_WIDTH, layout.MAP_LOOK_COUNT + 1):
            words[at] = outer.words[at]
        cache = self.cache = layer._tiles._cache
        if needs("paged frames") and cache is not None:
            words[BINDS] = 1
            self._take_cache(cache)
        else:
            self.tiles, self.looks = outer.tiles, outer.looks
        self.has_ring = layer._paged or self.across * self.down > 1
        if needs("paged rings") and self.has_ring:
            self._fill_ring = kernels.load("chunks").fill_ring
            words[layout.MAP_CELL_BITS] = 8 if words[layout.MAP_LOOK_COUNT] < 256 else 16
            words[layout.MAP_COLUMNS] = words[layout.MAP_ROWS] = 0

    def _take_cache(self, cache: "FrameCache") -> None:
        from tilebeam.paging.looks import Looks

        remap = self.layer._remap
        looks = remap._looks
        if looks is None or looks.cache is not cache:
            looks = remap._looks = Looks(cache, remap, self.layer._tiles._key)
        self._shared = looks
        self.looks, self.entries, self.tiles = looks.looks, looks.entries, cache.pixels
        self.words[layout.MAP_TILE_WIDTH] = cache.width
        self.words[layout.MAP_TILE_HEIGHT] = cache.height
        self.words[layout.MAP_TILE_COUNT] = cache.slots
        self.words[layout.MAP_LOOK_COUNT] = looks.count
        if cache.is_cut:
            self.across, self.down = cache.across, cache.down
        ticks = cache.words[RECENT_TICKS] + _TICKS_A_PICTURE
        cache.words[RECENT_TICKS] = min(ticks, 8 * _TICKS_A_PICTURE)
        self._bind = kernels.load("binding").bind_tiles

    @rare
    def load_whole(self) -> None:
        """Make the layer a plain map."""
        layer = self.layer
        _ = layer.cells, layer._tiles.pixels
        layer._connect()
        layer._record.tiles_stamp = -1

    def resolve(self) -> bool:
        """The remap table or the tiles have changed. False if the layer has looks of its own."""
        layer = self.layer
        self.words[layout.MAP_KEY] = layer._tiles._key
        if not needs("paged frames") or self.cache is None:
            return False
        if layer._tiles._cache is None:  # they have been loaded whole
            self._leave_cache()
            return False
        self._shared.update(layer._remap)
        if layer._record.words[layout.SHOWN_VERSION] != self._shared.version_before:
            layer._record.restamp()  # the looks flag other changes than those since it was shown
        return True

    @rare
    def _leave_cache(self) -> None:
        self.layer._connect()
        self.layer._record.restamp()

    def catch_up(self, x: int, y: int, viewpoint: "Viewpoint") -> None:
        """Called by `follow`, unless the layer has only moved within a tile."""
        outer = self.layer._record.words
        words = self.words
        self.layer._set_origin(0, x)
        self.layer._set_origin(1, y)
        words[layout.ORIGIN_X] = outer[layout.ORIGIN_X]
        words[layout.ORIGIN_Y] = outer[layout.ORIGIN_Y]
        words[layout.MAP_KEY] = outer[layout.MAP_KEY]
        words[CALM_X] = words[BOUND_AT] = 0
        if needs("paged rings") and self.has_ring:
            self._mend_ring(viewpoint)
        else:
            words[layout.FLAGS] = outer[layout.FLAGS]
        self.viewpoint = viewpoint
        words[CALM_FLAGS] = outer[layout.FLAGS]
        words[layout.LOG_COUNT] = outer[layout.LOG_COUNT]
        words[layout.SHIFT_LINES] = outer[layout.SHIFT_LINES]
        if outer[layout.SHIFT_LINES]:
            self.shift_table = self.layer._record.shift_table
        elif self.layer.visible:
            self._settle(viewpoint)

    def _settle(self, viewpoint: "Viewpoint") -> None:
        left = self.cell_at(0, -self._margins[0])
        top = self.cell_at(1, -self._margins[1])
        if needs("paged rings") and self.has_ring:
            self.move_ring(left, top)
        if not needs("paged frames") or self.cache is None or self._bind_ahead(viewpoint):
            self._stay_calm(0, left)
            self._stay_calm(1, top)

    def _stay_calm(self, axis: int, cell: int) -> None:
        """Note the least origin for which this cell is the first in the margin."""
        cell = (cell + 1) * self.words[layout.MAP_TILE_WIDTH + axis]
        self.words[CALM_X + axis] = BIAS + 1 - self._margins[axis] - cell

    def cell_at(self, axis: int, pixel: int) -> int:
        """The column or row under a pixel of the screen."""
        pixel += BIAS - self.words[layout.ORIGIN_X + axis]
        return pixel // self.words[layout.MAP_TILE_WIDTH + axis]

    def _mend_ring(self, viewpoint: "Viewpoint") -> None:
        """For another screen, other loops, or cells that have been set."""
        outer = self.layer._record
        first = self.words[layout.LOG_COUNT]
        if viewpoint is not self.viewpoint:
            self._grow_ring(viewpoint)
        if outer.words[layout.FLAGS] != self.words[CALM_FLAGS]:
            self.left = _NOWHERE
        elif outer.log.count != first:
            if self.words[CALM_FLAGS] & _LOOPS or not 0 < outer.log.count - first <= LOG_CAPACITY:
                self.left = _NOWHERE
            else:
                for number in range(first, outer.log.count):
                    self._refill(outer.log.rects, 4 * (number % LOG_CAPACITY))

    def _grow_ring(self, viewpoint: "Viewpoint") -> None:
        words = self.words
        columns = (viewpoint.width + 2 * self._margins[0] - 2) // words[layout.MAP_TILE_WIDTH] + 2
        rows = (viewpoint.height + 2 * self._margins[1] - 2) // words[layout.MAP_TILE_HEIGHT] + 2
        if columns > words[layout.MAP_COLUMNS] or rows > words[layout.MAP_ROWS]:
            columns = max(columns, words[layout.MAP_COLUMNS])
            rows = max(rows, words[layout.MAP_ROWS])
            self.cells = bytearray(columns * rows * words[layout.MAP_CELL_BITS] >> 3)
            words[layout.MAP_COLUMNS], words[layout.MAP_ROWS] = columns, rows
            self.left = _NOWHERE

    def _refill(self, rects: "Words", at: int) -> None:
        self._fill_ring(
            self,
            max(rects[at] * self.across, self.left),
            max(rects[at + 1] * self.down, self.top),
            min(
                (rects[at] + rects[at + 2]) * self.across,
                self.left + self.words[layout.MAP_COLUMNS],
            ),
            min(
                (rects[at + 1] + rects[at + 3]) * self.down, self.top + self.words[layout.MAP_ROWS]
            ),
            _NOWHERE,
            0,
        )

    def move_ring(self, left: int, top: int) -> None:
        old_left, old_top = self.left, self.top
        right, bottom = left + self.words[layout.MAP_COLUMNS], top + self.words[layout.MAP_ROWS]
        self.left = _NOWHERE  # in case a chunk cannot be read
        self._fill_ring(self, left, top, right, bottom, old_left, old_top)
        self.left, self.top = left, top

    def _bind_ahead(self, viewpoint: "Viewpoint") -> bool:
        """Bind all that can show until the next `catch_up`. False if more remains to be read."""
        words = self.cache.words  # type: ignore[union-attr]
        if words[TICK] - words[CROWDED_TICK] & TICKS <= 2 * words[RECENT_TICKS]:
            return True
        words[TICK] = words[TICK] + _TICKS_A_PICTURE & TICKS
        words[ALLOWANCE] = 1 + _AHEAD_PARTS
        try:
            if self.bind_rect(
                -self._margins[0],
                -self._margins[1],
                viewpoint.width + self._margins[0] + self.words[layout.MAP_TILE_WIDTH],
                viewpoint.height + self._margins[1] + self.words[layout.MAP_TILE_HEIGHT],
            ):
                self.words[BOUND_AT] = 1 + words[LOSSES]
                return True
            return words[ALLOWANCE] > 1
        finally:
            words[ALLOWANCE] = 0

    def bind_rect(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Get the tiles of a rectangle of the screen into the cache. False if they do not fit."""
        _wanted[layout.VIEW_LEFT] = _wanted[layout.VIEW_GRID_LEFT] = left + BIAS
        _wanted[layout.VIEW_RIGHT] = right + BIAS
        _wanted[layout.VIEW_TOP] = top + BIAS  # as it may be negative
        _wanted[layout.VIEW_BOTTOM] = bottom + BIAS
        return self._bind(_wanted, self, self.cache, 0) == right + BIAS  # type: ignore[no-any-return]

    def draw_shifted(self, pixels: bytearray, view: "Words") -> None:
        shifts = self.layer._record.shifts
        # Asked this way, the linker leaves shifts out of a game that has none.
        if isinstance(shifts, LineShifts):
            draw_shifted(self, pixels, view)


def _mark(grid: "Words", outer: Record) -> None:
    outer.pager.mark_cells(grid, outer.pager)

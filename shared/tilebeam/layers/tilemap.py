"""A grid of tiles."""

from array import array

from tilebeam import kernels
from tilebeam.checks import checked_int, sized_buffer
from tilebeam.graphics.changes import ChangeLog
from tilebeam.graphics.graphic import Graphic
from tilebeam.kernels import layout
from tilebeam.kernels.layout import NO_TILE
from tilebeam.layers.layer import Layer
from tilebeam.layers.remap import Remap
from tilebeam.linking import needs
from tilebeam.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tilebeam.layers.layer import Parallax
    from tilebeam.paging.maps import MapPager
    from tilebeam.record import Viewpoint

# Bits of `TileMap.flags`.
SOLID = 1
ONE_WAY = 2
LADDER = 4

MAX_CELLS = 1 << 26
MAX_SIDE_PIXELS = 1 << 22


class TileMap(Layer):
    """Cells of 4, 8 or 16 bits, which `remap` turns into tiles.

    Without a `remap`, cell 0 is blank and cell n shows tile `theme + n - 1`.
    """

    # For the kit: the shapes of part-filled tiles, and the kernels that read them.
    _shapes: "bytes | bytearray" = b""
    _slopes: "Any" = None
    _paged = False  # True while the cells are in flash, and only `get` can tell them
    _pager: "MapPager | None"

    def __init__(
        self,
        tiles: Graphic,
        columns: int,
        rows: int,
        cells: "bytes | bytearray | None" = None,
        cell_bits: int = 8,
        remap: "Remap | None" = None,
        loop_x: bool = False,
        loop_y: bool = False,
        x: int = 0,
        y: int = 0,
        parallax: "Parallax" = 1,
    ) -> None:
        if not isinstance(tiles, Graphic):
            raise ValueError("a TileSet or a Graphic is needed here, not %r" % (tiles,))
        if cell_bits not in (4, 8, 16):
            raise ValueError("cell_bits must be 4, 8 or 16, not %r" % (cell_bits,))
        self._columns = checked_int(
            "columns", columns, 1, min(0xFFFF, MAX_SIDE_PIXELS // tiles.width)
        )
        self._rows = checked_int("rows", rows, 1, min(0xFFFF, MAX_SIDE_PIXELS // tiles.height))
        checked_int("columns * rows", columns * rows, 1, MAX_CELLS)
        self._bits = cell_bits
        self._row_bytes = (columns * cell_bits + 7) >> 3
        self._cells = sized_buffer("cells", cells, 0 if self._paged else self._row_bytes * rows)
        self._tiles = tiles
        # For the kit's `read_flags`, which asks `get` for any cell outside these sizes.
        self._grid = self._cells, 0 if self._paged else columns, rows, cell_bits
        self.loop_x = loop_x
        self.loop_y = loop_y
        self.flags: bytes | bytearray = b""
        if remap is None:
            remap = Remap([NO_TILE] + list(range(min(tiles.frames, (1 << cell_bits) - 1))))
        elif not isinstance(remap, Remap):
            raise ValueError("remap must be a Remap, not %r" % (remap,))
        self._remap = remap
        super().__init__(self._make_record(), x, y, parallax)
        self._animates = remap._animations
        self._connect()

    def _make_record(self) -> Record:
        tiles = self._tiles
        # A method in Python would take longer to call than the kernel takes in all.
        TileMap.get = kernels.load("tiles").get_cell  # type: ignore[method-assign]
        self._resolve = kernels.load("tiles").resolve
        record = Record(kernels.load("tiles").draw_tiles, layout.IS_MAP)
        record.cells = self._cells
        record.log = ChangeLog()
        # What the record was last brought up to date with.
        record.remap_version = record.tiles_stamp = -1
        record.loop_x = record.loop_y = False
        words = record.words
        words[layout.MAP_TILE_WIDTH] = words[layout.EDIT_WIDTH] = tiles.width
        words[layout.MAP_TILE_HEIGHT] = words[layout.EDIT_HEIGHT] = tiles.height
        words[layout.MAP_TILE_COUNT] = tiles.frames
        words[layout.MAP_COLUMNS] = self._columns
        words[layout.MAP_ROWS] = self._rows
        words[layout.MAP_CELL_BITS] = self._bits
        words[layout.MAP_LOOK_COUNT] = len(self._remap)
        words[layout.WIDTH] = self.width
        words[layout.HEIGHT] = self.height
        return record

    def _connect(self) -> None:
        """Give the record the tiles and the kernels that read them, or else a pager's."""
        record = self._record
        record.draw = kernels.load("tiles").draw_tiles
        record.survey = kernels.load("tiles").survey
        record.mark_cells = kernels.load("tiles").mark_cells
        if self._tiles._cache is None:
            record.tiles = self._tiles._pixels
            record.looks = array("i", bytearray(4 * len(self._remap)))
        if needs("paging"):
            self._pager = None
            if self._paged or self._tiles._cache is not None:
                from tilebeam.paging.maps import MapPager

                self._pager = MapPager(self)

    @staticmethod
    def from_hex(tiles: Graphic, rows: "str | Sequence[str]") -> "TileMap":
        """A half-byte map from rows of hex digits, one a cell: a list, or one string of lines."""
        from tilebeam.layers.hexmap import parse_rows

        columns, count, cells = parse_rows(rows, tiles.frames)
        return TileMap(tiles, columns, count, cells, 4)

    # Kernels trust these, so they cannot be assigned.
    @property
    def tiles(self) -> Graphic:
        return self._tiles

    @property
    def remap(self) -> Remap:
        return self._remap

    @property
    def cells(self) -> bytearray:
        """The raw cells, each row padded to a byte. Call `invalidate` after writing to it."""
        return self._cells

    @property
    def columns(self) -> int:
        return self._columns

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def width(self) -> int:
        return self._columns * self._tiles._width

    @property
    def height(self) -> int:
        return self._rows * self._tiles._height

    @property
    def theme(self) -> int:
        """A number added to every tile number in the remap table."""
        return self._remap.theme

    @theme.setter
    def theme(self, theme: int) -> None:
        self._remap.shift_to(checked_int("theme", theme, 0, self._tiles.frames - 1))

    if TYPE_CHECKING:

        def get(self, column: int, row: int) -> int:
            """The cell's value; 0 outside the map. It is the kernel `get_cell`."""

    def set(self, column: int, row: int, cell: int) -> None:
        checked_int("column", column, 0, self._columns - 1)
        checked_int("row", row, 0, self._rows - 1)
        checked_int("cell", cell, 0, min(len(self._remap._entries), 1 << self._bits) - 1)
        if cell != self.get(column, row):
            self._store(column, row, cell)
            self._record.log.note(column, row, 1, 1)

    def _store(self, column: int, row: int, cell: int) -> None:
        cells = self._cells
        at = row * self._row_bytes + (column * self._bits >> 3)
        if self._bits == 4:
            cells[at] = cells[at] & 0xF0 | cell if column & 1 else cells[at] & 15 | cell << 4
        else:
            cells[at] = cell & 255
            if self._bits == 16:
                cells[at + 1] = cell >> 8

    def cell_at(self, x: int, y: int) -> int:
        """The value of the cell under a pixel of the world."""
        tiles = self._tiles
        x, y = x - self.x // 1, y - self.y // 1
        return self.get(int(x // tiles._width), int(y // tiles._height))

    def invalidate(self) -> None:
        """Say that `cells` was written to."""
        self._record.log.note(0, 0, self._columns, self._rows)

    def advance(self, time_ms: int) -> None:
        self._remap.advance(time_ms)

    def _measure(self, x: int, y: int, viewpoint: "Viewpoint") -> None:
        record = self._record
        if self._remap.version != record.remap_version or self._tiles._stamp != record.tiles_stamp:
            self._resolve_looks()
        if self.loop_x is not record.loop_x or self.loop_y is not record.loop_y:
            record.loop_x = self.loop_x
            record.loop_y = self.loop_y
            record.words[layout.FLAGS] = layout.IS_MAP | (layout.LOOPS_X if self.loop_x else 0)
            record.words[layout.FLAGS] |= layout.LOOPS_Y if self.loop_y else 0
        record.words[layout.LOG_COUNT] = record.log.count
        if needs("paging") and self._pager is not None:
            self._pager.follow(record, x, y, viewpoint)

    def _resolve_looks(self) -> None:
        record = self._record
        words = record.words
        words[layout.MAP_KEY] = self._tiles._key
        if not (needs("paging") and self._pager is not None and self._pager.resolve()):
            self._resolve(record.looks, self._remap._entries, self._tiles.classes, words)
        words[layout.VERSION] = record.remap_version = self._remap.version
        if self._tiles._stamp != record.tiles_stamp:
            record.tiles_stamp = self._tiles._stamp
            self._note_new_pixels()

    def _note_new_pixels(self) -> None:
        self._record.restamp()

"""A map whose cells stay in flash."""

from array import array

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.layers.tilemap import TileMap
from tilebeam.linking import rare
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.graphics.graphic import Graphic
    from tilebeam.layers.remap import Remap
    from tilebeam.paging.chunks import Chunks

# A page of a layer's index has a word for each of these chunks, and then its CRC. The word is
# `offset << 5 | units`; with no units, the chunk has one value throughout, in place of the offset.
PAGE_ACROSS = 5
PAGE_DOWN = 3
PAGE_BYTES = 64
_BYTES_A_CHANGE = 6


class ChunkedMap(TileMap):
    """All cells are loaded if the game asks for `cells`, or changes so many that it may as well."""

    _paged = True
    _page_number = -1
    _changed = 0

    def __init__(
        self, tiles: "Graphic", entry: "dict[str, Any]", chunks: "Chunks", remap: "Remap"
    ) -> None:
        super().__init__(tiles, entry["columns"], entry["rows"], None, entry["bits"], remap)
        checked_int("a cell's bits", self._bits, 4, 8 * chunks.cell_bytes)
        ChunkedMap.get = kernels.load("chunks").get_chunked  # type: ignore[method-assign]
        across = self._columns + 15 >> 4
        numbers = self._columns, self._rows, chunks.keys, across, len(chunks.order)
        self._sizes = array("i", numbers + (chunks.cell_bytes,))
        chunks.keys = checked_int(
            "chunks", chunks.keys + across * (self._rows + 15 >> 4), 1, 1 << 21
        )
        self._chunks = chunks
        self._order = chunks.order
        self._slots = chunks.cells
        self._index_offset = entry["index"]
        self._page = bytearray(PAGE_BYTES)
        self._units = PAGE_BYTES // chunks.reader.unit_bytes  # of a page

    def _load(self, key: int, x: int, y: int) -> None:
        """Called by `get`, for the chunk that is so many across and down."""
        page = self._page
        at = y // PAGE_DOWN * ((self._columns - 1 >> 4) // PAGE_ACROSS + 1) + x // PAGE_ACROSS
        if at != self._page_number:
            self._page_number = -1
            page[WHOLE] = self._chunks.reader.read(
                self._index_offset + at * PAGE_BYTES, self._units
            )
            self._page_number = at
        at = 4 * (y % PAGE_DOWN * PAGE_ACROSS + x % PAGE_ACROSS)
        at = page[at] | page[at + 1] << 8 | page[at + 2] << 16 | (page[at + 3] & 63) << 24
        self._chunks.load(key, at)

    def _store(self, column: int, row: int, cell: int) -> None:
        """`set` has just read this cell."""
        if self._paged and self._changed * _BYTES_A_CHANGE > self._row_bytes * self._rows:
            self._load_cells()
        if self._paged:
            self._changed += self._chunks.change((row & 15) << 4 | column & 15, cell)
        else:
            TileMap._store(self, column, row, cell)

    @property
    def cells(self) -> bytearray:
        if self._paged:
            self._load_cells()
        return self._cells

    @rare
    def _load_cells(self) -> None:
        size = self._row_bytes * self._rows
        try:
            self._cells = bytearray(size)
        except MemoryError:
            raise MemoryError(
                "no room for all %d bytes of the cells of layer %r, which stay in flash on this "
                "board. Use get, and set fewer cells." % (size, self.name)
            )
        for top in range(0, self._rows, 16):
            for column in range(self._columns):
                for row in range(top, min(top + 16, self._rows)):
                    TileMap._store(self, column, row, self.get(column, row) & (1 << self._bits) - 1)
        self._record.cells = self._cells
        self._grid = self._cells, self._columns, self._rows, self._bits
        self.get = super().get  # type: ignore[method-assign]
        self._paged = False

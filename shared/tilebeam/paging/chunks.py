"""A level's cells, as chunks of 16x16 of which the latest used are in RAM."""

from array import array

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.packing import slots_buffer
from tilebeam.paging.reader import make_reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.assets.pieces import Pieces

MAX_CHUNKS = 256


class Chunks:
    """The chunks in RAM, and every cell that the game has changed. A level's layers share one."""

    def __init__(self, pieces: "Pieces", entry: "dict[str, Any]") -> None:
        self.reader = make_reader(pieces, entry)
        self.cell_bytes = checked_int("a cell's bytes", entry["cell_bytes"], 1, 2)
        count = checked_int("the number of chunks", entry["slots"], 1, MAX_CHUNKS)
        self.cells = slots_buffer(count, self.cell_bytes << 8)
        count = len(self.cells) // self.cell_bytes >> 8
        self.order = array("i", range(count))  # `key << 8 | slot`, the latest used first
        self.keys = 1
        self._find_change = kernels.load("chunks").find_change
        self._unpack = kernels.load("unpack").unpack_cells
        count = checked_int("the room for changes", entry["changes"], 2, 0xFFFF)
        self._places = array("i", range(count))
        self._values = array("H", range(count))
        self._changed = 0
        # A chunk of one value: no bits, no list, no guess, and that value as its base.
        self._uniform = bytearray(b"\0\0\xff\0\0\0\0")

    def load(self, key: int, word: int) -> None:
        """Replace the chunk used longest ago with the one that this word of an index names."""
        piece: bytearray | memoryview = self._uniform
        if word & 31:
            piece = self.reader.read(word >> 5, word & 31)
        else:
            piece[5] = word >> 5 & 255
            piece[6] = word >> 13 & 255
        slot = self.order[-1] = self.order[-1] & 255
        if not self._unpack(self.cells, piece, len(piece), slot << 8, self.cell_bytes):
            self.reader.refuse()
        at = -1
        while True:
            at = self._find_change(self._places, at + 1, self._changed, key, 8)
            if at == self._changed:
                break
            self._write(slot << 8 | self._places[at] & 255, self._values[at])
        self.order[-1] = key << 8 | slot

    def change(self, place: int, cell: int) -> bool:
        """Set a cell of the chunk that was used last. True if it had never been changed."""
        count = self._changed
        place |= self.order[0] & -256
        at: int = self._find_change(self._places, 0, count, place, 0)
        if at == count:
            if count == len(self._values):
                self._grow_changes(count)
            self._places[at] = place
            self._changed += 1
        self._values[at] = cell
        self._write((self.order[0] & 255) << 8 | place & 255, cell)
        return at == count

    def _grow_changes(self, count: int) -> None:
        try:
            places = self._places + self._places[: count // 2]
            self._values = self._values + self._values[: count // 2]
        except MemoryError:
            raise MemoryError(
                "no room for over %d changed cells of %s, whose cells stay in flash on this "
                "board. Set fewer, or raise keep_free_kb in assets.toml."
                % (count, self.reader.pieces.path)
            )
        self._places = places

    def _write(self, at: int, cell: int) -> None:
        self.cells[at * self.cell_bytes] = cell & 255
        if self.cell_bytes == 2:
            self.cells[2 * at + 1] = cell >> 8

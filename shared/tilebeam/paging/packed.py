"""The game's cache of packed pieces, and a reader that goes through it."""

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.kernels.packed import FIRST_ENTRY, MAX_BYTES
from tilebeam.paging.reader import PieceReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.assets.pieces import Pieces

_SPARE_PIECES = 3  # of 1 KB, which the cache leaves when it takes its RAM back


class PackedCache:
    """It gives way while a level is set up, so that too little RAM costs only speed."""

    def __init__(self, size_bytes: int) -> None:
        self._size_bytes = checked_int("a cache", size_bytes, FIRST_ENTRY, MAX_BYTES)
        self._empty = bytearray(FIRST_ENTRY)
        self.buffer = bytearray(size_bytes)

    def give_way(self) -> None:
        self.buffer = self._empty

    def come_back(self) -> None:
        """Take as much of its size as is free in one piece."""
        size = self._size_bytes
        while self.buffer is self._empty and size > 1024:
            try:
                self.buffer = bytearray(size & -4)
                list(map(bytearray, [1024] * _SPARE_PIECES))
            except MemoryError:
                self.give_way()
                size -= size >> 4


class CachingReader(PieceReader):
    """A piece's key is its offset among the pieces of all the game's assets."""

    def __init__(self, pieces: "Pieces", unit_bytes: int, most_units: int) -> None:
        super().__init__(pieces, unit_bytes, most_units)
        self.cache = pieces.cache
        self.first_key = checked_int("the first key", pieces.first_key, 0, 1 << 29)
        CachingReader.read = kernels.load("packed").read_cached

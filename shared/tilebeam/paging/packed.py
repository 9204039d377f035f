"""Reads pieces through the game's cache of packed ones."""

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.paging.reader import PieceReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.assets.pieces import Pieces


class CachingReader(PieceReader):
    """A piece's key is its offset among the pieces of all the game's assets."""

    def __init__(self, pieces: "Pieces", unit_bytes: int, most_units: int) -> None:
        super().__init__(pieces, unit_bytes, most_units)
        self.cache = pieces.cache
        self.first_key = checked_int("the first key", pieces.first_key, 0, 1 << 29)
        CachingReader.read = kernels.load("packed").read_cached

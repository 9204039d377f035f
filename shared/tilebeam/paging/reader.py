"""Reads pieces of differing sizes without allocating."""

from tilebeam.assets.container import damaged
from tilebeam.checks import checked_int
from tilebeam.linking import needs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from tilebeam.assets.pieces import Pieces

MAX_UNITS = 31
# By the size of a unit. A slice allocates, so each length of piece has its view of one buffer.
_views: "dict[int, list[memoryview]]" = {}


class PieceReader:
    """A piece is a whole number of units long. It is valid until any reader reads the next."""

    def __init__(self, pieces: "Pieces", unit_bytes: int, most_units: int) -> None:
        self.pieces = pieces
        self.unit_bytes = 16 * checked_int("a unit", unit_bytes >> 4, 1, pieces.size >> 4)
        self.views = _views.setdefault(self.unit_bytes, [])
        if checked_int("units", most_units, 1, MAX_UNITS) > len(self.views):
            self.views.clear()
            room = memoryview(bytearray(self.unit_bytes * most_units))
            self.views += [room[: self.unit_bytes * (units + 1)] for units in range(most_units)]

    def read_file(self, offset: int, units: int) -> memoryview:
        if not 0 < units <= len(self.views):
            self.refuse()
        view = self.views[units - 1]
        self.pieces.read_into(offset, view)
        return view

    read = read_file

    def refuse(self) -> "NoReturn":
        raise damaged(self.pieces.path, "a piece is malformed")


def make_reader(pieces: "Pieces", entry: "dict[str, Any]") -> PieceReader:
    if needs("a packed cache") and pieces.cache:
        from tilebeam.paging.packed import CachingReader

        return CachingReader(pieces, entry["unit_bytes"], entry["most_units"])
    return PieceReader(pieces, entry["unit_bytes"], entry["most_units"])

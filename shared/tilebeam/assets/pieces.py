"""The part of a built asset that stays in its file until it is needed."""

import gc
from binascii import crc32
from io import BytesIO

from tilebeam.assets.container import FAULTS, damaged
from tilebeam.assets.values import unpack_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The CRC-32 of any bytes that their own CRC-32 follows. Being under 2**30, it allocates nothing.
_RESIDUE = 0x2144DF1C


class Pieces:
    """Takes over `file`, which stands at the first piece. The collector closes it."""

    # Given by `Assets`, if the game keeps packed pieces in RAM.
    cache: "Any" = None
    first_key = 0

    def __init__(self, path: str, file: "Any", size: int) -> None:
        self.path = path
        self.size = size
        if not hasattr(gc, "mem_free"):
            # A PC has the room, and Windows would not let the next build replace an open file.
            with file:
                file = BytesIO(file.read())
        self._file = file
        self._start = file.tell()

    def read_into(self, offset: int, piece: "bytearray | memoryview") -> None:
        """Read and check the piece at `offset`, which is exactly as long as the buffer."""
        file = self._file
        file.seek(self._start + offset)
        if file.readinto(piece) != len(piece) or crc32(piece) != _RESIDUE:
            raise damaged(self.path, "the checksum of a piece is wrong")

    def value(self, offset: int) -> "Any":
        """What the piece at `offset` holds. A piece of one word, its size, comes first."""
        size = bytearray(8)
        self.read_into(offset, size)
        piece = bytearray(min(int.from_bytes(size[:4], "little"), self.size))
        self.read_into(offset + 8, piece)
        try:
            return unpack_value(piece[:-4])
        except FAULTS as error:
            raise damaged(self.path, error)

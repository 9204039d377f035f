"""Writes the file that `tilebeam.assets.container` describes and reads."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

from tilebeam.assets import values
from tilebeam.assets.container import HEADER, MAGIC, VERSION
from tilebeam.kernels.unpack import CHECKSUM_BYTES

_SMALL_LIMIT = 1 << 27  # so that a word is a small integer on a board


def pack_value(value: object) -> bytes:
    """As `tilebeam.assets.values` describes. Equal parts are stored once."""
    data = bytearray()
    offsets: dict[bytes, int] = {}

    def stored(kind: int, count: int, body: bytes) -> int:
        part = struct.pack("<I", count) + body
        if part not in offsets:
            offsets[part] = len(data)
            data.extend(part)
        return offsets[part] << 3 | kind

    def word(item: object) -> int:
        if item is None or isinstance(item, bool):
            return values.CONSTANTS.index(item) << 3 | values.CONSTANT
        if isinstance(item, int) and -_SMALL_LIMIT <= item < _SMALL_LIMIT:
            return item << 3 | values.SMALL
        if isinstance(item, dict):
            kind, words = values.DICT, [word(part) for pair in item.items() for part in pair]
        elif isinstance(item, list | tuple):
            kind, words = values.LIST, [word(part) for part in item]
        else:
            kinds = (str, values.TEXT), (int, values.INTEGER), (float, values.FLOAT)
            (kind,) = (kind for type_, kind in kinds if isinstance(item, type_))
            text = str(item).encode(errors="replace")
            return stored(kind, len(text), text)
        return stored(kind, len(words), struct.pack(f"<{len(words)}i", *words))

    outermost = word(value)
    return bytes(data) + struct.pack("<i", outermost)


def sealed(content: bytes, unit: int = 1) -> bytes:
    """A piece: the content, zeros up to a whole number of units, and the CRC."""
    content += bytes(-(len(content) + CHECKSUM_BYTES) % unit)
    return content + struct.pack("<I", zlib.crc32(content))


def unit_bytes_for(content_bytes: int, most_units: int) -> int:
    """The smallest unit with which a piece of this content is at most so many units long."""
    unit = 16
    while content_bytes + CHECKSUM_BYTES > unit * most_units:
        unit *= 2
    return unit


class PieceWriter:
    """Gathers what `tilebeam.assets.pieces` reads. Equal pieces are stored once."""

    def __init__(self) -> None:
        self.data = bytearray()
        self._offsets: dict[bytes, int] = {}

    def add(self, pieces: bytes) -> int:
        """Returns the offset."""
        if pieces not in self._offsets:
            self._offsets[pieces] = len(self.data)
            self.data += pieces
        return self._offsets[pieces]

    def add_value(self, value: object) -> int:
        piece = sealed(pack_value(value))
        return self.add(sealed(struct.pack("<I", len(piece))) + piece)


def pack_container(
    description: dict[str, Any], buffers: Sequence[bytes], pieces: bytes = b""
) -> bytes:
    data = pack_value(description)
    header = struct.pack(HEADER, MAGIC, VERSION, len(buffers), len(data))
    sizes = struct.pack(f"<{len(buffers) + 1}I", *map(len, buffers), len(pieces))
    body = b"".join([sizes, data, *buffers])
    return header + struct.pack("<I", zlib.crc32(body, zlib.crc32(header))) + body + pieces

"""The file that holds a built asset. All numbers are little-endian.

    magic "TLBM", version (2 bytes), count of buffers (2), bytes of description (4), CRC-32 (4)
    the size of each buffer (4 each)
    the description: a JSON object in UTF-8
    the buffers

The CRC covers every other byte of the file.
"""

import gc
import json
import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAGIC = b"TLBM"
VERSION = 1
SUFFIX = ".tba"
HEADER = "<4sHHI"  # and the CRC
_HEADER_BYTES = 16


def damaged(path: str, cause: object) -> ValueError:
    return ValueError("%s is damaged (%s). Build or deploy the game again." % (path, cause))


def read_container(path: str) -> "tuple[dict[str, Any], list[bytearray]]":
    """The description and the buffers. Nothing is allocated until the sizes match the file's."""
    with open(path, "rb") as file:
        file_bytes = file.seek(0, 2)
        file.seek(0)
        header = file.read(_HEADER_BYTES)
        if len(header) < _HEADER_BYTES:
            raise damaged(path, "it is cut off")
        magic, version, count, text_bytes, expected = struct.unpack(HEADER + "I", header)
        if magic != MAGIC:
            raise damaged(path, "it is not a built asset")
        if version > VERSION:
            raise ValueError(
                "%s has format %d, and this engine reads up to %d. Update Tilebeam, "
                "or build the game again." % (path, version, VERSION)
            )
        rest = file_bytes - _HEADER_BYTES - 4 * count - text_bytes
        crc = crc32(header[:-4])
        sizes: list[int] = []
        while len(sizes) < count and rest >= 0:
            word = file.read(4)
            crc = crc32(word, crc)
            sizes.append(int.from_bytes(word, "little"))
            rest -= sizes[-1]
        if rest:
            raise damaged(path, "it is cut off" if rest < 0 else "it is too long")
        buffers = _allocate(path, sizes)
        text = file.read(text_bytes)
        crc = crc32(text, crc)
        for buffer in buffers:
            file.readinto(buffer)
            crc = crc32(buffer, crc)
    if crc != expected:
        raise damaged(path, "its checksum is wrong")
    try:
        return json.loads(text), buffers
    except ValueError as error:
        raise damaged(path, error)


def _allocate(path: str, sizes: "list[int]") -> "list[bytearray]":
    """Largest first, after a collection, while the heap's free space is least broken up."""
    if hasattr(gc, "mem_free"):
        gc.collect()
    buffers: list[Any] = [None] * len(sizes)
    for number in sorted(range(len(sizes)), key=lambda number: -sizes[number]):
        try:
            buffers[number] = bytearray(sizes[number])
        except MemoryError:
            raise MemoryError(
                "no room for the %d bytes of %s. Let go of the old level and scene before loading."
                % (sum(sizes), path)
            )
    return buffers

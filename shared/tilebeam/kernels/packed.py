"""Keeps the pieces that were read lately, still packed, in one buffer for the whole game.

The buffer starts with the halfwords below. Then come the entries, each of which is a key (4 bytes),
where the next of its bucket starts (2), the tick of its last use (1), its size in words (1), and a
piece without its checksum and its last zeros. Zeros are an empty cache.
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.paging.packed import CachingReader

TAKEN_BYTES = 0  # by the entries
COUNT = 1
READS = 2  # in this tick, which lasts for as many reads as there are entries
TICK = 3
SWEPT_TICK = 4
BUCKETS = 6
BUCKET_COUNT = 64
FIRST_ENTRY = 2 * (BUCKETS + BUCKET_COUNT)
ENTRY_HEADER_BYTES = 8
MOST_WORDS = 255
MAX_BYTES = 0xFFFC
_STALE_TICKS = 8  # a picture takes about four
_ENTRY_HEADER = "<IHBB"


def _get(cache: bytearray, halfword: int) -> int:
    return cache[2 * halfword] | cache[2 * halfword + 1] << 8


def _put(cache: bytearray, halfword: int, value: int) -> None:
    struct.pack_into("<H", cache, 2 * halfword, value)


def _bucket(key: int) -> int:
    return BUCKETS + (key >> 4) % BUCKET_COUNT


def read_cached(reader: "CachingReader", offset: int, units: int) -> memoryview:
    """`PieceReader.read`. A piece that comes from the cache has zeros for its checksum."""
    cache, key = reader.cache.buffer, reader.first_key + offset
    _put(cache, READS, _get(cache, READS) + 1)
    if _get(cache, READS) > _get(cache, COUNT):
        _put(cache, READS, 0)
        _put(cache, TICK, _get(cache, TICK) + 1 & 255)
    at = _get(cache, _bucket(key))
    while at:
        found, following, _, words = struct.unpack_from(_ENTRY_HEADER, cache, at)
        if found == key:
            piece = reader.views[units - 1]
            cache[at + 6] = _get(cache, TICK)
            at += ENTRY_HEADER_BYTES
            piece[:] = (cache[at : at + 4 * words] + bytes(len(piece)))[: len(piece)]
            return piece
        at = following
    piece = reader.read_file(offset, units)
    words = len(bytes(piece[:-4]).rstrip(b"\0")) + 3 >> 2
    room_bytes = len(cache) - FIRST_ENTRY - ENTRY_HEADER_BYTES - 4 * words
    if words <= MOST_WORDS:
        if _get(cache, TAKEN_BYTES) > room_bytes and _get(cache, SWEPT_TICK) != _get(cache, TICK):
            _sweep(cache)
        if _get(cache, TAKEN_BYTES) <= room_bytes:
            _append(cache, key, _get(cache, TICK), piece[: 4 * words])
    return piece


def _append(cache: bytearray, key: int, tick: int, content: "bytearray | memoryview") -> None:
    at, size = FIRST_ENTRY + _get(cache, TAKEN_BYTES), ENTRY_HEADER_BYTES + len(content)
    following = _get(cache, _bucket(key))
    struct.pack_into(_ENTRY_HEADER, cache, at, key, following, tick, len(content) // 4)
    cache[at + ENTRY_HEADER_BYTES : at + size] = content
    _put(cache, _bucket(key), at)
    _put(cache, TAKEN_BYTES, _get(cache, TAKEN_BYTES) + size)
    _put(cache, COUNT, _get(cache, COUNT) + 1)


def _sweep(cache: bytearray) -> None:
    """Drop stale entries, up to an eighth of the room.

    Those in use all stay: in a cache that is too small, each would be dropped just before its use.
    """
    at, end, now = FIRST_ENTRY, FIRST_ENTRY + _get(cache, TAKEN_BYTES), _get(cache, TICK)
    for halfword in [TAKEN_BYTES, COUNT] + list(range(BUCKETS, BUCKETS + BUCKET_COUNT)):
        _put(cache, halfword, 0)
    _put(cache, SWEPT_TICK, now)
    while at < end:
        key, _, tick, words = struct.unpack_from(_ENTRY_HEADER, cache, at)
        freed_bytes = at - FIRST_ENTRY - _get(cache, TAKEN_BYTES)
        at += ENTRY_HEADER_BYTES + 4 * words
        if now - tick & 255 < _STALE_TICKS or freed_bytes >= len(cache) >> 3:
            _append(cache, key, tick, cache[at - 4 * words : at])

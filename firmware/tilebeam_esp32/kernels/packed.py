"""Keeps pieces as they are stored. `tilebeam.kernels.packed` is the definition."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # what viper calls it

    from tilebeam_host.checks.cpus.viper import ptr8, ptr16, ptr32

_TAKEN_BYTES = const(0)
_COUNT = const(1)
_READS = const(2)
_TICK = const(3)
_SWEPT_TICK = const(4)
_BUCKETS = const(6)
_BUCKET_COUNT = const(64)
_FIRST_ENTRY = const(140)
_ENTRY_HEADER_BYTES = const(8)
_MOST_WORDS = const(255)
_STALE_TICKS = const(8)
# In an entry: a halfword, and two bytes.
_FOLLOWING = const(2)
_USED = const(6)
_WORDS = const(7)


@micropython.viper
def read_cached(reader: object, offset: int, units: int) -> object:
    buffer = reader.cache.buffer
    cache = ptr16(buffer)
    key = int(reader.first_key) + offset
    size = units * int(reader.unit_bytes)
    cache[_READS] = cache[_READS] + 1
    if cache[_READS] > cache[_COUNT]:
        cache[_READS] = 0
        cache[_TICK] = cache[_TICK] + 1 & 255
    at = cache[_BUCKETS + (key >> 4 & _BUCKET_COUNT - 1)]
    while at:
        entry = ptr32(int(cache) + at)
        if not entry[0] - key:
            ptr8(entry)[_USED] = cache[_TICK]
            piece = reader.views[units - 1]
            target = ptr32(piece)
            end = int(target) + size
            words = ptr8(entry)[_WORDS]
            while int(target) < end:
                target[0] = entry[2] if words > 0 else 0
                words -= 1
                entry = ptr32(int(entry) + 4)
                target = ptr32(int(target) + 4)
            return piece
        at = ptr16(entry)[_FOLLOWING]
    piece = reader.read_file(offset, units)
    target = ptr32(piece)
    words = (size >> 2) - 1
    while words and not target[words - 1]:
        words -= 1
    size = int(len(buffer))
    room_bytes = size - _FIRST_ENTRY - _ENTRY_HEADER_BYTES - 4 * words
    if words <= _MOST_WORDS:
        if cache[_TAKEN_BYTES] > room_bytes and cache[_SWEPT_TICK] - cache[_TICK]:
            _sweep(buffer, size >> 3)
        if cache[_TAKEN_BYTES] <= room_bytes:
            at = _FIRST_ENTRY + cache[_TAKEN_BYTES]
            entry = ptr32(int(cache) + at)
            entry[0] = key
            key = _BUCKETS + (key >> 4 & _BUCKET_COUNT - 1)
            ptr16(entry)[_FOLLOWING] = cache[key]
            cache[key] = at
            ptr8(entry)[_USED] = cache[_TICK]
            ptr8(entry)[_WORDS] = words
            cache[_TAKEN_BYTES] = cache[_TAKEN_BYTES] + _ENTRY_HEADER_BYTES + 4 * words
            cache[_COUNT] = cache[_COUNT] + 1
            while words:
                words -= 1
                entry[words + 2] = target[words]
    return piece


@micropython.viper
def _sweep(cache: ptr16, wanted_bytes: int) -> object:
    for bucket in range(_BUCKETS, _BUCKETS + _BUCKET_COUNT):
        cache[bucket] = 0
    cache[_SWEPT_TICK] = cache[_TICK]
    source = target = ptr32(int(cache) + _FIRST_ENTRY)
    end = int(source) + cache[_TAKEN_BYTES]
    while end - int(source):
        following = int(source) + _ENTRY_HEADER_BYTES + 4 * ptr8(source)[_WORDS]
        idle = cache[_TICK] - ptr8(source)[_USED] & 255
        if idle >= _STALE_TICKS and int(source) - int(target) < wanted_bytes:
            cache[_COUNT] = cache[_COUNT] - 1
            source = ptr32(following)
            continue
        bucket = _BUCKETS + (source[0] >> 4 & _BUCKET_COUNT - 1)
        ptr16(source)[_FOLLOWING] = cache[bucket]
        cache[bucket] = int(target) - int(cache)
        while following - int(source):
            target[0] = source[0]
            source = ptr32(int(source) + 4)
            target = ptr32(int(target) + 4)
    cache[_TAKEN_BYTES] = int(target) - int(cache) - _FIRST_ENTRY

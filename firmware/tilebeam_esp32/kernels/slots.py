"""Fills a slot of a cache. `tilebeam.kernels.slots` is the definition."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # what viper calls it

    from tilebeam_host.checks.cpus.viper import ptr16, ptr32

_NO_SLOT = const(65535)
_TICKS = const(0x1FFFFFFF)
_TICK = const(0)
_RECENT_TICKS = const(1)
_ALLOWANCE = const(2)
_SLOT_COUNT = const(3)
_PART_WIDTH = const(4)
_PART_HEIGHT = const(5)
_FIRST_OFFSET = const(6)
_UNIT_BYTES = const(7)
_CROWDED_TICK = const(8)
_LOSSES = const(9)
_USED_AT = const(10)


@micropython.viper
def load_part(cache: object, part: int) -> int:
    words = ptr32(cache.words)
    used_at = ptr32(int(words) + 4 * _USED_AT)
    tick = words[_TICK]
    count = words[_SLOT_COUNT]
    slot = longest = 0
    while count:
        count -= 1
        idle = tick - used_at[count] & _TICKS
        if idle >= longest:
            longest = idle
            slot = count
    count = words[_SLOT_COUNT]
    if not longest or words[_ALLOWANCE] == 1:
        return _NO_SLOT
    if longest <= words[_RECENT_TICKS]:
        if words[_ALLOWANCE]:
            return _NO_SLOT
        words[_CROWDED_TICK] = tick
        slot = (tick + part & 0xFFFF) * 7919 % count
        while not used_at[slot] - tick:
            slot = slot + 1 if count - slot - 1 else 0
    if words[_ALLOWANCE]:
        words[_ALLOWANCE] = words[_ALLOWANCE] - 1
    slot_of = ptr16(cache.slot_of)
    if not slot_of[used_at[count + slot]] - slot:
        slot_of[used_at[count + slot]] = _NO_SLOT
        words[_LOSSES] = words[_LOSSES] + 1 & _TICKS
    starts = ptr16(cache.starts)
    units = starts[part + 1] - starts[part]
    piece = cache.reader.read(words[_FIRST_OFFSET] + starts[part] * words[_UNIT_BYTES], units)
    width = words[_PART_WIDTH]
    height = words[_PART_HEIGHT]
    at = slot * width * height
    if not cache.unpack(cache.pixels, piece, units * words[_UNIT_BYTES], at, width, width, height):
        cache.reader.refuse()
    used_at[count + slot] = part
    slot_of[part] = slot
    return slot

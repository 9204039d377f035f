"""Chooses the slot of a `FrameCache` that a part goes into, and fills it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.paging.cache import FrameCache

NO_SLOT = 0xFFFF
TICKS = 0x1FFFFFFF  # a cache's ticks wrap

# The words of a cache.
TICK = 0
RECENT_TICKS = 1  # about those of the last picture
ALLOWANCE = 2  # one more than the parts that may still be read ahead; 0 unless reading ahead
SLOT_COUNT = 3
PART_WIDTH = 4
PART_HEIGHT = 5
FIRST_OFFSET = 6
UNIT_BYTES = 7
CROWDED_TICK = 8  # when a picture last needed more than fits
LOSSES = 9  # counts the times that a look may have lost its slot
USED_AT = 10  # a tick for each slot, and after those the part that each holds


def load_part(cache: "FrameCache", part: int) -> int:
    """Read a part into a slot, which is returned; NO_SLOT if none may be given away."""
    words = cache.words
    tick, recent_ticks, allowance, count, width, height, offset, unit_bytes = words[:CROWDED_TICK]
    idle = [tick - used_at & TICKS for used_at in words[USED_AT : USED_AT + count]]
    slot = idle.index(max(idle))
    if not idle[slot] or allowance == 1 or allowance and idle[slot] <= recent_ticks:
        return NO_SLOT
    if idle[slot] <= recent_ticks:
        # The picture needs more than fits. Its oldest part is the one that it needs next.
        words[CROWDED_TICK] = tick
        slot = (tick + part & 0xFFFF) * 7919 % count
        while not idle[slot]:
            slot = (slot + 1) % count
    words[ALLOWANCE] = max(allowance - 1, 0)
    before = words[USED_AT + count + slot]
    if cache.slot_of[before] == slot:
        cache.slot_of[before] = NO_SLOT
        words[LOSSES] = words[LOSSES] + 1 & TICKS
    start, end = cache.starts[part], cache.starts[part + 1]
    piece = cache.reader.read(offset + start * unit_bytes, end - start)
    at = slot * width * height
    if not cache.unpack(cache.pixels, piece, len(piece), at, width, width, height):
        cache.reader.refuse()
    words[USED_AT + count + slot] = part
    cache.slot_of[part] = slot
    return slot

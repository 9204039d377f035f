"""Keeps MicroPython's heap in order from the start of any loading until the next picture.

Objects never move. So garbage is collected often meanwhile, or what lasts would lie scattered
among it, and a quarter of the heap be lost in holes.
"""

import gc

from tilebeam.linking import needs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

THRESHOLD_BYTES = 8192
CALL_ROOMS = 4
CALL_ROOM_WORDS = 30
_gc: "Any" = gc
# The buffers of a console, while another is made in its place.
spares: "list[bytearray]" = []


def begin_packing(call_room: "list[object]") -> None:
    """A call with over 11 words of locals borrows them from the first hole that is large enough.

    `call_room` keeps a few low holes from being filled, which keeps the search short.
    """
    if hasattr(gc, "threshold") and _gc.threshold() < 0:
        _gc.threshold(THRESHOLD_BYTES)
    if hasattr(gc, "mem_free") and not call_room:
        gc.collect()
        for _ in range(CALL_ROOMS):
            call_room.append((0,) * CALL_ROOM_WORDS)


def end_packing(call_room: "list[object]") -> None:
    # Borrowing counts towards the threshold though it leaves no garbage, so steps would stutter.
    if hasattr(gc, "threshold") and _gc.threshold() == THRESHOLD_BYTES:
        _gc.threshold(-1)
    call_room.clear()
    gc.collect()


def large_buffer(size: int) -> bytearray:
    """Zeros. A spare one is used again: if it were freed, small things would fill its place."""
    if needs("a second console"):
        for index in range(len(spares)):
            if len(spares[index]) == size:
                spare = spares.pop(index)
                for at in range(size):
                    spare[at] = 0
                return spare
    return bytearray(size)


def slots_buffer(count: int, slot_bytes: int) -> bytearray:
    """For a cache, which is right with any number: fewer, if no free piece is large enough."""
    while count > 1:
        try:
            return bytearray(count * slot_bytes)
        except MemoryError:
            count = count * 7 >> 3
    return bytearray(slot_bytes)

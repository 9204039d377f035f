"""Shapes unix MicroPython's heap like a board's, and measures what the game keeps in it."""

import gc
import io

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK_BYTES = 32
_RECOUNT_STEPS = 16
_GARBAGE_BYTES = 8192
_NAME_TABLE_ENTRIES = 2560
_heap: "Any" = gc


def _take(size: int) -> "Any":
    """A block of memory that `close` frees at once, whatever stale pointers say."""
    return io.BytesIO(size)  # type: ignore[arg-type]


def _largest_block() -> int:
    low, high = 0, _heap.mem_free() + 1
    while high - low > _BLOCK_BYTES:
        middle = (low + high) // 2
        try:
            _take(middle).close()
            low = middle
        except MemoryError:
            high = middle
    return low


def _prepay_names() -> None:
    """Open a table of names that no game fills.

    Each table is twice the last. The stand-ins' names would bring on the next one early, and
    charge a game 14 KB at a point where a board would not.
    """
    for number in range(_NAME_TABLE_ENTRIES * 2):
        before = micropython.mem_total()
        hasattr(gc, str(number))
        if micropython.mem_total() - before > _NAME_TABLE_ENTRIES * 8:
            return


class Heap:
    """Leaves `total_bytes` free, in two pieces of which the second has `piece_bytes`."""

    def __init__(self, total_bytes: int, piece_bytes: int) -> None:
        self._wall = None
        self._own_bytes = self._used_bytes = self._taken_bytes = self._age = 0
        if piece_bytes:
            # A board collects before it lets its heap grow, which keeps the far end in one piece.
            _heap.threshold(_GARBAGE_BYTES)
            _prepay_names()
            gc.collect()
            end_bytes = _largest_block()
            gc.collect()
            gap_bytes = _heap.mem_free() - end_bytes
            first_bytes = total_bytes - piece_bytes - gap_bytes
            first = _take(first_bytes)
            self._wall = _take(end_bytes - first_bytes - piece_bytes)
            first.close()
        gc.collect()
        self._own_bytes = _heap.mem_alloc()

    def used_bytes(self) -> int:
        """What is still reachable. Counting is slow, and without an allocation it cannot grow."""
        taken_bytes = micropython.mem_current()  # falls with explicit frees alone
        self._age += 1
        if taken_bytes != self._taken_bytes or self._age == _RECOUNT_STEPS:
            if _heap.threshold() == _GARBAGE_BYTES:  # unless the game has set its own
                _heap.threshold(-1)  # by the first step, a board's heap has done its growing
            gc.collect()
            self._used_bytes = max(0, _heap.mem_alloc() - self._own_bytes)
            self._taken_bytes = taken_bytes
            self._age = 0
        return self._used_bytes

    def release(self) -> None:
        """Make room to report a fault."""
        micropython.heap_lock()  # unlocking once too often would lock it for good
        while micropython.heap_unlock():
            pass
        if self._wall:
            self._wall.close()

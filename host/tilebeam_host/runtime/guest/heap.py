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


class Heap:
    """Leaves `total_bytes` free, in two pieces of which the second has `piece_bytes`."""

    def __init__(self, total_bytes: int, piece_bytes: int) -> None:
        self._wall = None
        self._own_bytes = self._used_bytes = self._taken_bytes = self._age = 0
        if piece_bytes:
            gc.collect()
            end_bytes = _largest_block()
            gc.collect()
            gap_bytes = _heap.mem_free() - end_bytes
            first_bytes = total_bytes - piece_bytes - gap_bytes
            first = _take(first_bytes)
            self._wall = _take(end_bytes - first_bytes - piece_bytes)
            first.close()
            # A board collects before it lets its heap grow, which keeps the far end in one piece.
            _heap.threshold(_GARBAGE_BYTES)
        gc.collect()
        self._own_bytes = _heap.mem_alloc()

    def used_bytes(self) -> int:
        """What is still reachable. Counting is slow, and without an allocation it cannot grow."""
        taken_bytes = micropython.mem_total()
        self._age += 1
        if taken_bytes != self._taken_bytes or self._age == _RECOUNT_STEPS:
            gc.collect()
            self._used_bytes = max(0, _heap.mem_alloc() - self._own_bytes)
            self._taken_bytes = taken_bytes
            self._age = 0
        return self._used_bytes

    def release(self) -> None:
        """Make room to report a fault."""
        if self._wall:
            self._wall.close()

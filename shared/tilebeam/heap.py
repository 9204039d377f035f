"""Keeps MicroPython's heap small and in good order."""

import gc
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK_BYTES = struct.calcsize("4l")
_heap: "Any" = gc
_usual_threshold: "int | None" = None  # set while it is lowered


def unload(*names: str) -> None:
    """Let go of those modules that are loaded: on a board their code takes RAM."""
    for name in names:
        module = sys.modules.pop(name, None)
        package, _, last = name.rpartition(".")
        if module and getattr(sys.modules.get(package), last, None) is module:
            delattr(sys.modules[package], last)


def collect_early() -> None:
    """In a nearly full heap, keep what lasts from lying among garbage, until `collect_as_usual`.

    Objects never move, so the holes would leave no room for the next buffer.
    """
    global _usual_threshold
    if hasattr(gc, "threshold") and _usual_threshold is None:
        gc.collect()
        if _heap.mem_free() < 48_000:
            _usual_threshold = _heap.threshold()
            _heap.threshold(1024)


def collect_as_usual() -> None:
    global _usual_threshold
    if _usual_threshold is not None:
        _heap.threshold(_usual_threshold)
        _usual_threshold = None


def skip_holes() -> None:
    """Make calls quick until the next collection, by filling the small holes with garbage.

    A call that needs over 11 words borrows them from the heap, whose search starts at the first
    free block. Passing the same holes in every such call can double the time of a frame.
    Nothing here, nor in a caller that then returns, may be such a call: it would leave a hole.
    """
    if hasattr(gc, "mem_free"):
        try:
            _fill_holes([None] * 256)
        except MemoryError:
            pass  # the heap is full or locked, and only speed is lost


def _fill_holes(room: "list[None]") -> None:
    """`room` holds 64 blocks, so a longer run lies beyond it. The search then restarts in it."""
    last = run = filled = 0
    while run <= 64 and filled < 4096:
        address = id((run,))  # one block
        run = run + 1 if 0 < address - last <= _BLOCK_BYTES else 0
        last = address
        filled += 1
    room.clear()

"""How much heap a game gets under MicroPython. docs/virtual-board.md gives the method."""

from dataclasses import dataclass
from pathlib import Path

from tilebeam_host.boards import Board

# About what a small game takes here beyond what it takes with 32-bit words: bench/word_size.py.
WORD_SIZE_ALLOWANCE_BYTES = 33_000
_DISPLAY_HEAP_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class HeapCap:
    total_bytes: int
    piece_bytes: int  # the second of two separate pieces, or 0 for a heap in one
    note: str  # what a MemoryError means


def board_cap(board: Board) -> HeapCap:
    return HeapCap(
        board.heap_bytes + WORD_SIZE_ALLOWANCE_BYTES,
        board.largest_buffer_bytes,
        f"The game ran out of memory, and a real {board.name} would come close: it has "
        f"{board.heap_bytes // 1000} KB of heap, and no one buffer can pass "
        f"{board.largest_buffer_bytes // 1000} KB. Make large buffers first, let go of one level "
        "before loading the next, or use smaller maps and pictures.",
    )


def display_cap(assets_dir: Path) -> HeapCap:
    assets_bytes = sum(path.stat().st_size for path in assets_dir.rglob("*"))
    total_bytes = _DISPLAY_HEAP_BYTES + 4 * assets_bytes
    return HeapCap(
        total_bytes,
        0,
        f"The game ran out of memory. It had {total_bytes >> 20} MB, more than any board has. "
        "Look for a list that grows at every step, or a very large buffer.",
    )

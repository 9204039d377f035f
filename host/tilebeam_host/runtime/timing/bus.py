"""How long a board waits for its screen's bus."""

from tilebeam_host.boards import Board
from tilebeam_host.runtime.timing.prices import INSTRUCTIONS_A_MS

# What the firmware's `SPI.write` takes besides the wire's own time.
_TRANSFER_INSTRUCTIONS = 5_600
_BYTE_INSTRUCTIONS = 2.1
_LAST_TRANSFER_MS = 0.3  # it goes on into the next step
_WS2812_HZ = 800_000


def wire_ms(board: Board, byte_count: int) -> float:
    display = board.data["display"]
    if display.get("i2c"):
        return byte_count * 9000 / int(display["i2c"]["freq"])
    return byte_count * 8000 / int(display["spi"]["baud"] if display.get("spi") else _WS2812_HZ)


def blocking_ms(board: Board, byte_count: int, transfers: int) -> float:
    """Spent inside the firmware's own calls, which return when all is sent."""
    instructions = transfers * _TRANSFER_INSTRUCTIONS + byte_count * _BYTE_INSTRUCTIONS
    return wire_ms(board, byte_count) + instructions / INSTRUCTIONS_A_MS


class Queue:
    """DMA's, in one step. The processor waits while it is full, and at the end for it to empty."""

    def __init__(self, held_ms: float) -> None:
        """`held_ms` is the wire's time for what its ring holds."""
        self._held_ms = held_ms
        self._waited_ms = self._sent_ms = 0.0

    def add(self, worked_ms: float, duration_ms: float) -> None:
        """A transfer, made after that much of the step's work."""
        now_ms = worked_ms + self._waited_ms
        self._sent_ms = max(self._sent_ms, now_ms) + duration_ms
        self._waited_ms += max(0, self._sent_ms - now_ms - self._held_ms)

    def drain(self, worked_ms: float) -> float:
        """Returns all that the step has waited."""
        left_ms = self._sent_ms - worked_ms - self._waited_ms
        self._waited_ms += max(0, left_ms - _LAST_TRANSFER_MS)
        return self._waited_ms

"""The board's own time."""

import time

from tilebeam.io.clock import TICKS_MASK, Clock


class BoardClock(Clock):
    """The masks change nothing on a board. On a PC, MicroPython's ticks wrap much later."""

    def ticks_us(self) -> int:
        return time.ticks_us() & TICKS_MASK  # type: ignore[operator]

    def ticks_ms(self) -> int:
        return time.ticks_ms() & TICKS_MASK  # type: ignore[operator]

    def sleep_us(self, duration_us: int) -> None:
        # Only sleep_ms lets the CPU rest; sleep_us spins.
        if duration_us >= 1000:
            time.sleep_ms(duration_us // 1000)
        if duration_us > 0:
            time.sleep_us(duration_us % 1000)

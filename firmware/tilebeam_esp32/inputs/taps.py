"""Turns events that have no release into held keys."""

from tilebeam.io.clock import ticks_diff
from tilebeam.io.keys import KEY_NAMES


class Taps:
    def __init__(self, hold_ms: int) -> None:
        self._hold_ms = hold_ms
        self._held = 0
        self._tapped_ms = [0] * len(KEY_NAMES)

    def update(self, tapped: int, now_ms: int) -> int:
        """The keys tapped now or within the last `hold_ms`."""
        if tapped | self._held:
            for bit in range(len(KEY_NAMES)):
                if tapped >> bit & 1:
                    self._tapped_ms[bit] = now_ms
                elif not 0 <= ticks_diff(now_ms, self._tapped_ms[bit]) < self._hold_ms:
                    self._held &= ~(1 << bit)
            self._held |= tapped
        return self._held

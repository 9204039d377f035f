"""Debouncing that adds no delay to a press."""

from micropython import const

from tilebeam.io.clock import ticks_diff
from tilebeam.io.keys import Input

_SETTLE_MS = const(10)


class Debounced(Input):
    """A key changes as soon as two samples agree, and then stays while its contact settles.

    The second sample is for glitches: a classic ESP32's pins 36 and 39 dip when the ADC is used.
    """

    def __init__(self) -> None:
        self._held = 0
        self._settling = 0
        self._changed_ms = 0

    def sample(self) -> int:
        """The keys whose contacts are closed at this instant."""
        raise NotImplementedError

    def read(self, now_ms: int) -> int:
        if self._settling and not 0 <= ticks_diff(now_ms, self._changed_ms) < _SETTLE_MS:
            self._settling = 0
        changed = (self.sample() ^ self._held) & ~self._settling
        if changed:
            changed &= self.sample() ^ self._held
            self._held ^= changed
            self._settling |= changed
            self._changed_ms = now_ms
        return self._held

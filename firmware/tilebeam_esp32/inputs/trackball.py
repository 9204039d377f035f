"""The T-Deck's trackball. Rolling gives pulses that a poll would miss, so they interrupt."""

from machine import Pin

from tilebeam.io.keys import Input
from tilebeam_esp32.inputs.taps import Taps
from tilebeam_esp32.pins import as_input


class Trackball(Input):
    """An arrow is held for `hold_ms` after each pulse, so steady rolling holds it."""

    def __init__(self, left: Pin, right: Pin, up: Pin, down: Pin, hold_ms: int = 100) -> None:
        self._pins = [left, right, up, down]  # in the order of the key bits
        self._taps = Taps(hold_ms)
        self._rolled = 0
        for pin in self._pins:
            as_input(pin, Pin.PULL_UP)
            pin.irq(handler=self._on_pulse, trigger=Pin.IRQ_FALLING)

    def _on_pulse(self, pin: Pin) -> None:
        # A pulse may still be queued when the trackball is closed.
        if pin in self._pins:
            self._rolled |= 1 << self._pins.index(pin)

    def read(self, now_ms: int) -> int:
        # MicroPython runs handlers only at a jump, so no pulse is lost between these lines.
        rolled = self._rolled
        self._rolled = 0
        return self._taps.update(rolled, now_ms)

    def close(self) -> None:
        for pin in self._pins:
            pin.irq(handler=None)
        self._pins = []

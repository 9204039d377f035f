"""The wire of WS2812 LEDs, and one such LED."""

from machine import Pin, bitstream
from micropython import const

from tilebeam.boards.facts import LED_ORDERS
from tilebeam.io.lights import Led
from tilebeam_esp32.clock import BoardClock
from tilebeam_esp32.pins import as_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.io.clock import Clock

# High and low for a 0, then for a 1.
_TIMING_NS = (400, 850, 800, 450)
# Newer parts show their data after 280 microseconds of quiet; sooner, they pass more along.
_LATCH_US = const(300)


class Wire:
    """`red`, `green` and `blue` are each channel's place among an LED's three bytes."""

    def __init__(self, pin: Pin, order: str, clock: "Clock | None") -> None:
        if order not in LED_ORDERS:
            raise ValueError("order must be one of %s, not %r" % (", ".join(LED_ORDERS), order))
        self.red, self.green, self.blue = (order.index(channel) for channel in "RGB")
        self._pin = pin
        self._clock = clock or BoardClock()
        as_output(pin, 0)
        self._clock.sleep_us(_LATCH_US)

    def send(self, data: bytearray) -> None:
        bitstream(self._pin, 0, _TIMING_NS, data)
        self._clock.sleep_us(_LATCH_US)


class WS2812Led(Led):
    def __init__(self, pin: Pin, order: str = "GRB", clock: "Clock | None" = None) -> None:
        super().__init__()
        self._wire = Wire(pin, order, clock)
        self._data = bytearray(3)
        # It keeps its colour through a reset of the board.
        self._wire.send(self._data)

    def apply(self, red: int, green: int, blue: int) -> None:
        wire = self._wire
        self._data[wire.red] = red
        self._data[wire.green] = green
        self._data[wire.blue] = blue
        wire.send(self._data)

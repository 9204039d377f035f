"""Drivers take bare pins, `Pin(n)`, and set them up through here."""

from machine import Pin

from tilebeam_esp32.chip import guard_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tilebeam.io.clock import Clock


def as_output(pin: Pin, level: int) -> None:
    """The level is set before the direction, so the line never pulses."""
    guard_pin(pin, "output")
    pin.init(Pin.OUT, value=level)


def as_input(pin: Pin, pull: "int | None" = None) -> None:
    guard_pin(pin, "input" if pull is None else "pulled")
    pin.init(Pin.IN, pull)


def output_line(pin: "Pin | None", level: int) -> "Callable[[int], object]":
    """Make `pin` an output and return its setter, which does nothing if there is no pin."""
    if pin is None:
        return lambda level: None
    as_output(pin, level)
    return pin.value


def pulse_reset(pin: Pin, clock: "Clock") -> None:
    as_output(pin, 0)
    clock.sleep_us(10_000)
    pin.value(1)

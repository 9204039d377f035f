"""A pin that is driven by PWM, and left switched off when it is released."""

from machine import PWM, Pin
from micropython import const

from tilebeam_esp32.pins import as_output

FULL = const(65535)

# Channels of one frequency share a timer, and MicroPython loses the timer that a channel leaves to
# join another's. So a changing frequency steps around those that channels were started with.
_taken_hz: "set[int]" = set()


class Dimmer:
    """With a `freq_hz` of 0 there is no PWM, and any duty above 0 is fully on."""

    def __init__(self, pin: Pin, freq_hz: int, active_low: bool = False) -> None:
        self._pin = pin
        self._off = 1 if active_low else 0
        self._closed = False
        as_output(pin, self._off)
        _taken_hz.add(freq_hz)
        # Given no duty, a PWM starts at half.
        self._pwm = PWM(pin, freq=freq_hz, duty_u16=FULL * self._off) if freq_hz else None

    def drive(self, duty: int) -> None:
        """From 0, off, to FULL."""
        if self._pwm:
            self._pwm.duty_u16(FULL - duty if self._off else duty)
        elif not self._closed:
            self._pin.value(1 - self._off if duty else self._off)

    def tune(self, freq_hz: int, duty: int) -> None:
        """In one call: a classic ESP32 holds a second one for a period, with interrupts off."""
        while freq_hz in _taken_hz:
            freq_hz += 1
        if self._pwm:
            self._pwm.init(freq=freq_hz, duty_u16=duty)

    def close(self) -> None:
        if self._pwm:
            self._pwm.deinit()
            self._pwm = None
        # Once only: by a second call the pin may belong to a new console.
        if not self._closed:
            self._pin.init(Pin.OUT, value=self._off)
            self._closed = True

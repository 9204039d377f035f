"""Ordinary LEDs, each colour on a PWM channel of its own."""

from micropython import const

from tilebeam.io.lights import Led
from tilebeam_esp32.outputs.pwm import Dimmer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_PWM_HZ = const(5000)
_BYTE_TO_DUTY = const(257)


class SingleLed(Led):
    def __init__(self, pin: "Pin", active_low: bool = False) -> None:
        super().__init__()
        self._dimmer = Dimmer(pin, _PWM_HZ, active_low)

    def apply(self, red: int, green: int, blue: int) -> None:
        self._dimmer.drive(max(red, green, blue) * _BYTE_TO_DUTY)

    def close(self) -> None:
        super().close()
        self._dimmer.close()


class RgbLed(Led):
    def __init__(self, red: "Pin", green: "Pin", blue: "Pin", active_low: bool = False) -> None:
        super().__init__()
        self._dimmers = [Dimmer(pin, _PWM_HZ, active_low) for pin in (red, green, blue)]

    def apply(self, red: int, green: int, blue: int) -> None:
        self._dimmers[0].drive(red * _BYTE_TO_DUTY)
        self._dimmers[1].drive(green * _BYTE_TO_DUTY)
        self._dimmers[2].drive(blue * _BYTE_TO_DUTY)

    def close(self) -> None:
        super().close()
        for dimmer in self._dimmers:
            dimmer.close()

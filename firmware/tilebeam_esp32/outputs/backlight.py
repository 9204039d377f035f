"""A panel's backlight, or the brightness of a screen that glows by itself."""

from tilebeam.io.lights import FULL_DUTY, Backlight, duty
from tilebeam_esp32.outputs.pwm import FULL, Dimmer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import Pin


class PinBacklight(Backlight):
    """A brightness of 100 is a duty of `max_percent`, for a panel that more would overheat."""

    def __init__(
        self, pin: "Pin", pwm_hz: int = 5000, active_low: bool = False, max_percent: int = 100
    ) -> None:
        super().__init__()
        if not (1 if pwm_hz else 100) <= max_percent <= 100:
            raise ValueError("max_percent must be from 1 to 100, and needs a pwm_hz")
        self._full = FULL * max_percent // 100
        self._dimmer = Dimmer(pin, pwm_hz, active_low)

    def apply(self, level: int) -> None:
        self._dimmer.drive(duty(level) * self._full // FULL_DUTY)

    def close(self) -> None:
        super().close()
        self._dimmer.close()


class ScreenBrightness(Backlight):
    """Give it the `dim` method of an SSD1306 or a LedMatrix."""

    def __init__(self, dim: "Callable[[int], None]") -> None:
        super().__init__()
        self._dim = dim
        dim(0)

    def apply(self, level: int) -> None:
        self._dim(level)

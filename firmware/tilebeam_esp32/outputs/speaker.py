"""Square waves on a PWM pin."""

from micropython import const

from tilebeam.io.speaker import Speaker
from tilebeam_esp32.outputs.pwm import Dimmer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_FIRST_HZ = const(25_000)  # no tone's
# Nobody hears less. Near 10 Hz most chips refuse, and near 3 Hz a classic ESP32's watchdog bites.
_LOWEST_HZ = const(20)
_LOUDEST_DUTY = const(32768)


class PwmSpeaker(Speaker):
    """`enable` is an amplifier's switch, high while the speaker is open."""

    def __init__(self, pin: "Pin", enable: "Pin | None" = None) -> None:
        super().__init__()
        self._wave = Dimmer(pin, _FIRST_HZ)
        # Switching it with each tone would click.
        self._amplifier = None if enable is None else Dimmer(enable, 0)
        if self._amplifier:
            self._amplifier.drive(1)

    def apply(self, freq_hz: int, volume: int) -> None:
        if freq_hz < _LOWEST_HZ:
            self._wave.drive(0)
        else:
            self._wave.tune(freq_hz, _LOUDEST_DUTY * volume // 100)

    def close(self) -> None:
        super().close()
        self._wave.close()
        if self._amplifier:
            self._amplifier.close()

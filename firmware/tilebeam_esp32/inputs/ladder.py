"""Several buttons on one ADC pin, told apart by resistors, as in the ODROID-GO's pad."""

from tilebeam_esp32.inputs.debounced import Debounced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from machine import ADC


class Ladder(Debounced):
    """Each rung is the lowest and the highest `read_u16()` of a button, and its keys."""

    def __init__(self, adc: "ADC", rungs: "Iterable[tuple[int, int, int]]") -> None:
        super().__init__()
        self._adc = adc
        self._rungs = list(rungs)

    def sample(self) -> int:
        level = self._adc.read_u16()
        held = 0
        for low, high, keys in self._rungs:
            if low <= level <= high:
                held |= keys
        return held

"""The Cardputer's keyboard: three lines select a row through a 74HC138, and seven read it."""

from machine import Pin

from tilebeam.boards.facts import CARDPUTER_LAYOUT
from tilebeam_esp32.inputs.debounced import Debounced
from tilebeam_esp32.inputs.keymap import find_keys
from tilebeam_esp32.pins import as_input, as_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilebeam_esp32.inputs.keymap import Labels


class CardputerKeyboard(Debounced):
    """Scans only the rows that hold one of `keys`."""

    def __init__(self, select: "Sequence[Pin]", inputs: "Sequence[Pin]", keys: "Labels") -> None:
        super().__init__()
        self._select = select
        self._inputs = inputs
        self._keys = find_keys(CARDPUTER_LAYOUT, keys)
        for pin in select:
            as_output(pin, 0)
        for pin in inputs:
            as_input(pin, Pin.PULL_UP)

    def sample(self) -> int:
        held = 0
        selected = -1
        for row, column, key in self._keys:
            if row != selected:
                selected = row
                for bit in range(3):
                    self._select[bit].value(row >> bit & 1)
            if not self._inputs[column].value():
                held |= key
        return held

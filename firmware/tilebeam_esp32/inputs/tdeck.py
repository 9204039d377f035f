"""The T-Deck's keyboard, which has a processor of its own that scans and debounces it."""

from micropython import const

from tilebeam.boards.facts import T_DECK_LAYOUT
from tilebeam.io.keys import Input
from tilebeam_esp32.inputs.keymap import find_keys
from tilebeam_esp32.inputs.taps import Taps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

    from tilebeam_esp32.inputs.keymap import Labels

_RAW_MODE = const(b"\x03")
_TYPING_MODE = const(b"\x04")
_ENTER = const(0x0D)
_FIRST_LETTER = const(0x61)
_TAP_MS = const(150)


class TDeckKeyboard(Input):
    """Asks for raw scans. Keyboard firmware from before June 2025 sends typed characters instead.

    Those are told apart by their first byte: as a scan, a letter would be the microphone key and
    the space bar held together, and enter would be q, sym and a.
    """

    def __init__(self, i2c: "I2C", keys: "Labels", address: int = 0x55) -> None:
        self._i2c = i2c
        self._address = address
        self._keys = find_keys(T_DECK_LAYOUT, keys)
        self._typed: dict[int, int] = {}
        for row, column, key in self._keys:
            label = T_DECK_LAYOUT[row].split()[column]
            if label == "enter" or len(label) == 1:
                code = _ENTER if label == "enter" else ord(label)
                self._typed[code] = self._typed.get(code, 0) | key
        self._taps = Taps(_TAP_MS)
        self._scan = bytearray(5)
        self._is_raw = False

    def read(self, now_ms: int) -> int:
        scan = self._scan
        try:
            if not self._is_raw:
                self._i2c.writeto(self._address, _RAW_MODE)
                self._is_raw = True
            self._i2c.readfrom_into(self._address, scan)
        except OSError:
            # It is still starting, or has restarted. That is no reason to end a game.
            self._is_raw = False
            return 0
        if scan[0] >= _FIRST_LETTER or scan[0] == _ENTER:
            return self._taps.update(self._typed.get(scan[0], 0), now_ms)
        held = self._taps.update(0, now_ms)
        for row, column, key in self._keys:
            # A scan has seven bits a byte. An eighth is padding after a typed character.
            if scan[row] < 128 and scan[row] >> column & 1:
                held |= key
        return held

    def close(self) -> None:
        if self._is_raw:
            self._is_raw = False
            self._i2c.writeto(self._address, _TYPING_MODE)

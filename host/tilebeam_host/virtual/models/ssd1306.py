"""The SSD1306, a 128x64 one-bit OLED, by I2C or SPI."""

import numpy as np

from tilebeam_host.mirror import Pixels, Rect
from tilebeam_host.virtual.models.glass import addressed
from tilebeam_host.virtual.models.part import BoardFault, Data, Wires
from tilebeam_host.virtual.models.port import SpiPins, SpiScreen

_COLUMNS, _PAGES = 128, 8
_ARGUMENT_BYTES = {0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2} | dict.fromkeys(
    (0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
)
# Commands whose lowest bit is a switch. C0 and C8 are one too, on bit 3.
_COLUMNS_REVERSED, _ALL_LIT, _INVERSE, _ON = 0xA0, 0xA4, 0xA6, 0xAE
_ACROSS, _DOWN, _IN_PAGE = range(3)


class Ssd1306(SpiScreen):
    """The glass is centred on the columns, and reads upright after A1 and C8."""

    def __init__(
        self, wires: Wires, pins: SpiPins, width: int, height: int, upright: int, inverted: bool
    ) -> None:
        super().__init__(wires, pins, "SSD1306")
        self._width, self._height = width, height
        self._upright = upright
        self._inverted = inverted
        self._memory = np.random.default_rng(1).integers(0, 256, (_PAGES, _COLUMNS), np.uint8)
        self._written = np.zeros((_PAGES, _COLUMNS), bool)
        self.reset()

    def reset(self) -> None:
        self._switches = dict.fromkeys((_COLUMNS_REVERSED, _ALL_LIT, _INVERSE, _ON), False)
        self._settings = {0x20: _IN_PAGE, 0x81: 0x7F, 0x8D: 0x10, 0xA8: 63, 0xD3: 0, 0xDA: 0x12}
        self._rows_reversed = False
        self._start_line = 0
        self._columns, self._pages = (0, _COLUMNS - 1), (0, _PAGES - 1)
        self._column = self._page = 0
        self._pending: list[int] = []

    def i2c_write(self, data: Data) -> bool:
        if self._reset_since_ns is not None:
            return False
        while data:
            # Bit 7 of a control byte says that another follows after one byte.
            end = 2 if data[0] & 0x80 else len(data)
            if data[0] & 0x40:
                self.data(data[1:end])
            else:
                for code in data[1:end]:
                    self.command(code)
            data = data[end:]
        return True

    def command(self, code: int) -> None:
        self._pending.append(code)
        code, *arguments = self._pending
        if len(arguments) < _ARGUMENT_BYTES.get(code, 0):
            return
        self._pending = []
        if code == 0x21:
            self._columns = (arguments[0] & 127, arguments[1] & 127)
            self._column = self._columns[0]
        elif code == 0x22:
            self._pages = (arguments[0] & 7, arguments[1] & 7)
            self._page = self._pages[0]
        elif arguments:
            self._settings[code] = arguments[0]
        elif code & ~1 in self._switches:
            self._switches[code & ~1] = bool(code & 1)
        elif code in (0xC0, 0xC8):
            self._rows_reversed = code == 0xC8
        elif 0x40 <= code < 0x80:
            self._start_line = code & 63
        elif code < 0x10:
            self._column = self._column & 0x70 | code
        elif code < 0x18:
            self._column = self._column & 15 | (code & 7) << 4
        elif code & ~7 == 0xB0:
            self._page = code & 7

    def data(self, data: Data) -> None:
        if self._pending:
            raise BoardFault(self.name, f"data came for the arguments of {self._pending[0]:02X}")
        mode = self._settings[0x20] & 3
        (left, right), (top, bottom) = self._columns, self._pages
        if mode == _IN_PAGE:
            left, right, top, bottom = 0, _COLUMNS - 1, self._page, self._page
        width, height = right + 1 - left, bottom + 1 - top
        if width < 1 or height < 1:
            raise BoardFault(self.name, "its window ends before it starts")
        x, y = self._column - left, self._page - top
        steps = np.arange(len(data) + 1)
        if mode == _DOWN:
            xs, ys = np.divmod((x * height + y + steps) % (width * height), height)
        else:
            ys, xs = np.divmod((y * width + x + steps) % (width * height), width)
        self._column, self._page = left + int(xs[-1]), top + int(ys[-1])
        # The column order applies as data is written, not to what the memory already holds.
        columns = left + xs[:-1]
        if not self._switches[_COLUMNS_REVERSED]:
            columns = _COLUMNS - 1 - columns
        self._memory[top + ys[:-1], columns] = np.frombuffer(data, np.uint8)
        self._written[top + ys[:-1], columns] = True

    def _on_glass(self, bits: Pixels) -> Pixels:
        """64 rows of the memory as the player sees them. Rows that nothing drives are 0."""
        driven = (self._settings[0xA8] & 63) + 1
        scan = np.arange(driven)[:: 1 if self._rows_reversed else -1]
        rows = np.zeros((64, _COLUMNS), np.uint8)
        rows[:driven] = bits[(scan + self._start_line + self._settings[0xD3]) % 64]
        # Only wide, low glass has its rows wired in sequence; the wrong order interleaves them.
        if bool(self._settings[0xDA] & 0x10) == (self._width > 2 * self._height):
            rows = np.concatenate([rows[::2], rows[1::2]])
        left = (_COLUMNS - self._width) // 2
        return addressed(rows[: self._height, left : left + self._width], self._upright)

    def picture(self) -> Pixels:
        bits = np.unpackbits(self._memory, axis=0, bitorder="little") | self._switches[_ALL_LIT]
        lit = self._on_glass(bits ^ self._switches[_INVERSE]) ^ self._inverted
        return np.repeat(lit[..., None] * np.uint8(255), 3, axis=2)

    def glow(self) -> float:
        pumping = self._settings[0x8D] & 4
        return (self._settings[0x81] + 1) / 256 if self._switches[_ON] and pumping else 0.0

    def take_written(self) -> list[Rect]:
        if not self._written.any():
            return []
        ys, xs = np.nonzero(self._on_glass(self._written.repeat(8, axis=0).astype(np.uint8)))
        self._written[:] = False
        if not len(ys):
            return []
        return [(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)]

"""The Appletini's Super Hi-Res screen: one page of 320x200 in 16 colours, scanned as it changes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilebeam.graphics.palette import Palette
from tilebeam_host.displays.appletini_colors import SLOTS, Reduction
from tilebeam_host.displays.base import SimulatedDisplay
from tilebeam_host.mirror import Pixels, Rect

WIDTH = 320
HEIGHT = 200
ROW_BYTES = WIDTH // 2
PIXEL_BYTES = ROW_BYTES * HEIGHT
PALETTE_BYTES = 2 * SLOTS
# After the pixels come a control byte a line (0: 320 mode, palette 0) and 56 bytes of padding.
_PALETTE_AT = PIXEL_BYTES + HEIGHT + 56
_MEMORY_BYTES = 32768

REFRESH_US = 1_000_000 / 60
# NTSC timing. A step begins with the lines that are blank.
_LINES = 262
_LINE_READ_US = (np.arange(HEIGHT) + _LINES - HEIGHT) * (REFRESH_US / _LINES)
# A step that writes for longer than a second shows only its first second.
_MOST_REFRESHES = 60

# libtini's published times: the whole screen at vtw33, and for each model a HUD value of 2 to 8
# characters, taken here as 5 cells of 24 bytes.
_FULL_SCREEN_US = 41_000
_HUD_US = {"vtw33": 800, "turbo-f122": 900}
_HUD_BYTES = 120
BYTE_US = (_FULL_SCREEN_US - _HUD_US["vtw33"]) / (PIXEL_BYTES - _HUD_BYTES)


@dataclass(frozen=True)
class _Write:
    """Rows of bytes that reached memory one after another, from `start_us` in the step."""

    start_us: float
    column: int
    y: int
    rows: Pixels


class Appletini(SimulatedDisplay):
    """A publication is the writes up to `end_frame`. It costs a set-up time and a time a byte."""

    pixel_format = "INDEX4"

    def __init__(self, model: str = "vtw33") -> None:
        super().__init__(WIDTH, HEIGHT)
        self.setup_us = _HUD_US[model] - _HUD_BYTES * BYTE_US
        self.memory: Pixels = np.zeros(_MEMORY_BYTES, np.uint8)
        self._page = self.memory[:PIXEL_BYTES].reshape(HEIGHT, ROW_BYTES)
        self._words = self.memory[_PALETTE_AT : _PALETTE_AT + PALETTE_BYTES].view("<u2")
        # The picture before it is reduced. Colours are chosen once a whole publication is known.
        self._indices: Pixels = np.zeros((HEIGHT, WIDTH), np.uint8)
        self._rgb: Pixels = np.zeros((256, 3), np.uint8)
        self._reduction = Reduction()
        self._pending: list[tuple[float, Rect]] = []  # x and width in bytes
        self._palette_pending = False
        self._page_before = self._page.copy()
        self._log: list[_Write] = []

    def set_palette(self, palette: Palette, changed: bytearray) -> bool:
        self._rgb = np.frombuffer(palette.rgb, np.uint8).reshape(256, 3).copy()
        changed[:] = bytes(len(changed))
        self._palette_pending = True
        self._charge(PALETTE_BYTES)
        return False

    def store(self, indices: Pixels, x: int, y: int) -> None:
        height, width = indices.shape
        self._indices[y : y + height, x : x + width] = indices
        self._queue(x // 2, y, (x + width + 1) // 2 - x // 2, height)

    def end_frame(self) -> None:
        if not self._pending and not self._palette_pending:
            return
        self._reduction.update(self._rgb, np.bincount(self._indices.ravel(), minlength=256))
        self._write_palette()
        slots = self._reduction.slot_of[self._indices]
        wanted = (slots[:, ::2] << 4 | slots[:, 1::2]).astype(np.uint8)
        self._write_pending(wanted)
        # Only a new choice of colours leaves bytes that no write has brought up to date.
        stale = wanted != self._page
        for y in np.flatnonzero(stale.any(axis=1)).tolist():
            first, last = np.flatnonzero(stale[y])[[0, -1]].tolist()
            self.written.append((2 * first, y, 2 * (last - first + 1), 1))
            self.transfers += 1
            self._queue(first, y, last - first + 1, 1)
        self._write_pending(wanted)

    def picture(self) -> Pixels:
        self.end_frame()
        return self._decode(self._page)

    def dump(self) -> bytes:
        """The 32,768 bytes of an Apple IIgs $C1 picture."""
        self.end_frame()
        return self.memory.tobytes()

    def refreshes(self, zoom: int) -> list[Pixels]:
        """What the 60 Hz scan showed while this step's writes were still under way."""
        self.end_frame()
        torn: list[Pixels] = []
        while self.busy_us and len(torn) < _MOST_REFRESHES:
            page = self._scan(len(torn) * REFRESH_US + _LINE_READ_US)
            if np.array_equal(page, self._page):
                break
            torn.append(self._decode(page).repeat(zoom, 0).repeat(zoom, 1))
        return torn

    def _charge(self, count: int, setup_us: float = 0.0) -> float:
        """Count bytes and their time. Returns when in the step the first of them is written."""
        if not self.busy_us:  # the step's first write
            self._page_before = self._page.copy()
            self._log.clear()
        start_us = self.busy_us + setup_us
        self.bytes_sent += count
        self.busy_us = start_us + count * BYTE_US
        return start_us

    def _queue(self, column: int, y: int, columns: int, height: int) -> None:
        start_us = self._charge(columns * height, 0.0 if self._pending else self.setup_us)
        self._pending.append((start_us, (column, y, columns, height)))

    def _write_pending(self, wanted: Pixels) -> None:
        for start_us, (column, y, columns, height) in self._pending:
            area = np.s_[y : y + height, column : column + columns]
            self._page[area] = wanted[area]
            self._log.append(_Write(start_us, column, y, wanted[area].copy()))
        self._pending.clear()

    def _write_palette(self) -> None:
        nibbles = self._rgb[self._reduction.leaders].astype(np.uint16) >> 4
        words = nibbles[:, 0] << 8 | nibbles[:, 1] << 4 | nibbles[:, 2]
        if not self._palette_pending and not np.array_equal(words, self._words):
            self._charge(PALETTE_BYTES)
        self._words[:] = words
        self._palette_pending = False

    def _scan(self, line_read_us: NDArray[np.float64]) -> Pixels:
        """The page as a scan sees it that reads each line at the given time."""
        page = self._page_before.copy()
        for write in self._log:
            height, columns = write.rows.shape
            order = np.arange(1, write.rows.size + 1).reshape(height, columns)
            done = write.start_us + order * BYTE_US <= line_read_us[write.y :][:height, None]
            area = page[write.y : write.y + height, write.column : write.column + columns]
            np.copyto(area, write.rows, where=done)
        return page

    def _decode(self, page: Pixels) -> Pixels:
        colors: Pixels = ((self._words[:, None] >> np.array([8, 4, 0]) & 15) * 16).astype(np.uint8)
        return colors.take(np.dstack((page >> 4, page & 15)).reshape(HEIGHT, WIDTH), axis=0)

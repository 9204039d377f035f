"""The LCDs of the TI-89, the TI-92+ and V200, and the TI-84, held as their own video memory."""

import numpy as np

from tilebeam.graphics.greys import Greys
from tilebeam.graphics.palette import BLUE, GREEN, RED, YELLOW, Palette
from tilebeam.kernels.mono import GREY_LEVELS
from tilebeam.planes.geometry import ROW_BYTES, SCREEN_BYTES
from tilebeam.planes.layer import FIRST_SHADE, GREYS, LCD_GREENS
from tilebeam_host.displays.base import SimulatedDisplay
from tilebeam_host.kernels import mono
from tilebeam_host.mirror import Pixels


def _rgb(colors: tuple[int, ...]) -> Pixels:
    return np.array([list(color.to_bytes(3, "big")) for color in colors], np.uint8)


_EXACT = _rgb(GREYS)
_CRYSTAL = _rgb(LCD_GREENS)
# Between pixels only the bare glass shows. It is mixed in, so that dark areas stay dark.
_GAPS = ((2 * _CRYSTAL.astype(int) + _rgb((0xD2DEC0,))) // 3).astype(np.uint8)


class _Lcd(SimulatedDisplay):
    """`memory` is indexed by plane, row and byte. A set bit is dark, and the high bit is left."""

    def __init__(self, width: int, height: int, shape: tuple[int, int, int], levels: int) -> None:
        super().__init__(width, height)
        self.memory: Pixels = np.zeros(shape, np.uint8)
        self._greys = Greys(levels)
        self._white = levels - 1
        self._table = bytearray(256)  # by palette index: from 0, black, to `_white`

    def set_palette(self, palette: Palette, changed: bytearray) -> bool:
        self._greys.update(palette.rgb, changed)
        table = bytearray(self._greys.table)
        if len(self.memory) > 1:
            # Coloured text takes a middle grey, which shows on white and on black.
            for index in RED, GREEN, BLUE, YELLOW:
                luma = np.dot(_rgb((palette[index],))[0], (0.3, 0.59, 0.11))
                table[index] = min(round(luma / 85), 2)
        # A plane's own shades stay what they are, whatever other colours the game has.
        for shade, colors in enumerate(zip(GREYS, LCD_GREENS, strict=True)):
            if palette[FIRST_SHADE + shade] in colors:
                table[FIRST_SHADE + shade] = round(self._white * (3 - shade) / 3)
        changed[:] = bytes(old != new for old, new in zip(self._table, table, strict=True))
        self._table = table
        return any(changed)

    def _put(self, bits: Pixels, x: int, y: int) -> None:
        """Store bits, indexed by plane, row and column."""
        _, height, width = bits.shape
        area = self.memory[:, y : y + height, x // 8 : (x + width + 7) // 8]
        merged = np.unpackbits(area, axis=2)
        merged[:, :, x % 8 : x % 8 + width] = bits
        area[:] = np.packbits(merged, axis=2)
        self.bytes_sent += area.size

    def _shades(self) -> Pixels:
        bits = np.unpackbits(self.memory[:, : self.height], axis=2, count=self.width)
        shades: Pixels = bits[0] + 2 * bits[-1]
        return shades

    def picture(self) -> Pixels:
        return _EXACT.take(self._shades(), axis=0)

    def dump(self) -> bytes:
        return self.memory.tobytes()

    def look(self, zoom: int) -> Pixels:
        cells = _CRYSTAL[:, None, None].repeat(zoom, 1).repeat(zoom, 2)
        if zoom > 2:
            cells[:, -1] = cells[:, :, -1] = _GAPS[:, None]
        rows = [cells[:, row].take(self._shades(), axis=0) for row in (0, -1)]
        shown = np.stack([rows[0]] * (zoom - 1) + [rows[1]], axis=1)
        return shown.reshape(self.height * zoom, self.width * zoom, 3)


class GreyLcd(_Lcd):
    """Four greys from a light plane and a dark one, each 128 rows of 30 bytes at either size."""

    pixel_format = "GREY2"

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, (2, SCREEN_BYTES // ROW_BYTES, ROW_BYTES), 4)

    def store(self, indices: Pixels, x: int, y: int) -> None:
        shades = 3 - np.frombuffer(self._table, np.uint8)[indices]
        self._put(np.stack([shades & 1, shades >> 1]), x, y)


class Ti84(_Lcd):
    """One plane of 64 rows of 12 bytes. Greys are dithered just as on a board's OLED."""

    pixel_format = "MONO1"

    def __init__(self) -> None:
        super().__init__(96, 64, (1, 64, 12), GREY_LEVELS)

    def store(self, indices: Pixels, x: int, y: int) -> None:
        height, width = indices.shape
        pages = bytearray(self.memory.size)
        pixels = bytearray(indices.tobytes())
        mono.pack(pages, self._table, pixels, 0, width, x, y, width, height, self.width)
        lit = np.unpackbits(np.reshape(pages, (-1, self.width)), axis=0, bitorder="little")
        self._put(1 - lit[None, y : y + height, x : x + width], x, y)

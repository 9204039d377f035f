"""The LCDs of the TI-89, the TI-92+ and V200, and the TI-84, held as their own video memory."""

import numpy as np

from tilebeam.graphics.greys import Greys
from tilebeam.graphics.palette import Palette
from tilebeam.kernels.mono import FIRST_INK, GREY_LEVELS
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
        self._table = np.zeros(256, np.uint8)
        # The picture as `Greys` codes it. A pixel's shade depends on its neighbours too.
        self._codes: Pixels = np.zeros((height, width), np.uint8)
        self._stale = False

    def _code(self, palette: Palette, changed: bytearray) -> Pixels:
        self._greys.update(palette.rgb, changed)
        return np.array(self._greys.table, np.uint8)

    def _planes(self) -> Pixels:
        """The bits that show `_codes`, indexed by plane, row and column."""
        raise NotImplementedError

    def set_palette(self, palette: Palette, changed: bytearray) -> bool:
        table = self._code(palette, changed)
        changed[:] = (table != self._table).tobytes()
        self._table = table
        return any(changed)

    def store(self, indices: Pixels, x: int, y: int) -> None:
        height, width = indices.shape
        self._codes[y : y + height, x : x + width] = self._table[indices]
        self._stale = True
        self.bytes_sent += len(self.memory) * height * ((x + width + 7) // 8 - x // 8)

    def end_frame(self) -> None:
        if self._stale:
            self.memory[:, : self.height, : self.width // 8] = np.packbits(self._planes(), axis=2)
            self._stale = False

    def _shades(self) -> Pixels:
        self.end_frame()
        bits = np.unpackbits(self.memory[:, : self.height], axis=2, count=self.width)
        shades: Pixels = bits[0] + 2 * bits[-1]
        return shades

    def picture(self) -> Pixels:
        return _EXACT.take(self._shades(), axis=0)

    def dump(self) -> bytes:
        self.end_frame()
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

    def _code(self, palette: Palette, changed: bytearray) -> Pixels:
        table = super()._code(palette, changed)
        # A plane's own shades stay what they are, whatever other colours the game has.
        for shade, colors in enumerate(zip(GREYS, LCD_GREENS, strict=True)):
            if palette[FIRST_SHADE + shade] in colors:
                table[FIRST_SHADE + shade] = table[FIRST_SHADE + shade] & 0xF8 | 3 - shade
        return table

    def _planes(self) -> Pixels:
        codes = self._codes
        near = mono.around(codes)
        # An ink would vanish in art of its own grey, so that art gives it a rim, two greys away.
        hides_ink = ((near >> 3 >= FIRST_INK) & (near > codes) & (near & 7 == codes & 7)).any(0)
        shades = 3 - (codes & 7 ^ hides_ink.astype(np.uint8) << 1)
        return np.stack([shades & 1, shades >> 1])


class Ti84(_Lcd):
    """One plane of 64 rows of 12 bytes. The picture is the one that a board's OLED shows."""

    pixel_format = "MONO1"

    def __init__(self) -> None:
        super().__init__(96, 64, (1, 64, 12), GREY_LEVELS)

    def _planes(self) -> Pixels:
        return (~mono.lit(self._codes))[None].astype(np.uint8)

"""A calculator's screen as a layer of a scene, on any display."""

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.graphics.changes import ChangeLog
from tilebeam.graphics.palette import Palette
from tilebeam.kernels import layout
from tilebeam.layers.layer import Layer
from tilebeam.planes import geometry
from tilebeam.planes.big import expect
from tilebeam.planes.screen import Screen
from tilebeam.record import Record
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilebeam.layers.layer import Parallax
    from tilebeam.record import Viewpoint

# From white to black.
GREYS = (0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000)
LCD_GREENS = (0xC4D2B0, 0x8FA085, 0x586A5C, 0x1E2A30)
# `build` keeps these four entries, just below the named colours, for a game that imports planes.
FIRST_SHADE = 245

MAX_ZOOM = 64


def shades(
    palette: Palette, colors: "Sequence[int]" = GREYS, first: int = FIRST_SHADE
) -> "list[int]":
    """Put 0xRRGGBB colours into the palette from `first` on, and return their indices."""
    expect("palette", palette, Palette)
    checked_int("first", first, 0, 256 - len(colors))
    for number, color in enumerate(colors):
        palette[first + number] = color
    return list(range(first, first + len(colors)))


class ScreenLayer(Layer):
    """Shows whatever is in `screen`, and sends only the parts that have changed.

    `colors` are palette indices from white to black, or None for a shade that is not drawn: four,
    or two for a black and white screen, which uses the first and the last.
    """

    def __init__(
        self,
        screen: Screen,
        colors: "Sequence[int | None]",
        zoom: int = 1,
        x: int = 0,
        y: int = 0,
        parallax: "Parallax" = 0,
    ) -> None:
        expect("screen", screen, Screen)
        record = Record(kernels.load("planes").plane_show, 0)
        record.log = ChangeLog()
        # A copy of the screen as it was last placed, against which its changes are found.
        record.planes = bytearray(screen._planes * geometry.SCREEN_BYTES)
        record.patterns = bytearray(1024)
        record.words[geometry.SHOW_WIDTH] = screen.width
        record.words[geometry.SHOW_HEIGHT] = screen.height
        record.words[geometry.SHOW_DARK] = geometry.SCREEN_BYTES if screen.grey else 0
        super().__init__(record, x, y, parallax)
        self._screen = screen
        self._columns = bytearray(2 * geometry.SCREEN_BYTES // (8 * geometry.ROW_BYTES))
        self._find_changes = kernels.load("planes").plane_changes
        self.zoom = checked_int("zoom", zoom, 1, MAX_ZOOM)
        self.colors = colors

    @property
    def screen(self) -> Screen:
        return self._screen

    @property
    def colors(self) -> "Sequence[int | None]":
        return self._colors

    @colors.setter
    def colors(self, colors: "Sequence[int | None]") -> None:
        if len(colors) != 4 and (self._screen.grey or len(colors) != 2):
            raise ValueError(
                "colors must be 4 palette indices, or 2 for black and white, not %d" % len(colors)
            )
        greys = colors if self._screen.grey else (colors[0], colors[0], colors[-1], colors[-1])
        indices = [
            0 if each is None else checked_int("each of colors", each, 0, 255) for each in greys
        ]
        for at in range(1024):
            nibbles = at >> 2 << (at & 3)
            self._record.patterns[at] = indices[nibbles >> 3 & 1 | nibbles >> 6 & 2]
        self._record.words[geometry.SHOW_CLEAR] = sum(1 << n for n in range(4) if greys[n] is None)
        self._colors = tuple(colors)
        self._record.restamp()

    def fit(self, width: int, height: int) -> "ScreenLayer":
        """Take the largest zoom that fits this area, and the middle of it. Returns the layer."""
        screen = self._screen
        self.zoom = max(1, min(width // screen.width, height // screen.height, MAX_ZOOM))
        self.x = (width - self.zoom * screen.width) // 2
        self.y = (height - self.zoom * screen.height) // 2
        return self

    def _measure(self, x: int, y: int, viewpoint: "Viewpoint") -> None:
        screen = self._screen
        screen.check()
        words = self._record.words
        zoom = checked_int("zoom", self.zoom, 1, MAX_ZOOM)
        if zoom != words[geometry.SHOW_ZOOM]:
            words[geometry.SHOW_ZOOM] = words[layout.EDIT_WIDTH] = words[layout.EDIT_HEIGHT] = zoom
            words[layout.WIDTH] = zoom * screen._width
            words[layout.HEIGHT] = zoom * screen._height
            self._record.restamp()
        if screen._data != self._record.planes:
            self._log_changes()

    def _log_changes(self) -> None:
        screen = self._screen
        columns = self._columns
        self._find_changes(columns, screen._data, self._record.planes, screen._planes)
        for band in range((screen._height + 7) >> 3):
            left = 16 * columns[2 * band]
            width = min(16 * columns[2 * band + 1], screen._width) - left
            if width > 0:
                self._record.log.note(left, 8 * band, width, min(8, screen._height - 8 * band))
        self._record.words[layout.LOG_COUNT] = self._record.log.count
        self._record.planes[WHOLE] = screen._data

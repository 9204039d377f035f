"""Palette effects. They recolour the screen with no drawing, and allocate nothing."""

from tilebeam.checks import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilebeam.console import Console
    from tilebeam.graphics.palette import Palette

_FULL = 256  # a fader's level when only its colour shows
_LONGEST_MS = 3_600_000


def _check_range(first: int, last: int) -> None:
    whole("last", last, whole("first", first, 0, 255), 255)


def _check_colors(colors: "Sequence[int]", first: int, largest: int) -> None:
    whole("the number of colours", len(colors), 0, 256 - whole("first", first, 0, 255))
    for i in range(len(colors)):
        whole("a colour", colors[i], 0, largest)


def set_colors(palette: "Palette", colors: "Sequence[int]", first: int = 0) -> None:
    """Set the entries from `first` to `colors`, each 0xRRGGBB."""
    _check_colors(colors, first, 0xFFFFFF)
    for i in range(len(colors)):
        palette[first + i] = colors[i]


def set_words(palette: "Palette", words: "Sequence[int]", first: int = 0) -> None:
    """Set the entries from `first` to Super Hi-Res words, 0x0RGB. A nibble shows as 16 times it."""
    _check_colors(words, first, 0xFFF)
    for i in range(len(words)):
        word = words[i]
        palette[first + i] = (word & 0xF00) << 12 | (word & 0xF0) << 8 | (word & 0xF) << 4


def cycle(palette: "Palette", first: int, last: int, steps: int = 1) -> None:
    """Move the colours of `first` to `last` up by `steps` entries; they wrap round."""
    _check_range(first, last)
    split = last - whole("steps", steps, -0xFFFFFF, 0xFFFFFF) % (last - first + 1)
    # Three reversals rotate in place.
    _reverse(palette, first, split)
    _reverse(palette, split + 1, last)
    _reverse(palette, first, last)


def _reverse(palette: "Palette", low: int, high: int) -> None:
    while low < high:
        color = palette[low]
        palette[low] = palette[high]
        palette[high] = color
        low += 1
        high -= 1


def gradient(palette: "Palette", first: int, last: int, start: int, end: int) -> None:
    """Fill `first` to `last` with even steps from the colour `start` to `end`, both included."""
    _check_range(first, last)
    whole("start", start, 0, 0xFFFFFF)
    whole("end", end, 0, 0xFFFFFF)
    span = last - first or 1
    for i in range(last - first + 1):
        palette[first + i] = _mix(start, end, i, span)


def _mix(start: int, end: int, part: int, span: int) -> int:
    rest = span - part
    red = ((start >> 16) * rest + (end >> 16) * part) // span
    green = ((start >> 8 & 255) * rest + (end >> 8 & 255) * part) // span
    return red << 16 | green << 8 | ((start & 255) * rest + (end & 255) * part) // span


def rgb332(palette: "Palette") -> None:
    """Make every index its own colour, as the bits RRRGGGBB. This replaces the named colours."""
    for i in range(256):
        # Times 73, halved, repeats three bits through eight.
        palette[i] = (i >> 5) * 73 >> 1 << 16 | (i >> 2 & 7) * 73 >> 1 << 8 | (i & 3) * 85


def nearest(palette: "Palette", color: int, first: int = 0, last: int = 255) -> int:
    """The entry of `first` to `last` closest to `color`, 0xRRGGBB. The lowest wins a tie."""
    _check_range(first, last)
    whole("color", color, 0, 0xFFFFFF)
    rgb = palette.rgb
    best = first
    least = 3 << 16
    for i in range(first, last + 1):
        red = rgb[3 * i] - (color >> 16)
        green = rgb[3 * i + 1] - (color >> 8 & 255)
        blue = rgb[3 * i + 2] - (color & 255)
        distance = red * red + green * green + blue * blue
        if distance < least:
            best = i
            least = distance
    return best


class Fader:
    """Fades or flashes the entries `first` to `last`, a little each step, until `close`.

    An entry that the game sets meanwhile is faded too, and comes back as the game set it.
    """

    def __init__(self, console: "Console", first: int = 0, last: int = 255) -> None:
        _check_range(first, last)
        self._console = console
        self._first = first
        self._own = [0] * (last - first + 1)  # the game's colours
        self._shown = [-1] * (last - first + 1)  # what the fader last put in their place
        self._color = 0
        self._level = 0
        self._from_level = 0
        self._to_level = 0
        self._steps = 0
        self._duration_ms = 0
        self._service = self._step
        console.services.append(self._service)

    @property
    def busy(self) -> bool:
        """Is a fade or a flash under way?"""
        return self._level != self._to_level

    def fade_out(self, duration_ms: int, color: int = 0x000000) -> None:
        """Move to `color`, and stay there."""
        self._start(self._level, _FULL, duration_ms, color)

    def fade_in(self, duration_ms: int) -> None:
        """Come back to the game's colours; from all black, if nothing is faded."""
        self._start(self._level or _FULL, 0, duration_ms, self._color if self._level else 0)

    def flash(self, duration_ms: int, color: int = 0xFFFFFF) -> None:
        """Show `color` at once, and come back."""
        self._start(_FULL, 0, duration_ms, color)

    def close(self) -> None:
        """Put the game's colours back, and stop."""
        self._start(0, 0, 0, 0)
        if self._service in self._console.services:
            self._console.services.remove(self._service)

    def _start(self, from_level: int, to_level: int, duration_ms: int, color: int) -> None:
        whole("color", color, 0, 0xFFFFFF)
        self._duration_ms = whole("duration_ms", duration_ms, 0, _LONGEST_MS)
        self._color = color
        self._from_level = from_level
        self._to_level = to_level
        self._steps = 0
        self._apply(from_level if duration_ms else to_level)

    def _step(self) -> None:
        if self.busy:
            self._steps += 1
            elapsed_ms = min(self._steps * 1000 // self._console.fps, self._duration_ms)
            moved = (self._to_level - self._from_level) * elapsed_ms // self._duration_ms
            self._apply(self._from_level + moved)
        elif self._level:
            self._apply(self._level)

    def _apply(self, level: int) -> None:
        palette = self._console.palette
        own = self._own
        shown = self._shown
        for i in range(len(own)):
            color = palette[self._first + i]
            if color != shown[i] or not self._level:
                own[i] = color
            shown[i] = _mix(own[i], self._color, level, _FULL)
            if shown[i] != color:
                palette[self._first + i] = shown[i]
        self._level = level

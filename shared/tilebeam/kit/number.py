"""A number on the screen that changes without making a string."""

from tilebeam.angles import rounded
from tilebeam.checks import checked_int
from tilebeam.layers.text import Text
from tilebeam.linking import mentions, rare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Number(Text):
    """A label, `value` in `digits` digits and `decimals` more after a point, then a suffix.

    A value that the digits cannot show appears as the nearest that they can: a negative one as 0,
    unless it is `signed`. Other options are those of `Text`.
    """

    # A plain number has none of these of its own, which saves a board their RAM.
    _decimals = 0
    _is_plain = True

    @rare
    def __init__(
        self,
        label: str = "",
        digits: int = 5,
        value: float = 0,
        *,
        signed: bool = False,
        decimals: int = 0,
        pad: str = "0",
        suffix: str = "",
        **options: "Any",
    ) -> None:
        self._places = checked_int("digits", digits, 1, 9)
        self._largest: int = 10 ** (digits + checked_int("decimals", decimals, 0, 9 - digits)) - 1
        if pad not in ("0", " ", ""):
            raise ValueError('pad must be "0", " " or "", not %r' % (pad,))
        room = "0" * (digits + (1 if signed else 0) + (decimals and decimals + 1))
        super().__init__(label + room + suffix, **options)
        self._value: float = 0
        if mentions("signed decimals suffix pad") and (signed or decimals or suffix or pad != "0"):
            self._is_plain = False
            self._decimals = decimals
            self._signed = signed
            self._pad = pad
            end = self._count - len(suffix.replace("\r", ""))
            self._start = end - len(room)
            self._suffix = self._record.glyphs[end : self._count]
            self._marks = [self.font.glyph(mark) for mark in "-. "]
            self._units = 1
            self.set_units(0)
        self.value = value

    @property
    def value(self) -> float:
        if self._decimals and self._value is None:
            return self._units / 10**self._decimals
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        if value != self._value:
            if self._decimals:
                self.set_units(rounded("value", value * 10**self._decimals))
            else:
                self.set_units(int(value))
            self._value = value

    def set_units(self, units: int) -> None:
        """Set the value as a whole number of its last place, so 215 for 21.5. No float is made."""
        largest = self._largest
        if self._is_plain:
            self.set_digits(0 if units < 0 else units if units < largest else largest, self._places)
        elif mentions("_suffix") and units != self._units:
            if not isinstance(units, int):
                checked_int("units", units, -largest, largest)
            self._spell(min(abs(units), largest) if self._signed or units > 0 else 0, units < 0)
            self._units = units
        self._value = None if self._decimals else units  # type: ignore[assignment]

    def _spell(self, size: int, is_negative: bool) -> None:
        glyphs = self._record.glyphs
        minus, point, space = self._marks
        whole = size // 10**self._decimals
        places = self._places
        if self._pad != "0":
            while places > 1 and whole < 10 ** (places - 1):
                places -= 1
        has_minus = is_negative and self._signed
        at = self._start
        if self._pad == " ":
            for _ in range(self._places - places + (1 if self._signed and not has_minus else 0)):
                glyphs[at] = space
                at += 1
        if has_minus or (self._signed and self._pad == "0"):
            glyphs[at] = minus if has_minus else space
            at += 1
        self._put_digits(self._record, whole, at, places)
        at += places
        if self._decimals:
            glyphs[at] = point
            self._put_digits(self._record, size, at + 1, self._decimals)
            at += 1 + self._decimals
        for glyph in self._suffix:
            glyphs[at] = glyph
            at += 1
        self._take_glyphs(at, None)

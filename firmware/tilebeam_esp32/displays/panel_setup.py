"""What a colour panel needs only at start-up: its geometry, and the commands that wake it."""

from micropython import const

from tilebeam.boards.facts import PANEL_MEMORY
from tilebeam.checks import checked_int
from tilebeam.io.display import NO_SCROLL, SCROLL_X, SCROLL_Y
from tilebeam_esp32.pins import pulse_reset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from machine import Pin

    from tilebeam.io.clock import Clock

_SWRESET = const(b"\x01")
_SLPOUT = const(b"\x11")
_NORON = const(b"\x13")
_INVOFF = const(b"\x20")
_INVON = const(b"\x21")
_VSCRDEF = const(b"\x33")
_MADCTL = const(b"\x36")
_COLMOD_16_BIT = const(b"\x3a\x55")
_DISPLAY_FUNCTION = const(0xB6)

_MY = const(0x80)
_MX = const(0x40)
_MV = const(0x20)
_BGR = const(0x08)
_ROTATIONS = const(b"\x00\x60\xc0\xa0")

_WAKE_US = const(120_000)

# Power and gamma: each word is a command and its arguments.
# The ST7789 is right as it comes out of reset. Its C0 in particular must stay: it alters MADCTL.
_SETTINGS = {
    "st7789": "",
    "ili9341": "CF00C130 ED64031281 E8850078 CB392C003402 F720 EA0000 C023 C110 C53E28 C786 "
    "B10018 B6088227 F200 2601 "
    "E00F312B0C0E084EF1370710030E0900 E1000E1403110731C148080F0C31360F",
    # C8 unlocks the rest.
    "ili9342c": "C8FF9342 C01212 C103 C5F2 B0E0 F6010000 B608821D04 "
    "E0000C1104110837894C060C0A2E340F E1000B11051309336748070E0B2E330F",
    # F0 unlocks the rest.
    "st7796": "F0C3 F096 B401 B680023B E8408A00002919A533 C106 C2A7 C518 "
    "E0F0090B0604152F54423C1714181B E1E0090B0604032B43423B1614171B",
    # FE and EF unlock the rest. The datasheet explains few of them, but the glass needs them all.
    "gc9a01": "FE EF EB14 8440 85FF 86FF 87FF 880A 8921 8A00 8B80 8C01 8D01 8EFF 8FFF B60000 "
    "9008080808 BD06 BC00 FF600104 C313 C413 C922 BE11 E1100E DF210C02 F045090808262A "
    "F143707236376F F245090808262A F343707236376F ED1B0B AE77 CD63 700707040E0F09070803 E834 "
    "62180D71ED7070180F71EF7070 63181171F17070181371F37070 642829F101F10007 "
    "663C00CD67454510000000 67003C0000000154103298 7410858000004E00 983E07",
    "st7735": "B1012C2D B2012C2D B3012C2D012C2D B407 C0A20284 C1C5 C20A00 C38A2A C48AEE C50E",
}


def _settings(controller: str, own: "Sequence[str]") -> "list[bytes]":
    """The controller's settings, with a board's `own` in place of those with the same command."""
    extra = [bytes.fromhex(text) for text in own]
    replaced = {command[0]: command for command in extra}
    usual = [bytes.fromhex(text) for text in _SETTINGS[controller].split()]
    known = [command[0] for command in usual]
    settings = [replaced.get(command[0], command) for command in usual]
    settings += [command for command in extra if command[0] not in known]
    return settings + [b"\xf0\x3c", b"\xf0\x69"] if controller == "st7796" else settings


class PanelSetup:
    """The glass is `width` x `height` at `column`, `line` of the memory, before rotation."""

    def __init__(
        self,
        controller: str,
        *,
        width: int,
        height: int,
        column: int = 0,
        line: int = 0,
        memory_width: "int | None" = None,
        memory_height: "int | None" = None,
        rotation: int = 0,
        mirror: bool = False,
        order: str = "RGB",
        invert: bool = False,
        round: bool = False,
        hardware_scroll: bool = True,
        commands: "Sequence[str]" = (),
    ) -> None:
        if controller not in PANEL_MEMORY:
            raise ValueError("controller must be one of " + ", ".join(sorted(PANEL_MEMORY)))
        if order not in ("RGB", "BGR"):
            raise ValueError("order must be 'RGB' or 'BGR', not %r" % order)
        most_columns, most_lines = PANEL_MEMORY[controller]
        columns = checked_int("memory_width", memory_width or most_columns, 1, most_columns)
        lines = checked_int("memory_height", memory_height or most_lines, 1, most_lines)
        checked_int("column", column, 0, columns - checked_int("width", width, 1, columns))
        checked_int("line", line, 0, lines - checked_int("height", height, 1, lines))
        self._controller = controller
        self._tuning = _settings(controller, commands)
        self._invert = invert
        self.inset = (width * 147 + 999) // 1000 if round else 0  # to the largest square inside

        madctl = _ROTATIONS[checked_int("rotation", rotation, 0, 3)] | (
            _BGR if order == "BGR" else 0
        )
        if mirror:
            madctl ^= _MX
        first_column = columns - width - column if madctl & _MX else column
        first_line = lines - height - line if madctl & _MY else line
        # Most can be told to drive their columns backwards. That mirrors the whole memory.
        for command in () if controller in ("st7789", "st7735") else self._tuning:
            if command[0] == _DISPLAY_FUNCTION and len(command) > 2 and command[2] & 0x20:
                madctl ^= _MX
        self._madctl = madctl
        self.size = (height, width) if madctl & _MV else (width, height)
        self.origin = (first_line, first_column) if madctl & _MV else (first_column, first_line)

        self.scroll_axis = NO_SCROLL
        # The ST7735's scroll areas are known for its full memory alone.
        if hardware_scroll and lines == most_lines:
            self.scroll_axis = SCROLL_X if madctl & _MV else SCROLL_Y
        self.scrolls_backwards = bool(madctl & _MY)
        # Lines that the glass does not show go into the fixed areas.
        self.scroll_areas = (line, height, lines - line - height)

    def wake_panel(
        self, send: "Callable[[bytes], None]", reset: "Pin | None", clock: "Clock"
    ) -> None:
        """Reset the controller and make it ready for pixels, with its display still off."""
        if reset is None:
            send(_SWRESET)
        else:
            pulse_reset(reset, clock)
        clock.sleep_us(_WAKE_US)
        asleep, awake = ([], self._tuning) if self._controller == "st7735" else (self._tuning, [])
        for command in asleep + [_SLPOUT]:
            send(command)
        clock.sleep_us(_WAKE_US)
        for command in awake + [_COLMOD_16_BIT, _MADCTL + bytes((self._madctl,))]:
            send(command)
        send(_INVON if self._invert else _INVOFF)
        send(_NORON)
        if self.scroll_axis:
            send(_VSCRDEF + b"".join(lines.to_bytes(2, "big") for lines in self.scroll_areas))

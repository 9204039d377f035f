"""The ST7789, ILI9341, ILI9342C, ST7735, ST7796 and GC9A01, which share one command set."""

import struct
from array import array

from micropython import const

from tilebeam import kernels
from tilebeam.io.display import BAND_LINES, SCROLL_X, Display
from tilebeam.kernels.panel_layout import (
    COLUMNS,
    FIRST_LINE,
    HEIGHT,
    IS_SELECTED,
    LEFT,
    MOST_PIXELS,
    NEEDS_BOTH_SPANS,
    NEXT_LINE,
    PIVOT,
    SCALE,
    SHIFT_X,
    SHIFT_Y,
    TOP,
    UNKNOWN,
    WIDTH,
    WORDS,
)
from tilebeam.linking import needs
from tilebeam.packing import large_buffer
from tilebeam_esp32.clock import BoardClock
from tilebeam_esp32.pins import output_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import SPI, Pin

    from tilebeam.graphics.palette import Palette
    from tilebeam.io.clock import Clock

_DISPON = const(b"\x29")
_VSCRDEF = const(b"\x33")
_VSCSAD = const(b"\x37")

# A window is four to six calls of `SPI.write`. A block costs its bits, and its packing.
_WINDOW_US = const(180)
_BLOCK_BITS = const(2048)
_BLOCK_US = const(12)


class ColorPanel(Display):
    """A colour panel on an SPI bus. `glass` is the rest of a board file's `display`."""

    pixel_format = "RGB565"
    dma = False
    waited_us: "int | None" = None  # for the bus, where sending does not block
    write = kernels.load("windows").write

    def __init__(
        self,
        controller: str,
        spi: "SPI",
        *,
        dc: "Pin",
        cs: "Pin | None" = None,
        reset: "Pin | None" = None,
        clock: "Clock | None" = None,
        **glass: "Any",
    ) -> None:
        # Imported here so that start-up can unload them.
        from tilebeam_esp32.chip import bus_settings, guard_spi
        from tilebeam_esp32.displays.panel_setup import PanelSetup

        guard_spi(spi)
        setup = PanelSetup(controller, **glass)
        super().__init__(*setup.size)
        self.scroll_axis = setup.scroll_axis
        self.inset = setup.inset
        self._origin = setup.origin
        self._scroll_areas = setup.scroll_areas
        self._first_scrolled = setup.scroll_areas[0]
        self._scrolls_backwards = setup.scrolls_backwards
        block_us = _BLOCK_BITS * 1000 // (bus_settings(spi).get("baudrate", 40_000_000) // 1000)
        self.merge_gap_blocks = _WINDOW_US // (block_us + _BLOCK_US)

        clock = clock or BoardClock()
        self._ticks_us = clock.ticks_us
        self._spi = spi
        self._send = spi.write
        self._has_cs = cs is not None
        self._cs = output_line(cs, 1)
        self._dc = output_line(dc, 1)
        self._pack = kernels.load("rgb565").pack
        self._set_colors = kernels.load("rgb565").set_colors
        self._lut = bytearray(512)
        self._start_line = bytearray(2)
        state = self._state = array("i", bytes(4 * WORDS))
        state[MOST_PIXELS] = self.width * BAND_LINES
        # A GC9A01 misplaces pixels after a window of which only one span was sent.
        state[NEEDS_BOTH_SPANS] = controller == "gc9a01"
        if needs("the tilebeam_esp32.displays.clock_trial module"):
            self._waking = setup, reset, clock

        setup.wake_panel(self._configure, reset, clock)
        self._place(0, 0, self.width, self.height, 1)
        if self._make_queue():
            setup.wake_panel(self._configure, reset, clock)
        self._switch_on()

    def restart(self) -> None:
        """Reset the controller and start it again. The screen is black until it is written."""
        setup, reset, clock = self._waking
        setup.wake_panel(self._configure, reset, clock)
        self._switch_on()

    def _switch_on(self) -> None:
        self._place(0, 0, self.width, self.height, 1)
        if self.scroll_axis:
            self.scroll(0)
        self._clear()
        self._configure(_DISPON)

    def _make_queue(self) -> bool:
        """Returns whether a failed test may have sent the controller something garbled."""
        self._ring = large_buffer(PIVOT + 2 * self._state[MOST_PIXELS] + 4)
        self._use_spi_write()
        return False

    def _use_spi_write(self) -> None:
        self._state[MOST_PIXELS] = self.width * BAND_LINES
        ring = memoryview(self._ring)
        self._heads = []
        for size in range(0, 128, 4):
            self._heads.append(ring[PIVOT - size : PIVOT])
        self._bodies = []
        for size in range(0, 2 * self._state[MOST_PIXELS] + 1, 128):
            self._bodies.append(ring[PIVOT : PIVOT + size])
        short = memoryview(bytearray(4))
        self._shorts = (None, short[:1], short[:2], None, short)
        self.sender = kernels.load("windows").send_blocking

    def _place(self, left: int, top: int, width: int, height: int, scale: int) -> None:
        state = self._state
        state[LEFT], state[TOP] = self._origin[0] + left, self._origin[1] + top
        state[WIDTH], state[HEIGHT], state[SCALE] = width, height, scale
        state[SHIFT_X] = state[SHIFT_Y] = 0
        self._forget_window()

    def _forget_window(self) -> None:
        self._state[COLUMNS] = self._state[FIRST_LINE] = UNKNOWN

    def _configure(self, command: bytes) -> None:
        self._command(command[:1], command[1:5])
        # At 80 MHz an ESP32 spoils the end of a long transfer that is not whole words.
        for at in range(5, len(command), 4):
            self._send(command[at : at + 4])
        self.release_bus()

    def _clear(self) -> None:
        """Memory is random at power-on and outlives a reset."""
        color = self._lut[:2]
        self._lut[:2] = bytes(2)
        self.write(bytearray(self.width), 0, 0, 0, 0, self.width, self.height)
        self._lut[:2] = color

    def _select(self) -> None:
        # Selected for a whole picture and free between pictures, when a game may use an SD card.
        self._state[IS_SELECTED] = 1
        self._cs(0)

    def _finish(self) -> None:
        """Whatever comes next needs a new window."""
        self._state[NEXT_LINE] = UNKNOWN

    def _command(self, command: bytes, arguments: "bytes | bytearray") -> None:
        self._finish()
        self._state[IS_SELECTED] = 1
        self._cs(0)
        self._dc(0)
        self._send(command)
        self._dc(1)
        if arguments:
            self._send(arguments)
        self.transfers += 2 if arguments else 1
        self.bytes_sent += 1 + len(arguments)

    def set_palette(self, palette: "Palette", changed: bytearray) -> bool:
        self._set_colors(self._lut, palette.rgb)
        return True

    def scroll(self, pixels: int) -> None:
        state = self._state
        axis = 0 if self.scroll_axis == SCROLL_X else 1
        state[SHIFT_X + axis] = (state[SHIFT_X + axis] + pixels) % state[WIDTH + axis]
        self._send_scroll(state[SHIFT_X + axis], state[WIDTH + axis])

    def _send_scroll(self, lines: int, length: int) -> None:
        # The register counts physical lines, whichever way MADCTL addresses them.
        if self._scrolls_backwards:
            lines = -lines % length
        lines = self._first_scrolled + lines * self._state[SCALE]
        struct.pack_into(">H", self._start_line, 0, lines)
        self._command(_VSCSAD, self._start_line)

    def enlarge(self, left: int, top: int, width: int, height: int, scale: int) -> bool:
        self._pack_enlarged = kernels.load("enlarge").pack
        self._place(0, 0, self.width, self.height, 1)
        self._clear()
        self._place(left, top, width, height, scale)
        if self.scroll_axis:
            # The border goes into the fixed areas.
            before, glass, after = self._scroll_areas
            border, size = (left, width) if self.scroll_axis == SCROLL_X else (top, height)
            size *= scale
            self._first_scrolled = before + (
                glass - size - border if self._scrolls_backwards else border
            )
            rest = before + glass + after - self._first_scrolled - size
            self._configure(_VSCRDEF + struct.pack(">HHH", self._first_scrolled, size, rest))
            self.scroll(0)
        self.release_bus()
        return True

    def release_bus(self) -> None:
        if self._state[IS_SELECTED]:
            self._finish()
            self._cs(1)
            self._state[IS_SELECTED] = 0

    def end_frame(self) -> bool:
        if self._state[IS_SELECTED]:
            self.release_bus()
        return False

    def close(self) -> None:
        self.release_bus()

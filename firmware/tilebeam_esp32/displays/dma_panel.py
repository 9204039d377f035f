"""A colour panel on a classic ESP32, whose pixels go out while the next are composed."""

from array import array

from micropython import const

from tilebeam.kernels.panel_layout import (
    DMA_WORDS,
    FASTEST_FOR_A_BAND_HZ,
    FINISH,
    FLYING_BYTES,
    IS_SELECTED,
    MOST_PIXELS,
    NEXT_LINE,
    PIVOT,
    QUEUED,
    RING_BYTES,
    START_ALL,
    UNKNOWN,
    WORDS,
)
from tilebeam.linking import needs, rare
from tilebeam.packing import large_buffer
from tilebeam_esp32.displays.panel import ColorPanel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import SPI, Pin

_NOP = const(b"\x00")


def remember(verdict: int) -> None:
    """Kept outside the file system, where a deploy does not reach."""
    import esp32

    store = esp32.NVS("tilebeam")
    store.set_i32("dma", verdict)
    store.commit()


class DmaPanel(ColorPanel):
    """As `ColorPanel`, which it falls back to. `dma` is "auto", or True to skip the self-test.

    With `own_bus`, a picture's last transfer goes on after `end_frame`.
    """

    def __init__(
        self,
        controller: str,
        spi: "SPI",
        *,
        dc: "Pin",
        dma: "str | bool" = "auto",
        own_bus: bool = False,
        **others: "Any",
    ) -> None:
        # A game that can reach the bus itself must find it idle.
        self._lingers = own_bus and not needs("the machine module")
        self._has_lost = False
        self._failed_verdict = 0
        self._asked = dma, dc
        super().__init__(controller, spi, dc=dc, **others)

    def _make_queue(self) -> bool:
        from tilebeam_esp32.chip import bus_settings
        from tilebeam_esp32.displays.dma_setup import trusts_dma

        # The ring has room for two transfers of pixels, or for many small ones. That must keep the
        # wire busy while the next strip is composed, which at 40 MHz one band does, unless
        # tiles are unpacked for each strip.
        band_pixels = self._state[MOST_PIXELS]
        is_slow = bus_settings(self._spi).get("baudrate", 0) <= FASTEST_FOR_A_BAND_HZ
        bands = 1 if is_slow and needs("a short queue") else 2
        self._ring = large_buffer(PIVOT + 2 * bands * band_pixels + 4)
        self._state += array("i", bytes(4 * (DMA_WORDS - WORDS)))
        self._blocking_gap = self.merge_gap_blocks
        self.merge_gap_blocks = 0
        self.dma = True
        self._state[RING_BYTES] = len(self._ring)
        self._state[MOST_PIXELS] = bands * band_pixels // 2
        self.backlog = self._state
        stand_in = getattr(self._spi, "dma_sender", None)
        if stand_in:
            # The virtual board has no registers, and its bus empties the queue itself.
            self.sender = stand_in(self._state, self._ring, self._dc)
            return False
        self.waited_us = 0
        if not trusts_dma(self, *self._asked) and self.dma:
            self._fall_back()
        has_failed, self._has_lost = self._has_lost, False
        return has_failed

    def _fall_back(self) -> None:
        state = self._state
        state[RING_BYTES] = state[QUEUED] = state[FLYING_BYTES] = state[IS_SELECTED] = 0
        self._forget_window()
        self.backlog = ColorPanel.backlog
        self._cs(1)
        if self._has_lost:
            # ESP-IDF resets the peripheral when it takes the bus again.
            self._spi.deinit()
            self._spi.init()
        self._use_spi_write()
        self.merge_gap_blocks = self._blocking_gap
        self.dma = self._lingers = False
        self.waited_us = None

    @rare
    def _give_up(self) -> None:
        """The bus has stayed busy. What was queued is lost, and `end_frame` says so."""
        self._has_lost = True
        self._fall_back()
        super()._select()
        if self._failed_verdict:
            remember(self._failed_verdict)

    def _select(self) -> None:
        if self._state[RING_BYTES]:
            # Whoever had the bus may have made it anew. ESP-IDF sets the clock and the mode only
            # in a transfer of its own.
            self._dc(0)
            self._send(_NOP)
            self.bytes_sent += 1
            self.transfers += 1
        super()._select()

    def _finish(self) -> None:
        if self._state[RING_BYTES]:
            self.sender(self, FINISH)
        self._state[NEXT_LINE] = UNKNOWN

    def end_frame(self) -> bool:
        if self._lingers:
            if self._state[QUEUED] > 1:
                self.sender(self, START_ALL)
        elif self._state[IS_SELECTED]:
            self.release_bus()
        if self._has_lost:
            self._has_lost = False
            return True
        return False

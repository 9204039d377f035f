"""What has been published. A panel holds colours, not indices, so new colours need the pixels."""

from tilebeam import kernels
from tilebeam.io.display import BAND_LINES

_NO_SLOT = 16  # as in the kernel


class Shadow:
    """Half a byte a pixel while at most 16 indices have been stored; a byte after that.

    Each band is a buffer of its own, because a board's heap comes in pieces.
    """

    def __init__(self, width: int, height: int) -> None:
        self._kernels = kernels.load("canvas")
        self._width = width
        self._stride = (width + 1) // 2
        self._packed = True
        self._bands = [bytearray(self._stride * BAND_LINES) for _ in range(0, height, BAND_LINES)]
        self._slots = bytearray(b"\0" + bytes((_NO_SLOT,)) * 255)
        self._indices = bytearray(_NO_SLOT)
        self._slots_used = 1

    def store(
        self, pixels: bytearray, offset: int, stride: int, x: int, y: int, width: int, lines: int
    ) -> None:
        """Keep a rectangle of one band. Its side edges are even, or are the screen's."""
        band = y // BAND_LINES
        line = y % BAND_LINES
        while self._packed:
            start = line * self._stride + x // 2
            index = self._kernels.pack(
                self._bands[band],
                pixels,
                self._slots,
                start,
                self._stride,
                offset,
                stride,
                width,
                lines,
            )
            if index < 0:
                return
            if self._slots_used == _NO_SLOT:
                self._widen()
            else:
                self._slots[index] = self._slots_used
                self._indices[self._slots_used] = index
                self._slots_used += 1
        self._kernels.copy_rows(
            self._bands[band],
            pixels,
            line * self._width + x,
            self._width,
            offset,
            stride,
            width,
            lines,
        )

    def fetch(self, out: bytearray, band: int) -> None:
        """Write a band's indices to the start of `out`, in rows of the screen's width."""
        width = self._width
        rows = self._bands[band]
        if self._packed:
            self._kernels.unpack(
                out, rows, self._indices, 0, width, 0, self._stride, width, BAND_LINES
            )
        else:
            self._kernels.copy_rows(out, rows, 0, width, 0, width, width, BAND_LINES)

    def may_hold(self, flags: bytearray) -> bool:
        """Could an index that is flagged be on the screen?"""
        for slot in range(self._slots_used):
            if flags[self._indices[slot]]:
                return True
        return not self._packed

    def _widen(self) -> None:
        # A band at a time, so that both forms are never in memory together.
        for band in range(len(self._bands)):
            rows = bytearray(self._width * BAND_LINES)
            self.fetch(rows, band)
            self._bands[band] = rows
        self._packed = False

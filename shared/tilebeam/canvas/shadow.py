"""What has been published. A panel holds colours, not indices, so new colours need the pixels."""

from tilebeam import kernels
from tilebeam.io.display import BAND_LINES


class Shadow:
    """Runs of a count and an index, since a classic ESP32 has no room for a second screen.

    Each band has a buffer of its own, which grows when the band is busier than it has ever been.
    """

    def __init__(self, width: int, height: int) -> None:
        self._kernels = kernels.load("canvas")
        self._find_colors = kernels.load("effects").find_colors
        self._width = width
        self._spliced = bytearray(4 * width)
        whole_runs, rest = divmod(width * BAND_LINES, 255)
        blank = b"\xff\0" * whole_runs + (bytes((rest, 0)) if rest else b"")
        self._bands = [bytearray(blank + bytes(width // 2)) for _ in range(0, height, BAND_LINES)]
        self._sizes = [len(blank)] * len(self._bands)

    def store(
        self, pixels: bytearray, offset: int, stride: int, x: int, y: int, width: int, lines: int
    ) -> None:
        """Keep a rectangle that lies within one band."""
        band = y // BAND_LINES
        start = y % BAND_LINES * self._width + x
        # At worst a line adds a run for each pixel, and cuts an old run in two.
        line_bytes = 2 * (width + 1)
        while lines:
            runs = self._bands[band]
            size = self._sizes[band]
            if size + line_bytes > len(self._spliced):
                self._spliced = bytearray(size + 2 * line_bytes)
            out = self._spliced
            count = min(lines, (len(out) - size) // line_bytes)
            size = self._kernels.splice_runs(
                out, pixels, runs, size, start, self._width, offset, stride, width, count
            )
            if size > len(runs):
                runs = self._bands[band] = bytearray(size + size // 4)
            self._kernels.copy_rows(runs, out, 0, size, 0, size, size, 1)
            self._sizes[band] = size
            start += count * self._width
            offset += count * stride
            lines -= count

    def fetch(self, out: bytearray, band: int) -> None:
        """Write a band's indices to the start of `out`, in rows of the screen's width."""
        self._kernels.expand_runs(out, self._bands[band], self._sizes[band])

    def holds(self, band: int, flags: bytearray) -> bool:
        """Has the band a pixel of a flagged index? The runs' indices are read as one column."""
        return bool(self._find_colors(self._bands[band], flags, 1, 2, 1, self._sizes[band] // 2, 4))

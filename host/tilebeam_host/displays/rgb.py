"""A plain screen of any size, with exact 24-bit colours."""

from typing import TYPE_CHECKING

import numpy as np

from tilebeam_host.displays.base import SimulatedDisplay
from tilebeam_host.mirror import Pixels

if TYPE_CHECKING:
    from tilebeam.graphics.palette import Palette


class RgbDisplay(SimulatedDisplay):
    """Holds one byte a pixel and a palette of its own, so new colours need no new pixels."""

    # Memory is quicker to write than Python is to call.
    merge_gap_blocks = 8

    def __init__(self, width: int = 320, height: int = 240) -> None:
        super().__init__(width, height)
        self.indices = np.zeros((height, width), np.uint8)
        self.colors = np.zeros((256, 3), np.uint8)

    def set_palette(self, palette: "Palette", changed: bytearray) -> bool:
        self.colors[:] = np.frombuffer(palette.rgb, np.uint8).reshape(256, 3)
        return False

    def store(self, indices: Pixels, x: int, y: int) -> None:
        height, width = indices.shape
        self.indices[y : y + height, x : x + width] = indices
        self.bytes_sent += indices.size

    def picture(self) -> Pixels:
        return self.colors.take(self.indices, axis=0)

    def dump(self) -> bytes:
        """The rows of indices, then the 256 RGB colours."""
        return self.indices.tobytes() + self.colors.tobytes()

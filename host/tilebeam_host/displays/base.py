"""What every simulated display adds to the core's `Display`."""

import numpy as np

from tilebeam.io.display import Display
from tilebeam_host.mirror import Pixels, Rect


class SimulatedDisplay(Display):
    """Holds a screen's memory in numpy arrays. Subclasses write `store` and `picture`."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        # Whoever runs the game reads and resets these each step.
        self.written: list[Rect] = []
        self.busy_us = 0.0

    def write(
        self, pixels: bytearray, offset: int, stride: int, x: int, y: int, width: int, height: int
    ) -> None:
        self.written.append((x, y, width, height))
        self.transfers += 1
        self.store(np.ndarray((height, width), np.uint8, pixels, offset, (stride, 1)), x, y)

    def store(self, indices: Pixels, x: int, y: int) -> None:
        """Pack the indices into memory, and add to `bytes_sent` and `busy_us`."""
        raise NotImplementedError

    def picture(self) -> Pixels:
        """The exact picture, height x width x RGB, decoded from memory."""
        raise NotImplementedError

    def dump(self) -> bytes:
        """The video memory, in the machine's own layout."""
        raise NotImplementedError

    def refreshes(self, zoom: int) -> list[Pixels]:
        """The part-written pictures that a 60 Hz scan saw during the last step, as `look` gives."""
        return []

    def look(self, zoom: int) -> Pixels:
        """The picture as a window shows it, `zoom` times the size."""
        return self.picture().repeat(zoom, 0).repeat(zoom, 1)

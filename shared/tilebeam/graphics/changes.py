"""The latest changed rectangles of a graphic or a map."""

from array import array

from tilebeam.kernels.layout import LOG_CAPACITY

CAPACITY = LOG_CAPACITY


class ChangeLog:
    """A ring, so that any number of readers can each remember their own place in it."""

    def __init__(self) -> None:
        self.count = 0
        self.rects = array("H", bytes(8 * CAPACITY))

    def note(self, x: int, y: int, width: int, height: int) -> None:
        at = 4 * (self.count % CAPACITY)
        rects = self.rects
        rects[at] = x
        rects[at + 1] = y
        rects[at + 2] = width
        rects[at + 3] = height
        self.count = (self.count + 1) & 0x1FFFFFFF

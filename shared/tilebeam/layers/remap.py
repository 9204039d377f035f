"""The table between a map's cells and its tiles."""

from array import array

from tilebeam.checks import whole
from tilebeam.kernels.layout import FLIP_X as FLIP_X
from tilebeam.kernels.layout import FLIP_Y as FLIP_Y
from tilebeam.kernels.layout import NO_TILE as NO_TILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tilebeam.graphics.animation import Animation


class Remap:
    """`remap[cell]` is `tile | FLIP_X | FLIP_Y`, or NO_TILE. Changing it redraws those cells.

    A cell past the end of the table, or a tile past the end of the set, draws nothing.
    """

    def __init__(self, entries: "Iterable[int]") -> None:
        self._entries = array("H", [whole("entry", entry, 0, 0xFFFF) for entry in entries])
        whole("the number of entries", len(self._entries), 1, 0x10000)
        self._animations: dict[int, Animation] = {}
        self._time_ms = -1

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, cell: int) -> int:
        return self._entries[whole("cell", cell, 0, len(self._entries) - 1)]

    def __setitem__(self, cell: int, entry: int) -> None:
        whole("cell", cell, 0, len(self._entries) - 1)
        self._entries[cell] = whole("entry", entry, 0, 0xFFFF)

    def animate(self, cell: int, animation: "Animation | None") -> None:
        """Take this cell's entry from the animation's frames as game time passes; None stops."""
        if animation is None:
            self._animations.pop(cell, None)
        else:
            self[cell] = animation.frames[0]
            self._animations[cell] = animation
            self._time_ms = -1

    def advance(self, time_ms: int) -> None:
        # Layers share a table, and each of them calls this.
        if time_ms != self._time_ms:
            self._time_ms = time_ms
            for cell in self._animations:
                self._entries[cell] = self._animations[cell].frame_at(time_ms)

"""What each cell value of a paged tile set looks like. Layers with one remap table share it."""

from array import array

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.kernels import layout
from tilebeam.kernels.layout import FLIP_X, FLIP_Y, NO_TILE
from tilebeam.kernels.slots import LOSSES, TICKS
from tilebeam.linking import needs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.layers.remap import Remap
    from tilebeam.paging.cache import FrameCache


class Looks:
    """The renderer's looks, with a slot in place of a tile, and the `entries` that name the parts.

    Where tiles are cut, each part of each cell value has a value of its own.
    """

    def __init__(self, cache: "FrameCache", remap: "Remap", key: int) -> None:
        self.cache = cache
        count = len(remap) * cache.across * cache.down
        self.count = checked_int("cell values times parts", count, 1, 0xFFFF)
        self.looks = array("i", range(count))  # `update` fills both
        self.entries = array("H", range(count))
        if needs("paged parts") and cache.is_cut:
            self._cut_entries = array("H", self.entries)
            self._cut_from = array("i", [-1] * len(remap))
        self.version = self.version_before = -1
        self._relook = kernels.load("binding").relook
        # The kernel set's own bits for each class and flip, from a set of one tile of each class.
        self._patterns = array("i", bytes(4 * 12))
        words = array("i", bytes(4 * layout.ENTRIES))
        words[layout.MAP_KEY] = key
        words[layout.MAP_TILE_COUNT] = 3
        words[layout.MAP_LOOK_COUNT] = 12
        entries = array("H", [at >> 2 | (at & 3) << 14 for at in range(12)])
        kernels.load("tiles").resolve(self._patterns, entries, bytearray(b"\0\1\2"), words)
        for at in range(12):
            self._patterns[at] &= ~(NO_TILE << 8 | layout.CHANGED)

    def update(self, remap: "Remap") -> None:
        """Flags as CHANGED the looks that differ from those of `version_before`."""
        if remap.version != self.version:
            self.version_before = self.version
            self.version = remap.version
            entries = remap._entries
            if needs("paged parts") and self.cache.is_cut:
                entries = self._cut_into_parts(entries)
            self.cache.words[LOSSES] = self.cache.words[LOSSES] + 1 & TICKS
            classes = self.cache.classes
            self._relook(
                self.looks, self.entries, entries, self.count, classes, len(classes), self._patterns
            )

    def _cut_into_parts(self, entries: "array[int]") -> "array[int]":
        cache = self.cache
        across, down = cache.across, cache.down
        for cell in range(len(entries)):
            entry = entries[cell]
            if entry != self._cut_from[cell]:
                self._cut_from[cell] = entry
                for at in range(across * down):
                    part = NO_TILE
                    if entry & NO_TILE < cache.frames:
                        column = across - 1 - at % across if entry & FLIP_X else at % across
                        row = down - 1 - at // across if entry & FLIP_Y else at // across
                        part = cache.part_of(entry & NO_TILE, column, row)
                    self._cut_entries[cell * across * down + at] = part | entry & FLIP_X + FLIP_Y
        return self._cut_entries

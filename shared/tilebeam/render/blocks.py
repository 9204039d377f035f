"""Sets of screen blocks: what is damaged, and what can be seen."""

from array import array

from tilebeam import kernels
from tilebeam.kernels.layout import ALL_COLUMNS, BIAS, CHANGED, COVERS, FAR, INK
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    Words = array[int]

_EMPTIES: "dict[int, Words]" = {}
# A rectangle is marked as a sprite table of one entry, which saves a board a kernel.
_RECTANGLE = array("i", bytes(32))


def make_grid(width: int, height: int, margin: int = 0) -> "Words":
    """Blocks of 16x8 pixels; wider ones where 30 bits cannot span the screen and its margin."""
    shift = 4
    while (width + margin - 1) >> shift >= 30:
        shift += 1
    return array("i", (width, height, 0, shift))


class Blocks:
    """One bit a block, one word a band."""

    def __init__(self, grid: "Words") -> None:
        self.grid = grid
        self.width = grid[0]
        self.height = grid[1]
        # Band -1 stands for "any band".
        self.masks = array("i", [0] * ((self.height + 7) >> 3) + [ALL_COLUMNS])
        self._empty = _EMPTIES.setdefault(len(self.masks), array("i", self.masks))
        # Set when one rectangle has covered the screen, so that marking can stop early.
        self.is_full = False
        self._kernels = kernels.load("damage")

    def clear(self) -> None:
        self.masks[WHOLE] = self._empty
        self.is_full = False

    def fill(self) -> None:
        self.mark(0, 0, FAR, FAR)

    def is_empty(self) -> bool:
        return self.masks == self._empty

    def count(self) -> int:
        count: int = self._kernels.count(self.masks, self.grid)
        return count

    def mark(self, left: int, top: int, right: int, bottom: int) -> None:
        """Add the blocks that a rectangle touches. It need not be on the screen."""
        entry = _RECTANGLE
        entry[0] = top + BIAS
        entry[1] = bottom + BIAS
        entry[2] = left + BIAS
        entry[3] = right + BIAS
        self._kernels.mark_sprites(self.masks, entry, self.grid, 1, entry, 0, 0, 0)
        if left <= 0 and top <= 0 and right >= self.width and bottom >= self.height:
            self.is_full = True

    def mark_sprites(
        self, table: "Words", count: int, shown: "Words", shown_count: int, dx: int, dy: int
    ) -> int:
        """Add both places of each entry that differs from the shown one moved by (dx, dy).

        Returns how many differ.
        """
        changed: int = self._kernels.mark_sprites(
            self.masks, table, self.grid, count, shown, shown_count, dx, dy
        )
        return changed

    def mark_cells(self, params: "Words", cells: bytearray) -> None:
        """Add a map's cells whose looks have changed."""
        self._kernels.survey(self.masks, self.masks, self.grid, params, cells, CHANGED)

    def survey(self, showing: "Blocks", params: "Words", cells: bytearray) -> None:
        """Add what is `showing` of the bands where a map draws; take what it covers out of it."""
        self._kernels.survey(self.masks, showing.masks, self.grid, params, cells, INK | COVERS)

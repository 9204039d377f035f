"""The buffer in which a screen is composed, sixteen lines at a time."""

from array import array

from tilebeam import kernels
from tilebeam.io.display import BAND_LINES
from tilebeam.kernels import layout
from tilebeam.kernels.layout import BIAS, SLACK
from tilebeam.linking import needs
from tilebeam.packing import large_buffer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.io.display import Display
    from tilebeam.record import Words
    from tilebeam.render.display_list import DisplayList


class Band:
    """Its attributes are all that the `send_damage` kernel works with."""

    # Set by the first change of colours, which loads their kernel.
    find_colors: "Any"
    changed_colors: bytearray

    def __init__(
        self,
        display: "Display",
        display_list: "DisplayList",
        grid: "Words",
        shared: "Band | None" = None,
    ) -> None:
        """One for a part of the screen can use the buffers of the whole screen's, `shared`."""
        columns = grid[layout.GRID_COLUMNS]
        self.size = size = ((columns << grid[layout.GRID_SHIFT]) + 2 * SLACK) * 2 * BAND_LINES
        self.pixels: bytearray = shared.pixels if shared else large_buffer(size)
        if needs("thrifty sending"):
            # A checksum for each block on the glass.
            sums_bytes = 8 * columns * grid[layout.GRID_BANDS]
            self.sums: bytearray = shared.sums if shared else large_buffer(sums_bytes)
            self.changed_blocks = kernels.load("send").changed_blocks
        self.view = array("i", bytes(4 * layout.VIEW_WORDS))
        self.view[layout.VIEW_SLACK] = SLACK
        self.display = display
        self.list = display_list
        self.background = 0
        self.compose = kernels.load("compose").compose

    def aim(self, left: int, right: int) -> int:
        """Choose the columns for `draw`. Returns the stride: their rows start at SLACK."""
        view = self.view
        view[layout.VIEW_BASE] = SLACK
        # One margin serves the row before it and the row after it.
        view[layout.VIEW_STRIDE] = (right - left + SLACK + 3) & -4
        view[layout.VIEW_LEFT] = view[layout.VIEW_GRID_LEFT] = left + BIAS
        view[layout.VIEW_RIGHT] = right + BIAS
        view[layout.VIEW_SHIFT] = layout.ONE_COLUMN_SHIFT
        return view[layout.VIEW_STRIDE]

    def draw(self, top: int, bottom: int) -> None:
        """Compose these lines, which must fit the buffer, from the records as last placed."""
        self.view[layout.VIEW_TOP] = top
        self.view[layout.VIEW_BOTTOM] = bottom
        self.view[layout.VIEW_MASK] = 1
        self.compose(
            self.pixels,
            self.view,
            self.list.records,
            self.list.count,
            self.background,
            self.display,
        )

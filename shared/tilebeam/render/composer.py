"""Draws layers into the band buffer."""

from array import array

from tilebeam import kernels
from tilebeam.io.display import BAND_LINES
from tilebeam.kernels.layout import (
    GRID_PAD,
    GRID_SHIFT,
    VIEW_BASE,
    VIEW_BOTTOM,
    VIEW_LEFT,
    VIEW_MASK,
    VIEW_PAD,
    VIEW_RIGHT,
    VIEW_SHIFT,
    VIEW_SLACK,
    VIEW_STRIDE,
    VIEW_TOP,
    VIEW_WORDS,
)
from tilebeam.layers.tilemap import TileMap
from tilebeam.render.blocks import Blocks, make_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.layers.layer import Layer

# Side margins, so that tiles and sprites up to this wide are never clipped.
_SLACK = 16

# Two bands are composed at once, which halves the calls and saves a third of the work on each tile.
LINES = 2 * BAND_LINES


def stride_for(width: int) -> int:
    """Room for a row, both margins and a start on any byte of a word; a whole number of words."""
    return (width + 2 * _SLACK + 6) & ~3


class Composer:
    """Owns the band buffer, and knows in which blocks each layer can be seen."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels = bytearray(stride_for(width) * LINES)
        self.stride = 0
        self.grid = make_grid(width, height, 3 * _SLACK)
        self._view = array("i", bytes(4 * VIEW_WORDS))
        self._view[VIEW_SLACK] = _SLACK
        self._view[VIEW_SHIFT] = self.grid[GRID_SHIFT]
        self._showing = Blocks(self.grid)
        self._fill = kernels.load("compose").fill
        self._layers: list[Layer] = []
        self._background = 0
        self._pad = _SLACK

    def survey(self, layers: "list[Layer]", background: int) -> None:
        """Get ready to compose these placed layers, whose `needed` blocks are on `grid`."""
        self._layers = layers
        self._background = background
        # Line the buffer's words, and the grid's columns, up with the lowest map's tiles.
        for layer in layers:
            if isinstance(layer, TileMap) and layer.visible:
                self._pad = _SLACK + (-layer._origin_x & 15)
                break
        self._view[VIEW_PAD] = self.grid[GRID_PAD] = self._pad
        self._showing.clear()
        self._showing.fill()
        at = len(layers)
        while at:
            at -= 1
            layer = layers[at]
            layer.needed.clear()
            layer.survey(layer.needed, self._showing)

    def aim(self, left: int, right: int) -> int:
        """Choose the columns to compose. Returns the offset of the first pixel in `pixels`."""
        view = self._view
        view[VIEW_BASE] = offset = _SLACK + ((left + self._pad) & 3)
        view[VIEW_STRIDE] = self.stride = stride_for(right - left)
        view[VIEW_LEFT] = left
        view[VIEW_RIGHT] = right
        return offset

    def compose(self, top: int, bottom: int) -> None:
        """Draw as many lines as fit the buffer."""
        view = self._view
        view[VIEW_TOP] = top
        view[VIEW_BOTTOM] = bottom
        first = top >> 3
        last = (bottom - 1) >> 3
        if last - first > 1:
            first = last = -1
        masks = self._showing.masks
        if masks[first] | masks[last]:
            self._fill(self.pixels, self._background, 0, 0, self.stride * (bottom - top), 1)
        for layer in self._layers:
            masks = layer.needed.masks
            mask = masks[first] | masks[last]
            if mask and layer.visible:
                view[VIEW_MASK] = mask
                layer.draw(self.pixels, view)

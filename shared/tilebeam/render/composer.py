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

ANY_BAND = -1


def stride_for(width: int) -> int:
    """Room for a row, both margins and a start on any byte of a word; a whole number of words."""
    return (width + 2 * _SLACK + 6) & ~3


class Composer:
    """Owns the band buffer, and knows in which blocks each layer can be seen."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels = bytearray(stride_for(width) * BAND_LINES)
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

    def compose(self, left: int, top: int, right: int, bottom: int, band: int) -> int:
        """Draw a rectangle that fits the buffer. Returns the offset of its first pixel."""
        view = self._view
        view[VIEW_BASE] = _SLACK + ((left + self._pad) & 3)
        view[VIEW_STRIDE] = self.stride = stride_for(right - left)
        view[VIEW_LEFT] = left
        view[VIEW_TOP] = top
        view[VIEW_RIGHT] = right
        view[VIEW_BOTTOM] = bottom
        if self._showing.masks[band]:
            size = self.stride * (bottom - top)
            self._fill(self.pixels, self._background, 0, size, size, 1)
        for layer in self._layers:
            mask = layer.needed.masks[band]
            if mask and layer.visible:
                view[VIEW_MASK] = mask
                layer.draw(self.pixels, view)
        return view[VIEW_BASE]

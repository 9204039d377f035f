"""A graphic as a layer: a backdrop, or a back buffer that the game draws into."""

from tilebeam.layers.remap import Remap
from tilebeam.layers.tilemap import TileMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.graphics.graphic import Graphic
    from tilebeam.layers.layer import Parallax
    from tilebeam.render.blocks import Blocks


class Picture(TileMap):
    """The graphic's first frame, with its top left corner at (x, y).

    It is a map of one cell, so it loops, shifts and hides what is behind it as a map does.
    """

    def __init__(
        self,
        graphic: "Graphic",
        x: int = 0,
        y: int = 0,
        loop_x: bool = False,
        loop_y: bool = False,
        parallax: "Parallax" = 1,
    ) -> None:
        super().__init__(graphic, 1, 1, None, 8, Remap((0,)), loop_x, loop_y, x, y, parallax)
        if graphic._log is None:
            graphic._log = self._log
        # This log is in pixels, where a map's is in cells.
        self._log = graphic._log

    @property
    def graphic(self) -> "Graphic":
        return self._tiles

    def invalidate(self) -> None:
        self._tiles.invalidate()

    def mark_edits(self, damage: "Blocks") -> None:
        if self._remap.version == self._shown_version and not self._remap._entries[0]:
            self._mark_log(damage, 1, 1)
        else:
            self.mark_placed(damage)

"""Finds what changed since the last picture, and sends only that."""

from tilebeam import kernels
from tilebeam.checks import checked_int
from tilebeam.graphics.shown_palette import ShownPalette
from tilebeam.kernels import layout
from tilebeam.kernels.layout import COMPARE, FAR, IN_TURNS, RECOLOR
from tilebeam.linking import needs
from tilebeam.record import Viewpoint
from tilebeam.render.band import Band
from tilebeam.render.display_list import DisplayList
from tilebeam.render.grid import align_grid, make_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.graphics.palette import Palette
    from tilebeam.io.display import Display
    from tilebeam.scene import Scene

# When checksums have spared under an eighth of this many large pictures in a row, large pictures
# go without them: for 16 at first, and then for twice as many after each further failure.
_POOR_PICTURES = 4
_SHORTEST_REST = 16
_LONGEST_REST = 64


class Renderer:
    """Keeps a display equal to a total redraw of whichever scene it is given."""

    def __init__(self, display: "Display", palette: "Palette") -> None:
        self.display = display
        self.colors = ShownPalette(palette, display)
        self.viewpoint = Viewpoint(display.width, display.height)
        self._list = DisplayList(self.viewpoint)
        self.grid = make_grid(display.width, display.height)
        self.band = Band(display, self._list, self.grid)
        if needs("thrifty sending") and display.scroll_axis:
            from tilebeam.render.scrolling import Scroller

            self._scroller: Scroller | None = Scroller(self.band, self.grid)
        else:
            self._scroller = None
        self._clear_marks = kernels.load("damage").clear_marks
        self._mark_rect = kernels.load("damage").mark_rect
        self._send_damage = kernels.load("send").send_damage
        self._fill = kernels.load("compose").fill
        # A picture that marks half of the screen's blocks, or more, counts as large.
        self._many_blocks = (display.width * display.height >> self.grid[layout.GRID_SHIFT]) // 16
        # Whether the glass holds the last picture, with nothing else written over it.
        self.is_shown = False
        # Whether something else has written to the glass since that picture.
        self.is_covered = False
        self._has_all_sums = False
        self._poor_pictures = self._rest = 0

    def invalidate(self) -> None:
        """Make the next picture a whole one."""
        self.is_shown = False

    def forget(self) -> None:
        """Let go of the shown layers, so that their memory can be freed."""
        self._list.clear()
        self.is_shown = False

    def show(self, scene: "Scene") -> None:
        """Show it as seen from `viewpoint`."""
        was_shown = self.is_shown
        # If this is interrupted, the next picture is a whole one.
        self.is_shown = False
        self._list.place(scene.layers)
        how = RECOLOR if self.colors.sync() else 0
        if not was_shown:
            self._start_afresh()
        if not was_shown or scene.background != self.band.background:
            self.band.background = checked_int("a scene's background", scene.background, 0, 255)
            self._mark_all()
            self._send(how | COMPARE if was_shown else COMPARE)
        elif (blocks := self._list.find_damage(self.grid, 0, 0)) or how:
            if needs("thrifty sending"):
                self._send_changes(blocks, how)
            else:
                self._send_unchecked(how)
        elif not self.grid[layout.GRID_DIFFERS]:
            self.is_shown = True
            return
        self._list.keep_shown()
        self.is_shown = True

    def _start_afresh(self) -> None:
        self.is_covered = False
        self._poor_pictures = self._rest = 0
        if needs("thrifty sending"):
            if self._scroller is not None:
                self._scroller.pictures = 0
            self._drop_sums()
        self._align()
        self._has_all_sums = True  # once this picture is sent

    def _send_changes(self, blocks: int, how: int) -> None:
        scroller = self._scroller
        # While everything changes, only every fourth picture looks for a scroll.
        if scroller is not None and (scroller.pixels or not self._rest & 3):
            by_trial = self._has_all_sums and not self._rest
            blocks = scroller.scroll(blocks, self._many_blocks if by_trial else FAR)
        if blocks < self._many_blocks:
            self._rest = 0
            self._send(how | COMPARE)
        elif self._rest:
            self._rest -= 1
            self._drop_sums()
            self._send_unchecked(how)
        else:
            self._send_large(blocks, how)

    def _send_unchecked(self, how: int) -> None:
        if self.grid[layout.GRID_IS_FULL]:
            self._align()
            self._mark_all()
        self._send(how)

    def _send_large(self, blocks: int, how: int) -> None:
        # A sky is all composing and the ground all sending. Taken in turns, the two overlap.
        in_turns = IN_TURNS if len(self.display.backlog) > 1 else 0
        cost = self._send(how | COMPARE | in_turns)
        if self._has_all_sums and not how:
            self._judge(cost, blocks)
        self._has_all_sums = True

    def _send(self, how: int) -> int:
        if how & RECOLOR:
            self.band.find_colors = kernels.load("effects").find_colors
            self.band.changed_colors = self.colors.changed
        if not needs("thrifty sending"):
            how &= ~COMPARE
        step = self.grid[layout.GRID_BANDS] + 2 >> 2 if how & IN_TURNS else 1
        return self._send_damage(self.band, self.grid, how, 0, step)  # type: ignore[no-any-return]

    def _judge(self, cost: int, blocks: int) -> None:
        """Rest from checksums while they do not pay."""
        if 8 * cost < 7 * blocks:
            self._poor_pictures = 0
            return
        self._poor_pictures = min(self._poor_pictures + 1, 2 * _POOR_PICTURES)
        if self._poor_pictures >= _POOR_PICTURES:
            self._rest = min(_SHORTEST_REST << self._poor_pictures - _POOR_PICTURES, _LONGEST_REST)

    def _drop_sums(self) -> None:
        self._has_all_sums = False
        self._fill(self.band.sums, 0, 0, 0, len(self.band.sums), 1)

    def _align(self) -> None:
        """With no checksums to keep, the blocks can line up with the lowest map's tiles.

        Those are then copied as words, in one row for each strip.
        """
        for record in self._list.records:
            if record is not None and record.words[layout.ENTRY_COUNT]:
                if record.words[layout.FLAGS] & layout.IS_MAP:
                    align_grid(self.grid, record.words)
                    return

    def _mark_all(self) -> None:
        self._clear_marks(self.grid)
        self._mark_rect(self.grid, 0, 0, FAR, FAR)

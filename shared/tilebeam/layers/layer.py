"""What all layers share: a place, a parallax factor, and a memory of what was last shown."""

from array import array

from tilebeam import kernels
from tilebeam.kernels.layout import BIAS, FAR, ORIGIN_X, ORIGIN_Y, SHIFT_LINES
from tilebeam.render.blocks import Blocks
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.layers.shifts import LineShifts
    from tilebeam.layers.sprite import Sprite

    Parallax = float | tuple[float, float]

_NO_SHIFTS = array("h", (0, 0))
_NO_GRID = array("i", bytes(16))


def misplaced(thing: "Layer | Sprite") -> ValueError:
    return ValueError("x and y must be numbers, not %r and %r" % (thing.x, thing.y))


class Layer:
    """Drawn at `x - camera.x * parallax`, and likewise for y.

    For each picture the renderer calls `place`, `mark`, `survey`, `draw` for each band, and
    `commit`. A new kind of layer writes `measure` and `draw`, and `commit` if it has state.
    """

    def __init__(self, x: int, y: int, parallax: "Parallax", words: int = 3) -> None:
        self.x = x
        self.y = y
        self.parallax = parallax
        self.visible = True
        self.name = ""
        self.shifts: LineShifts | None = None
        self._kernels = kernels.load("compose")
        self._params = array("i", bytes(4 * words))
        self._shift_table = self._shown_shifts = _NO_SHIFTS
        # Set by `measure`: the size, whether it repeats, and whether it looks as at `commit`.
        self._width = self._height = 0
        self._repeat_x = self._repeat_y = self._edited = False
        self._origin_x = self._origin_y = 0
        # Left, top, right and bottom on the screen; the origin; the size; what is switched on.
        self._box = array("i", bytes(36))
        self._shown_box = array("i", bytes(36))
        # The renderer's own: where this layer can be seen.
        self.needed = Blocks(_NO_GRID)

    @property
    def parallax(self) -> "tuple[float, float]":
        return self._parallax_x / 256, self._parallax_y / 256

    @parallax.setter
    def parallax(self, factor: "Parallax") -> None:
        across, down = factor if isinstance(factor, (tuple, list)) else (factor, factor)
        # In 256ths, because floats allocate on a board.
        self._parallax_x = int((across * 512 + 1) // 2)
        self._parallax_y = int((down * 512 + 1) // 2)

    def advance(self, time_ms: int) -> None:
        """Move animations to this game time. Called even when the picture is skipped."""

    def measure(self, screen_width: int, screen_height: int) -> None:
        """Check the game's values, and fill in the kernel's parameters."""
        raise NotImplementedError

    def draw(self, pixels: bytearray, view: "array[int]") -> None:
        raise NotImplementedError

    def place(self, camera_x: int, camera_y: int, screen_width: int, screen_height: int) -> None:
        # Storing an attribute is slow in a class with properties, so this stores few.
        shifts = self.shifts
        table = _NO_SHIFTS if shifts is None else shifts._table
        if table is not self._shift_table:
            self._shift_table = table
            self._params[SHIFT_LINES] = 0 if shifts is None else shifts._lines
        # The camera is split so that the product stays a small integer in an endless scroller.
        try:
            factor = self._parallax_x
            x = int(self.x // 1) - (camera_x >> 8) * factor - ((camera_x & 255) * factor >> 8)
            factor = self._parallax_y
            y = int(self.y // 1) - (camera_y >> 8) * factor - ((camera_y & 255) * factor >> 8)
        except TypeError:
            raise misplaced(self)
        self.measure(screen_width, screen_height)
        self._box[8] = (1 if self.visible else 0) + 2 * self._repeat_x + 4 * self._repeat_y
        self._origin_x = self._place_axis(ORIGIN_X, x, self._width, self._repeat_x)
        self._origin_y = self._place_axis(ORIGIN_Y, y, self._height, self._repeat_y)

    def _place_axis(self, axis: int, origin: int, size: int, repeats: bool) -> int:
        if repeats:
            origin %= size
        near = FAR if origin < -FAR or origin > FAR else origin
        self._params[axis] = near + BIAS
        box = self._box
        box[axis + 4] = near
        box[axis + 6] = size
        if not self.visible:
            box[axis] = box[axis + 2] = FAR
        elif repeats or self.shifts is not None:
            box[axis] = -FAR
            box[axis + 2] = FAR
        else:
            box[axis] = near
            box[axis + 2] = near + size
        return origin

    def mark(self, damage: Blocks, dx: int, dy: int) -> None:
        """Mark what is wrong once the shown picture has moved by (dx, dy). Changes nothing else."""
        moved_x = self._shown_box[4] + dx - self._origin_x
        moved_y = self._shown_box[5] + dy - self._origin_y
        if self._repeat_x:
            moved_x %= self._width
        if self._repeat_y:
            moved_y %= self._height
        if moved_x or moved_y or self._reshaped() or self._mark_shifts(damage, dy):
            self.mark_placed(damage)
            if not damage.is_full:
                self.mark_shown(damage, dx, dy)
        elif self._edited and self.visible:
            if self.shifts is None:
                self.mark_edits(damage)
            else:
                self.mark_placed(damage)

    def _reshaped(self) -> bool:
        box = self._box
        shown = self._shown_box
        return box[6] != shown[6] or box[7] != shown[7] or box[8] != shown[8]

    def _mark_shifts(self, damage: Blocks, dy: int) -> bool:
        """Mark the lines whose shifts changed, or return True if the whole layer is wrong."""
        if self.shifts is None:
            return self._shown_shifts is not _NO_SHIFTS
        if dy or self._shown_shifts is _NO_SHIFTS:
            return True
        if len(self._shown_shifts) != len(self._shift_table):
            return True
        self.shifts.mark_changes(damage, self._shown_shifts)
        return False

    def mark_edits(self, damage: Blocks) -> None:
        """Mark what was edited in a layer that has not moved."""
        self.mark_placed(damage)

    def mark_shown(self, blocks: Blocks, dx: int, dy: int) -> None:
        box = self._shown_box
        blocks.mark(box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy)

    def mark_placed(self, blocks: Blocks) -> None:
        box = self._box
        blocks.mark(box[0], box[1], box[2], box[3])

    def survey(self, needed: Blocks, showing: Blocks) -> None:
        """Mark where this layer draws, and take what it hides out of `showing`."""
        self.mark_placed(needed)

    def commit(self) -> None:
        """The layer, as placed, is now on the screen."""
        self._box, self._shown_box = self._shown_box, self._box
        if self.shifts is None:
            if self._shown_shifts is not _NO_SHIFTS:
                self._shown_shifts = _NO_SHIFTS
        elif self._shown_shifts is _NO_SHIFTS or len(self._shown_shifts) != len(self._shift_table):
            self._shown_shifts = array("h", self._shift_table)
        else:
            self._shown_shifts[WHOLE] = self._shift_table

"""A rectangle of palette indices."""

from tilebeam import kernels
from tilebeam.checks import checked_int, sized_buffer
from tilebeam.kernels.layout import KEYED, NO_KEY, NO_TILE, OPAQUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.graphics.animation import Animation
    from tilebeam.graphics.changes import ChangeLog
    from tilebeam.paging.cache import FrameCache

MAX_SIDE = 16384
MAX_BYTES = 1 << 28

_last_stamp = 0


def new_stamp() -> int:
    """A number that no other state of any graphic's pixels has had lately."""
    global _last_stamp
    _last_stamp = (_last_stamp + 1) & 0x1FFFFFFF
    return _last_stamp


class Graphic:
    """One or more frames of the same size, stacked top to bottom in `pixels`.

    Pixels equal to `key` are not drawn. The anchor is the point that a sprite's x and y place.
    """

    slices: "dict[str, list[list[int]]]" = {}  # from Aseprite: x, y, width and height in each frame
    _cache: "FrameCache | None" = None  # set while the pixels are in flash

    def __init__(
        self,
        width: int,
        height: int,
        pixels: "bytes | bytearray | None" = None,
        key: "int | None" = None,
        anchor_x: int = 0,
        anchor_y: int = 0,
        frames: int = 1,
    ) -> None:
        self._width = checked_int("width", width, 1, MAX_SIDE)
        self._height = checked_int("height", height, 1, MAX_SIDE)
        self._frames = checked_int("frames", frames, 1, NO_TILE)
        size = checked_int("width * height * frames", width * height * frames, 1, MAX_BYTES)
        self._pixels = sized_buffer("pixels", pixels, size)
        self.anchor_x = checked_int("anchor_x", anchor_x, -32768, 32767)
        self.anchor_y = checked_int("anchor_y", anchor_y, -32768, 32767)
        self.animations: dict[str, Animation] = {}
        self._log: ChangeLog | None = None
        self._classes: bytearray | None = None
        self._fill = kernels.load("compose").fill
        self._stamp = 0
        self._key = NO_KEY
        self.key = key

    # Kernels trust the sizes, so they cannot be assigned.
    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    def frames(self) -> int:
        return self._frames

    @property
    def pixels(self) -> bytearray:
        """The raw buffer. Call `invalidate` after writing to it."""
        return self._pixels

    @property
    def key(self) -> "int | None":
        return None if self._key == NO_KEY else self._key

    @key.setter
    def key(self, key: "int | None") -> None:
        self._key = NO_KEY if key is None else checked_int("key", key, 0, 255)
        self._classes = None
        self.invalidate()

    @property
    def classes(self) -> bytearray:
        """For each frame: EMPTY, KEYED or OPAQUE. KEYED is always right, only slower."""
        if self._classes is None:
            # No comprehension: one that mentions `self` makes every call allocate.
            self._classes = bytearray(map(self._classify, range(self._frames)))
        return self._classes

    def _classify(self, frame: int) -> int:
        return OPAQUE if self._key == NO_KEY else KEYED

    def get(self, x: int, y: int) -> int:
        """The index at (x, y). Rows past the first frame's belong to the later frames."""
        try:
            if 0 <= x < self._width and y >= 0:
                return self._pixels[y * self._width + x]
        except Exception:  # naming three kinds would move this call's frame to the heap
            pass
        checked_int("x", x, 0, self._width - 1)
        checked_int("y", y, 0, self._height * self._frames - 1)
        raise ValueError("pixels must keep its size")

    def set(self, x: int, y: int, color: int) -> None:
        self.get(x, y)
        self._pixels[y * self._width + x] = checked_int("color", color, 0, 255)
        self.invalidate(x, y, 1, 1)

    def fill(self, color: int) -> None:
        """Set every pixel of every frame."""
        size = len(self._pixels)
        self._fill(self._pixels, checked_int("color", color, 0, 255), 0, size, size, 1)
        self.invalidate()

    def invalidate(
        self, x: int = 0, y: int = 0, width: int = MAX_SIDE, height: int = MAX_BYTES
    ) -> None:
        """Say that this rectangle of `pixels` was written to; by default, all of it."""
        self._stamp = new_stamp()
        if self._log is not None:
            width = min(x + width, self._width) - max(x, 0)
            height = min(y + height, self._height) - max(y, 0)
            if width > 0 and height > 0:
                self._log.note(max(x, 0), max(y, 0), width, height)

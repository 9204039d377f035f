"""A touch screen: a position, and zones that act as a pad."""

from tilebeam.io.keys import Input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # x, y, width and height in screen pixels, then key bits
    Zone = tuple[int, int, int, int, int]


class Touch(Input):
    """`down`, `pressed` and `released` are for this step. `x` and `y` outlast the touch.

    Zones may overlap: a touch presses the keys of all that it is in, which gives diagonals.
    """

    def __init__(self, zones: "Sequence[Zone]" = ()) -> None:
        self.zones = zones
        self.down = False
        self.pressed = False
        self.released = False
        self.x = 0
        self.y = 0
        # Set this to (x, y) or None to play the finger where there is no hardware.
        self.finger: tuple[int, int] | None = None

    def sense(self, now_ms: int) -> bool:
        """Say whether the screen is touched, and if so set `x` and `y`. Drivers replace this."""
        if self.finger is None:
            return False
        self.x, self.y = self.finger
        return True

    def read(self, now_ms: int) -> int:
        down = self.sense(now_ms)
        self.pressed = down and not self.down
        self.released = self.down and not down
        self.down = down
        held = 0
        if down:
            for x, y, width, height, keys in self.zones:
                if 0 <= self.x - x < width and 0 <= self.y - y < height:
                    held |= keys
        return held

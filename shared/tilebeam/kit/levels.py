"""Going from level to level with only one of them in memory."""

import gc

from tilebeam.graphics.palette import BLACK
from tilebeam.packing import begin_packing
from tilebeam.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tilebeam.assets.level import Level
    from tilebeam.console import Console

    Play = Callable[[Console, Level], str | None]


def play_levels(console: "Console", play: "Play", name: "str | None") -> None:
    """Call `play(console, level)` with the level `name`, then with each whose name it returns.

    What `play` made dies with its call, so the old level is freed before the next is read.
    """
    begin_packing(console.call_room)  # the scene below lasts
    blank = Scene(background=BLACK)
    while name is not None:
        # The console holds the scene that it showed last.
        console.show(blank)
        # Before the first new object, which would otherwise split the room that the old ones leave.
        gc.collect()
        name = _play_one(console, play, name)


def _play_one(console: "Console", play: "Play", name: str) -> "str | None":
    """A call of its own: a word left on the caller's C stack would keep the level alive."""
    return play(console, console.load(name))

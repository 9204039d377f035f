"""Going from level to level with only one of them in memory."""

import gc

# Loaded now: code that came after the first level's buffers would split the room that they leave.
import tilebeam.assets.graphic
import tilebeam.assets.level_loader
import tilebeam.assets.objects  # noqa: F401
from tilebeam.graphics.palette import BLACK
from tilebeam.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tilebeam.assets.level import Level
    from tilebeam.console import Console


def play_levels(
    console: "Console", play: "Callable[[Console, Level], str | None]", name: "str | None"
) -> None:
    """Call `play(console, level)` with the level `name`, then with each whose name it returns.

    What `play` made dies with its call, so the old level is freed before the next is read.
    """
    blank = Scene(background=BLACK)
    while name is not None:
        # The console holds the scene that it showed last.
        console.show(blank)
        # Before the first new object, which would otherwise split the room that the old ones leave.
        gc.collect()
        name = play(console, console.load(name))

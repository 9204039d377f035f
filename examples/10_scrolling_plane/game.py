"""A black and white plane, as on a TI-92+. The arrows scroll it.

Run it with `--display ti92`, or on any board.
"""

from tilebeam import BLACK, WHITE, Scene
from tilebeam.planes.layer import ScreenLayer
from tilebeam.planes.screen import TI92, Screen


def main(console):
    village = console.load("village")["Ground"]
    screen = Screen(TI92)
    scene = Scene(ScreenLayer(screen, (WHITE, BLACK)).fit(console.width, console.height))
    x = y = 0

    for _ in console.frames(fps=30):
        x = max(0, min(x + 3 * console.keys.dx, village.width - screen.width))
        y = max(0, min(y + 3 * console.keys.dy, village.height - screen.height))
        village.draw(screen, x, y)
        console.show(scene)

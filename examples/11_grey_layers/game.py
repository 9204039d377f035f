"""Three planes in four greys. White is transparent in the nearer two, which scroll faster.

Run it with `--display ti92`, or on any board. Left and right scroll.
"""

from tilebeam import Scene
from tilebeam.planes.layer import ScreenLayer, shades
from tilebeam.planes.modes import RPLC, TRANW
from tilebeam.planes.screen import TI92, Screen


def main(console):
    planes = console.load("ruins")
    screen = Screen(TI92, grey=True)
    scene = Scene(ScreenLayer(screen, shades(console.palette)).fit(console.width, console.height))
    x = 0

    for _ in console.frames(fps=30):
        x = max(0, min(x + 4 * console.keys.dx, planes["Ruins"].width - screen.width))
        planes["Mountains"].draw(screen, x // 4, 0, RPLC)
        planes["Forest"].draw(screen, x // 2, 0, TRANW)
        planes["Ruins"].draw(screen, x, 0, TRANW)
        console.show(scene)

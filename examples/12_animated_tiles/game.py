"""Waves, windmills and fires. The map's Tiled animations became the plane's table of steps.

Run it with `--display ti89`; a 320x240 board shows it at twice the size, in an LCD's greens.
The arrows scroll.
"""

from tilebeam import Scene
from tilebeam.planes.layer import LCD_GREENS, ScreenLayer, shades
from tilebeam.planes.screen import TI89, Screen


def main(console):
    lake = console.load("lake")["Ground"]
    screen = Screen(TI89, grey=True)
    layer = ScreenLayer(screen, shades(console.palette, LCD_GREENS))
    scene = Scene(layer.fit(console.width, console.height))
    x = y = 0

    for _ in console.frames(fps=30):
        x = max(0, min(x + 2 * console.keys.dx, lake.width - screen.width))
        y = max(0, min(y + 2 * console.keys.dy, lake.height - screen.height))
        lake.draw(screen, x, y)  # each draw counts one frame of the animation
        console.show(scene)

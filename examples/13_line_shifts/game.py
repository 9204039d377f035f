"""A wave, by shifting each row sideways, and a stretch, by repeating rows. A changes the effect.

Run it with `--display ti92`, or on any board.
"""

from math import pi, sin

from tilebeam import A, Scene
from tilebeam.planes.layer import ScreenLayer, shades
from tilebeam.planes.screen import TI92, Screen

ROWS = 128
REPEAT_ROW = -34  # a row of the big screen, in bytes
# From 0 to 16, worked out once: floats allocate on a board.
SINE = bytes(round(8 + 8 * sin(step * pi / 32)) for step in range(64))


def main(console):
    harbour = console.load("harbour")
    big = harbour.big
    big.refresh(harbour.matrix, harbour.tiles)
    screen = Screen(TI92, grey=True)
    scene = Scene(ScreenLayer(screen, shades(console.palette)).fit(console.width, console.height))
    x_shifts = [0] * ROWS
    y_shifts = [0] * ROWS
    waving = True

    for step in console.frames(fps=30):
        if console.keys.pressed(A):
            waving = not waving
        repeats = 0 if waving else SINE[step % 64]  # of every 32 rows
        for row in range(ROWS):
            x_shifts[row] = SINE[(row + 2 * step) % 64] if waving else 8
            y_shifts[row] = REPEAT_ROW if row * repeats % 32 < repeats else 0
        big.draw_shifted(screen, 0, 4, x_shifts, y_shifts)
        console.show(scene)

"""One picture gives way to another through blinds. A starts the change.

BLIT keeps the columns of the screen that its mask has set, and ORs the plane over them.
Run it with `--display ti89`, or on any board.
"""

from tilebeam import BLACK, WHITE, A, Scene
from tilebeam.planes.layer import ScreenLayer
from tilebeam.planes.modes import BLIT
from tilebeam.planes.screen import TI89, Screen

OPEN = 16
# Slats 16 pixels wide, from shut to open. Made once: numbers this large allocate on a board.
MASKS = [((1 << width) - 1) * 0x10001 for width in range(OPEN + 1)]


def main(console):
    shown, hidden = console.load("village"), console.load("castle")
    screen = Screen(TI89)
    scene = Scene(ScreenLayer(screen, (WHITE, BLACK)).fit(console.width, console.height))
    gap = 0
    opening = False

    for _ in console.frames(fps=30):
        if console.keys.pressed(A) and not gap:
            opening = True
        gap = gap + 1 if opening else max(gap - 1, 0)
        if gap == OPEN:
            # Both pictures are whole, so they can change places unseen.
            shown, hidden = hidden, shown
            opening = False
        hidden.draw(screen)
        shown.draw(screen, 0, 0, BLIT, MASKS[gap])
        console.show(scene)

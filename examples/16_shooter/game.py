"""A shooter that publishes only what changes. Arrows move, A or UP fires, START pauses.

Try it with `--display appletini` and with `--board cyd`.
"""

from field import Field
from hud import Hud

from tilebeam import ESC, START, A
from tilebeam.canvas.screen import Screen
from tilebeam.graphics.effects import set_words

# fmt: off
PALETTE = (
    0x001, 0x224, 0x557, 0x99B, 0xFFF, 0x25C, 0x5BF, 0xA13,
    0xF43, 0xFD4, 0xF82, 0x4D6, 0x174, 0x83C, 0xF6B, 0x6FF,
)
# fmt: on
# Only the enemy's bolts use entry 14, and only the shield uses 15.
PULSE = ((0xF4A, 0x29C), (0xF7C, 0x4CE), (0xFBE, 0xAFF), (0xF7C, 0x4CE))
# Entry 0, the background, after a hit.
FLASH = ((PALETTE[0],), (0x301,), (0x612,), (0xA13,))


def main(console):
    screen = Screen(console)
    screen.begin(PALETTE)
    hud = Hud(screen)
    field = Field(console, screen, hud.field_area)
    keys = console.keys
    waiting = False
    flash = 0

    for step in console.frames(fps=30):
        if keys.pressed(ESC):
            return
        set_words(console.palette, PULSE[step >> 2 & 3], 14)
        set_words(console.palette, FLASH[flash])
        flash = max(flash - 1, 0)
        if waiting:
            # The panel stays for as long as the sprite list is not drawn.
            if keys.pressed(START) or keys.pressed(A):
                waiting = False
                if not field.lives:
                    field.restart()
                field.sprites.invalidate()
            continue

        if field.update(keys, step):
            flash = len(FLASH) - 1
        field.draw(step)
        hud.show(field.score, field.lives)
        if keys.pressed(START) or not field.lives:
            waiting = True
            hud.panel("PAUSED" if field.lives else "GAME OVER")

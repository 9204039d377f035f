"""The simplest tile engine: draw everything into a back buffer, every frame, and show it.

Run it with `--display 640x480`. The arrows fly the balloon, and Esc quits. Its
640x480 picture needs a board with PSRAM.
"""

from tilebeam import BLACK, ESC, WHITE
from tilebeam.canvas.canvas import Canvas

HINT = "Arrows fly\nEsc quits"


def main(console):
    valley = console.load("valley")
    towers = console.load("towers")["Towers"]
    balloon = console.load("balloon")
    buffer = Canvas(console.width, console.height)
    keys = console.keys
    x, y = 20, 200
    scale = 2 if console.width >= 320 else 1

    for _ in console.frames(fps=60):
        if keys.held(ESC):
            return
        x = max(0, min(x + 2 * keys.dx, console.width - balloon.width))
        y = max(0, min(y + 2 * keys.dy, console.height - balloon.height))

        buffer.fill(BLACK)
        buffer.blit(valley, 0, 0)
        buffer.map(towers, background=None)
        buffer.text(HINT, 6 * scale, 6 * scale, BLACK, scale=scale)
        buffer.text(HINT, 5 * scale, 5 * scale, WHITE, scale=scale)
        buffer.draw(balloon, x, y)
        buffer.show(console)

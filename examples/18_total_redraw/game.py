"""The simplest tile engine: draw everything into a back buffer, every frame, and show it.

Run it with `--display 640x480`. The arrows fly the balloon, and Esc quits.
"""

from tilebeam import BLACK, ESC, WHITE
from tilebeam.canvas.canvas import Canvas


def main(console):
    valley = console.load("valley")
    towers = console.load("towers")["Towers"]
    balloon = console.load("balloon")
    buffer = Canvas(console.width, console.height)
    keys = console.keys
    x, y = 20, 200

    for _ in console.frames(fps=60):
        if keys.held(ESC):
            return
        x = max(0, min(x + 2 * keys.dx, console.width - balloon.width))
        y = max(0, min(y + 2 * keys.dy, console.height - balloon.height))

        buffer.fill(BLACK)
        buffer.blit(valley, 0, 0)
        buffer.map(towers, background=None)
        buffer.text("Arrows fly, Esc quits", 12, 12, BLACK, scale=2)
        buffer.text("Arrows fly, Esc quits", 10, 10, WHITE, scale=2)
        buffer.draw(balloon, x, y)
        buffer.show(console)

"""Text and a sprite. The arrows move the mouse."""

from tilebeam import BLUE, Scene, Sprite, Text


def main(console):
    hello = Text("Hello!", y=8, scale=2)
    hello.x = (console.width - hello.width) // 2
    mouse = Sprite(console.load("mouse"), x=console.width // 2, y=console.height // 2)
    scene = Scene(hello, mouse, background=BLUE)

    for _ in console.frames():  # 30 steps a second
        mouse.x += 2 * console.keys.dx
        mouse.y += 2 * console.keys.dy
        console.show(scene)  # sends only what changed

"""Bullets and particles, made once and reused. Left and right move, and A throws a heart."""

from tilebeam import BLUE, A, Scene, Sprite
from tilebeam.kit import Number, Pool, Random


def main(console):
    icons = console.load("icons")
    mouse = Sprite(console.load("mouse"), console.width // 2, console.height - 4, frame=3)
    target = Sprite(icons, mouse.x, console.height // 4, frame=2)
    bullets = Pool(icons, count=6)
    sparks = Pool(icons, count=16, gravity=25, animation="puff")
    score = Number("HITS ", digits=3, x=4, y=4)
    scene = Scene(target, bullets, sparks, mouse, score, background=BLUE)
    dice = Random(seed=1)

    for _ in console.frames():
        mouse.x += 3 * console.keys.dx
        if console.keys.pressed(A):
            # Speeds are in hundredths of a pixel a step.
            bullets.spawn(mouse.x, mouse.y - 18, speed_y=-600, steps=console.height // 6)
        bullets.move()
        sparks.move()
        if bullets.hit(target):
            score.value += 1
            for _ in range(8):
                across, down = dice.between(-250, 250), dice.between(-400, 0)
                sparks.spawn(target.x, target.y, across, down, steps=16)
            target.x = dice.between(8, console.width - 8)
        console.show(scene)

"""Walls and platforms. A or UP jumps, and DOWN drops through a plank.

In Tiled, the earth has the class `solid`, the planks `one_way` and the acorns `acorn`.
"""

from tilebeam import DOWN, UP, A, Scene
from tilebeam.kit import Body


def main(console):
    keys = console.keys
    level = console.load("ledges")
    start = level.find("start")
    # Speeds are in hundredths of a pixel a step. The box is the part that collides.
    mouse = Body(console.load("mouse"), level, start.x, start.y, box=(-5, -14, 10, 14), gravity=70)
    mouse.frame = 6  # seen from the side
    scene = Scene(level, mouse)

    for _ in console.frames():
        mouse.speed_x = 250 * keys.dx
        if keys.dx:
            mouse.flip_x = keys.dx < 0
        if mouse.on_ground and keys.pressed(A | UP):
            mouse.speed_y = -900
        mouse.move(drop=keys.held(DOWN))
        mouse.take("acorn")
        scene.camera.follow(mouse)
        console.show(scene)

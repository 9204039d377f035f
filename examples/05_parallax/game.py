"""Parallax and animated tiles. Both are set in Tiled, and play by themselves.

The hills and clouds are image layers with Repeat X and a Parallax Factor. The waves and acorns come
from the tile animation editor. Left and right turn the camera round.
"""

from tilebeam import Scene


def main(console):
    level = console.load("shore")
    scene = Scene(level)
    camera = scene.camera
    camera.y = level.height  # it stops at the level's bottom edge
    speed = 2

    for step in console.frames():
        if console.keys.dx:
            speed = 2 * console.keys.dx
        elif camera.x == 0 or camera.x >= level.width - console.width:
            speed = 2 if camera.x == 0 else -2
        camera.x += speed
        level["Clouds"].x = -(step // 4)  # a layer can also move by itself
        console.show(scene)

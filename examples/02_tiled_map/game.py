"""A Tiled map, and a camera that follows. Open assets/meadow.tmx in Tiled to change it."""

from tilebeam import Scene, Sprite


def main(console):
    level = console.load("meadow")
    start = level.find("start")  # a point in the map's object layer
    mouse = Sprite(console.load("mouse"), start.x, start.y)
    scene = Scene(level, mouse)  # the camera stays inside the level
    scene.camera.dead_zone(48, 32)  # and stays put while the mouse is near the middle

    for _ in console.frames():
        mouse.x = max(8, min(mouse.x + 3 * console.keys.dx, level.width - 8))
        mouse.y = max(17, min(mouse.y + 3 * console.keys.dy, level.height))
        scene.camera.follow(mouse)
        console.show(scene)

"""The game behind `tilebeam render`: shows every part of a map to a `MapCamera` display."""

from tilebeam import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main(console: "Any") -> None:
    level = console.load("level")
    for layer in level.layers:
        layer.parallax = 1
    scene = Scene(level)
    camera = scene.camera
    # The last column and row of views hang over the map's edge.
    camera.unbound()
    # Game time stands still within a step, so animated tiles stay on their first frame.
    for _ in console.frames():
        for y in range(0, level.height, console.height):
            for x in range(0, level.width, console.width):
                camera.x, camera.y = x, y
                console.show(scene)
                console.display.keep_view(x, y)
        return

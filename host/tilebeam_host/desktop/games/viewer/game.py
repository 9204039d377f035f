"""The game that `tilebeam run MAP` plays: the arrows move the camera a pixel a step."""

from tilebeam import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.console import Console


def main(console: "Console") -> None:
    level = console.load("level")
    scene = Scene(level)
    camera = scene.camera
    keys = console.keys
    # A map smaller than the screen stays in the corner, where `render` draws it.
    camera.bounds(0, 0, max(level.width, console.width), max(level.height, console.height))
    for _ in console.frames(fps=60):
        camera.x += keys.dx
        camera.y += keys.dy
        console.show(scene)

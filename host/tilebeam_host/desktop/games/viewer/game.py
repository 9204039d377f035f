"""The game that `tilebeam run MAP` plays: the arrows move the camera a pixel a step."""

from tilebeam import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.console import Console


def main(console: "Console") -> None:
    scene = Scene(console.load("level"))
    camera = scene.camera
    keys = console.keys
    for _ in console.frames(fps=60):
        camera.x += keys.dx
        camera.y += keys.dy
        console.show(scene)

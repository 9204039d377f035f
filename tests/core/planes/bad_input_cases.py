"""Each mistake, and what its message says. Runs on MicroPython too."""

from tilebeam import Console, Scene
from tilebeam.io.display import Display
from tilebeam.planes.big import BigScreen
from tilebeam.planes.layer import ScreenLayer, shades
from tilebeam.planes.modes import BLIT, MASK, TRANB, TRANW
from tilebeam.planes.plane import AnimatedPlane, Plane
from tilebeam.planes.screen import Screen
from tilebeam.planes.tiles import Matrix, PlaneTiles

ZEROS = [0] * 128

CASES = [
    ("big.draw(screen, 32, 0)", "x must be a whole number from 0 to 31"),
    ("big.draw(screen, 0, -1)", "y must be"),
    ("big.draw(screen, 1.5)", "x must be"),
    ("big.draw(screen.data)", "screen must be a Screen, not bytearray"),
    (
        "from tilebeam.canvas.screen import Screen as Other; big.draw(Other(console))",
        "not the one of tilebeam.canvas.screen: import it from tilebeam.planes.screen",
    ),
    (
        "from tilebeam.canvas.screen import Screen as Other; Other((160, 100))",
        "a plane's is in tilebeam.planes.screen",
    ),
    ("big.draw(Screen(grey=True))", "screen must be black and white"),
    ("big.draw(screen, mode=TRANW)", "mode TRANW needs a grey plane"),
    ("big.draw_shifted(screen, mode=TRANB)", "mode TRANB needs a grey plane"),
    ("plane.draw(screen, mode=MASK)", "mode MASK needs a grey plane"),
    ("big.draw(screen, mode='OR')", "mode must be"),
    ("big.draw(screen, mode=BLIT)", "mask must be"),
    ("big.draw(screen, 0, 0, BLIT, 1 << 32)", "mask must be"),
    ("big.draw(screen, 0, 0, BLIT, -1)", "mask must be"),
    ("big.draw_shifted(screen, 16)", "x must be a whole number from 0 to 15"),
    ("big.draw_shifted(screen, 0, 16)", "y must be"),
    ("big.draw_shifted(screen, x_shifts=ZEROS[1:])", "x_shifts must have an entry for each of 128"),
    ("big.draw_shifted(screen, y_shifts=ZEROS[1:])", "y_shifts must have an entry"),
    ("big.draw_shifted(screen, x_shifts=ZEROS[1:] + [17])", "x_shifts[127] must be"),
    ("big.draw_shifted(screen, x_shifts=[-1] + ZEROS)", "x_shifts[0] must be"),
    ("big.draw_shifted(screen, x_shifts=[0.5] * 128)", "x_shifts[0] must be"),
    ("big.draw_shifted(screen, x_shifts=[1 << 64] * 128)", "x_shifts[0] must be"),
    ("big.draw_shifted(screen, y_shifts=[0, '1'] * 64)", "y_shifts[1] must be"),
    ("big.draw_shifted(screen, x_shifts=5)", "x_shifts must be a list"),
    ("big.draw_shifted(screen, y_shifts=[-35] + ZEROS)", "y_shifts moves row 1 off"),
    ("big.draw_shifted(screen, y_shifts=[34] * 128)", "y_shifts moves row 80 off"),
    ("big.draw_shifted(screen, 1, y_shifts=[5376] + ZEROS)", "y_shifts moves row 1 off"),
    ("big.draw_shifted(screen, y_shifts=[32767] + ZEROS)", "y_shifts moves row 1 off"),
    ("big.draw_shifted(screen, y_shifts=[1 << 32] + ZEROS)", "y_shifts[0] must be"),
    ("big.refresh(matrix, tiles, 20)", "column must be"),
    ("big.refresh(matrix, tiles, 0, -1)", "row must be"),
    ("big.refresh(matrix, tiles, 0, 0, steps, 2)", "step must be"),
    ("big.refresh(matrix, tiles, 0, 0, Matrix(2, 2))", "steps must have 16-bit cells"),
    ("big.refresh(matrix.cells, tiles)", "matrix must be a Matrix"),
    ("big.refresh(matrix, PlaneTiles(8, bytes(16), True))", "tiles must be black and white"),
    ("matrix.set(16, 9, 3); big.refresh(matrix, tiles)", "matrix has tile 3, but the tiles are 0"),
    ("matrix.set(1, 1, 2); plane.draw(screen)", "matrix has animation 2"),
    ("steps.set(1, 1, 999); plane.draw(screen)", "steps has tile 999"),
    ("matrix.set(19, 19, 3); Plane(matrix, tiles)", "matrix has tile 3"),
    ("steps.set(1, 1, 3); AnimatedPlane(matrix, tiles, steps, 1)", "steps has tile 3"),
    ("plane.draw(screen, -1)", "x must be"),
    ("plane.draw(screen, 0, 320)", "y must be a whole number from 0 to 319"),
    ("plane.step = 2; plane.draw(screen)", "step must be"),
    ("plane.step_length = 0; plane.draw(screen)", "step_length must be"),
    ("plane.frame = 1; plane.draw(screen)", "frame must be"),
    ("AnimatedPlane(matrix, tiles, [[0]], 1)", "steps must be a Matrix"),
    ("tiles.data[32:] = b''; plane.draw(screen)", "the tiles' data must keep its 96 bytes"),
    ("matrix.cells[9:] = b''; plane.draw(screen)", "a matrix's cells must keep"),
    ("steps.cells[2:] = b''; plane.draw(screen)", "a matrix's cells must keep"),
    (
        "other = BigScreen(); other.data[9:] = b''; other.draw(screen)",
        "big screen's data must keep",
    ),
    ("other = Screen(); other.data[9:] = b''; big.draw(other)", "a screen's data must keep"),
    ("layer.screen.data[9:] = b''; console.show(Scene(layer))", "a screen's data must keep"),
    ("Screen(data=bytearray(3839))", "data must have 3840 bytes"),
    ("Screen((96, 64))", "size must be"),
    ("BigScreen(True, bytes(5440))", "data must have 10880 bytes"),
    ("screen.set(0, 0, 2)", "shade must be"),
    ("screen.get(240, 0)", "x must be"),
    ("PlaneTiles(7, bytes(7))", "side must be 8 or 16"),
    ("PlaneTiles(16, bytes(33))", "data must hold whole tiles of 32 bytes"),
    ("PlaneTiles(16, b'')", "data must hold"),
    ("Matrix(3, 3, bytes(9), 16)", "cells must have 18 bytes"),
    ("PlaneTiles(8, 8)", "data must be bytes or a list, not int"),
    ("PlaneTiles(8, 'ff' * 4)", "data must be bytes or a list, not str"),
    ("PlaneTiles(8, [256] * 8)", "each of data must be a whole number from 0 to 255"),
    ("Matrix(2, 1, [0, 300])", "each of cells must be a whole number from 0 to 255"),
    ("Matrix(2, 1, [0, 1, 2, 3], 16)", "cells must have 4 bytes, not 8"),
    ("Matrix(2, 2, 4)", "cells must be bytes or a list"),
    ("Matrix.from_rows([1, 2])", "rows must be a list of lists"),
    ("shades(console)", "palette must be a Palette, not Console"),
    ("Matrix(3, 3, None, 4)", "cell_bits must be"),
    ("Matrix.from_rows([[1, 2], [3]])", "rows[1] has 1 cells"),
    ("Matrix.from_rows([[256]], 8)", "cell must be"),
    ("ScreenLayer(Screen(grey=True), (1, 2))", "colors must be 4"),
    ("ScreenLayer(screen, (0xFFFFFF, 0))", "each of colors must be"),
    ("ScreenLayer(screen, (1, 2), 1.5)", "zoom must be"),
    ("layer.zoom = 0; console.show(Scene(layer))", "zoom must be"),
    ("shades(console.palette, first=253)", "first must be"),
]
# The names that only the cases use.
NAMES = (BigScreen, Scene, shades, BLIT, MASK, TRANB, TRANW, Plane)


def problems():
    console = Console(Display(16, 8))
    for code, words in CASES:
        tiles, matrix = PlaneTiles(16, b"\xff" * 96), Matrix(20, 20)
        steps = Matrix.from_rows([[0, 1], [2, 0]])
        plane, screen = AnimatedPlane(matrix, tiles, steps, 1), Screen()
        big = plane.big
        big.data[:] = b"\x55" * 5440
        names = {"console": console, "tiles": tiles, "matrix": matrix, "steps": steps, "big": big}
        names.update({"plane": plane, "screen": screen})
        if "layer" in code:
            names["layer"] = ScreenLayer(Screen(), (1, 2))
        names.update(globals())
        try:
            exec(code, names)
            yield code, "no error"
        except ValueError as error:
            if words not in str(error) or len(str(error)) > 120:
                yield code, str(error)
        if any(screen.data) or big.data != b"\x55" * 5440 or plane.step == 1:
            yield code, "something was changed"


PROBLEMS = list(problems())

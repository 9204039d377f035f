"""What a port of a C program passes: arrays of numbers, and null for a table."""

import pytest

from support.micropython import run_micropython

PORT = """
from array import array
from tilebeam.planes.plane import Plane
from tilebeam.planes.screen import Screen
from tilebeam.planes.tiles import Matrix, PlaneTiles

rows = [0] * 16 * 300 + [0xF001] * 16
for numbers in list, tuple, lambda values: array("H", values):
    plane = Plane(Matrix(2, 1, numbers([0, 300]), 16), PlaneTiles(16, numbers(rows)))
    screen = Screen()
    plane.draw(screen)
    print(screen.data[:4].hex(), end=" ")
plane.big.draw_shifted(screen, 0, 0, [8] * 128, None)
print(screen.data[:4].hex())
"""


@pytest.mark.parametrize("run", [lambda code: exec(code, {}), run_micropython])
def test_a_number_is_a_row_of_a_tile_or_a_cell(run, capsys):
    printed = run(PORT) or capsys.readouterr().out
    assert printed.split() == ["0000f001"] * 3 + ["00f00100"]

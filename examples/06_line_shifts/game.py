"""Each line of the screen can show a layer shifted. A changes between a reflection and a ripple."""

import math

from tilebeam import A, LineShifts, Scene

# Worked out once, because floats allocate on a board.
WAVE = [round(3 * math.sin(at * math.pi / 16)) for at in range(32)]
SHORE_Y = 160  # in the map


def main(console):
    level = console.load("lake")
    shifts = LineShifts(console.height)
    for layer in level.layers:
        layer.shifts = shifts
        layer.loop_x = True  # so that no gap opens at the sides
    scene = Scene(level)
    across, down = shifts.x, shifts.y
    shore = console.height * 2 // 3
    scene.camera.y = SHORE_Y - shore
    reflecting = True

    for step in console.frames():
        if console.keys.pressed(A):
            reflecting = not reflecting
        for line in range(console.height):
            depth = max(0, line - shore)
            across[line] = WAVE[(line + step) % 32] if depth or not reflecting else 0
            # A line moved down by twice its depth shows what lies as far above the shore.
            down[line] = 2 * depth if reflecting else 0
        console.show(scene)

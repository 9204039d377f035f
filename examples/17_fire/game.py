"""A palette fire: an index is a heat, and the palette gives it a colour.

Left and right blow on it, and A changes the fuel, which changes only the palette.
"""

from tilebeam import ESC, A, Scene, TileMap, TileSet
from tilebeam.graphics.effects import gradient
from tilebeam.kit.random import Random

HOTTEST = 48
FUELS = (
    (0x000000, 0xB01808, 0xFFB020, 0xFFFFF0),
    (0x000000, 0x1828B0, 0x30C8FF, 0xF0FFFF),
    (0x000000, 0x107020, 0xA8F030, 0xFFFFF0),
)


def burn(palette, fuel):
    third = HOTTEST // 3
    for i in range(3):
        gradient(palette, i * third, (i + 1) * third, fuel[i], fuel[i + 1])


def main(console):
    # About 2,000 cells on any screen: Python visits each of them in every step.
    side = 1
    while console.width * console.height > 2200 * side * side:
        side += 1
    columns = -(-console.width // side)
    rows = -(-console.height // side) + 2  # the embers lie below the screen
    # Cell n shows tile n - 1, which is a square of index n.
    squares = b"".join(bytes((heat,)) * (side * side) for heat in range(1, HOTTEST + 1))
    fire = TileMap(TileSet(side, side, squares), columns, rows)
    scene = Scene(fire)

    random = Random(17)
    most_cooling = 2 + 2 * HOTTEST // rows
    cooling = bytes(random.below(most_cooling) for _ in range(1024))
    heat = fire.cells
    embers = len(heat) - 2 * columns
    fuel = 0
    burn(console.palette, FUELS[fuel])

    for _ in console.frames(fps=30):
        if console.keys.pressed(ESC):
            return
        if console.keys.pressed(A):
            fuel = (fuel + 1) % len(FUELS)
            burn(console.palette, FUELS[fuel])

        for at in range(embers, len(heat)):
            heat[at] = max(HOTTEST // 3, min(heat[at] + random.between(-7, 8), HOTTEST))
        below = columns - console.keys.dx
        noise = random.below(1024)
        for at in range(embers):
            source = at + below
            warmth = heat[source - 1] + 6 * heat[source] + heat[source + 1] + 3 >> 3
            warmth -= cooling[at + noise & 1023]
            heat[at] = warmth if warmth > 0 else 0
        fire.invalidate()
        console.show(scene)

"""Layers that share a cache, under a wandering camera, against a redraw by numpy."""

import random

import numpy as np
import pytest

from tilebeam import Console, Remap, Scene, TileMap, kernels
from tilebeam.assets.container import read_container
from tilebeam.assets.graphic import make_graphic
from tilebeam.io.display import Display
from tilebeam_host.assets.building.paging.frames import Frames
from tilebeam_host.assets.building.storing import Stored
from tilebeam_host.checks.cpus import kernel_set

WIDTH, HEIGHT, SIDE, TILES = 44, 28, 8, 200


class Glass(Display):
    def __init__(self):
        super().__init__(WIDTH, HEIGHT)
        self.indices = np.zeros((HEIGHT, WIDTH), np.uint8)

    def write(self, pixels, offset, stride, x, y, width, height):
        rows = np.ndarray((height, width), np.uint8, pixels, offset, (stride, 1))
        self.indices[y : y + height, x : x + width] = rows


def paged_tiles(art, slots, folder):
    description = {"width": SIDE, "height": SIDE, "key": 0, "animations": {}}
    stored = Stored(description, [art.tobytes()])
    Frames(stored, description, 1024).page(slots)
    (folder / "tiles").write_bytes(stored.packed())
    description, buffers = read_container(str(folder / "tiles"))
    return make_graphic(description, buffers, description["pieces"])


# From less than a row, by way of a screen and all that is round it, to every tile.
@pytest.mark.parametrize("slots", [2, 20, 40, 50, 70, TILES])
@pytest.mark.parametrize("name", ["tilebeam_host.kernels", "shim"])
def test_each_picture_is_right_whatever_the_cache_holds(name, slots, tmp_path):
    kernels.use(name if "." in name else kernel_set(name).package)
    dice, luck = random.Random(slots), np.random.default_rng(slots)
    art = luck.integers(0, 6, (TILES, SIDE, SIDE), np.uint8)
    tiles, remap = paged_tiles(art, slots, tmp_path), Remap(range(TILES))
    # Tiles change from west to east, so a journey loses some for good.
    grids = luck.integers(0, 20, (2, 12, 60), np.uint8) + 3 * np.arange(60, dtype=np.uint8)
    layers = [TileMap(tiles, 60, 12, grid.tobytes(), remap=remap) for grid in grids]
    # This one never moves, so only the others' journeys can take its tile away.
    fixed = TileMap(tiles, 1, 1, bytes([TILES - 1]), remap=remap, parallax=0)
    glass, scene, entries = Glass(), Scene(*layers, fixed), np.arange(TILES)
    console, camera = Console(glass), scene.camera
    for step in range(90):
        far = step % 23 == 22
        camera.x = dice.randrange(400) if far else max(camera.x + dice.randint(-1, 3), 0) % 430
        camera.y = min(max(camera.y + dice.randint(-2, 2), 0), 68)
        column, row = (camera.x + dice.randrange(WIDTH)) // SIDE, camera.y // SIDE + 1
        if step % 7 == 6:
            grids[1, row, column] = cell = dice.randrange(TILES)
            layers[1].set(column, row, cell)
        if step % 41 == 40:
            cell = int(grids[0, row, column])
            remap[cell] = entries[cell] = dice.randrange(TILES)
        console.show(scene)
        y, x = np.indices((HEIGHT, WIDTH)) + np.array([camera.y, camera.x])[:, None, None]
        lower, upper = art[entries[grids[:, y // SIDE, x // SIDE]], y % SIDE, x % SIDE]
        corner, top = upper[:SIDE, :SIDE], art[entries[TILES - 1]]
        corner[:] = np.where(top, top, corner)
        assert (glass.indices == np.where(upper, upper, lower)).all(), step

"""Small games and maps to run, the command line in this process, and reading pictures back."""

import json
import textwrap

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tilebeam_host.cli import main

# A white 4x4 square on blue, which the arrows move and a touch places.
SQUARE_GAME = """
from tilebeam import A, BLUE, ESC, START, WHITE, Graphic, Scene, Sprite

def main(console):
    square = Graphic(4, 4)
    square.fill(WHITE)
    console.palette[BLUE] = 0x102080
    console.palette[WHITE] = 0xFFFFFF
    hero = Sprite(square, x=10, y=10)
    scene = Scene(hero, background=BLUE)
    for _ in console.frames(fps=30):
        hero.x += console.keys.dx
        hero.y += console.keys.dy
        if console.touch.down:
            hero.x, hero.y = console.touch.x, console.touch.y
        if console.keys.pressed(A):
            hero.x = 1 // 0
        console.show(scene)
        if console.keys.pressed(START | ESC):
            return
"""


def write_game(folder, code=SQUARE_GAME):
    (folder / "assets").mkdir(parents=True, exist_ok=True)
    (folder / "game.py").write_text(textwrap.dedent(code), "utf-8")
    return folder


def square_at(picture):
    """Where the square of SQUARE_GAME is."""
    rows, columns = np.nonzero((picture == 255).all(axis=2))
    assert len(rows) == 16
    return int(columns.min()), int(rows.min())


def write_map(folder, columns, rows, **layer):
    """A map of random 8x8 tiles with holes. Returns its path, and its RGBA picture."""
    random = np.random.default_rng(1)
    colors = random.integers(0, 256, (20, 4), np.uint8)
    colors[:, 3] = 255
    tiles = colors[random.integers(0, len(colors), (6, 8, 8))]
    Image.fromarray(np.concatenate(tiles)).save(folder / "tiles.png")
    cells = random.integers(0, len(tiles) + 1, (rows, columns))
    size = {"width": columns, "height": rows}
    tile_size = {"tilewidth": 8, "tileheight": 8}
    tileset = {"firstgid": 1, "name": "t", "image": "tiles.png", "columns": 1, "tilecount": 6}
    document = {
        **size,
        **tile_size,
        "orientation": "orthogonal",
        "tilesets": [tileset | tile_size | {"imagewidth": 8, "imageheight": 48}],
        "layers": [
            {"type": "tilelayer", "name": "a", "data": cells.ravel().tolist()} | size | layer
        ],
    }
    (folder / "map.tmj").write_text(json.dumps(document))
    blocks = np.concatenate([np.zeros_like(tiles[:1]), tiles])[cells]
    return folder / "map.tmj", blocks.transpose(0, 2, 1, 3, 4).reshape(rows * 8, columns * 8, 4)


def tilebeam(*arguments):
    """Run a command, and return its exit status."""
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return stop.value.code


def read_png(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))


def read_gif(path):
    """Each picture, with its duration in milliseconds."""
    with Image.open(path) as image:
        return [
            (np.asarray(frame.convert("RGB")), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]

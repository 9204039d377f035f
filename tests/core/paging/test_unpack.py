"""Tiles and chunks come back from their pieces, in every kernel set, and junk stays in bounds."""

import random

import numpy as np
import pytest

from tilebeam import kernels
from tilebeam_host.assets.building.container import sealed
from tilebeam_host.assets.building.paging.squeezing import pack_cells, pack_pixels
from tilebeam_host.checks.cpus import kernel_set

SETS = [kernels.PLAIN, "tilebeam_host.kernels", "shim", "xtensawin", "rv32imc"]


def unpackers(name):
    kernels.use(name if "." in name else kernel_set(name).package)
    return kernels.load("unpack")


def tiles():
    dice = np.random.default_rng(1)
    for colors in (1, 2, 3, 4, 5, 8, 16, 17, 40, 100, 200):
        for height, width, margin in (
            (16, 16, 0),
            (9, 7, 0),
            (9, 17, 0),
            (12, 10, 2),
            (1, 1, 0),
            (1, 300, 0),
        ):
            tile = dice.choice(dice.permutation(256)[:colors], (height, width)).astype(np.uint8)
            yield np.pad(tile, ((margin, 1 if margin else 0), (0, margin)), constant_values=7)


def chunks(top):
    dice = np.random.default_rng(2)
    few = dice.integers(0, top, 5)
    yield dice.integers(0, top, 256)
    yield dice.permutation(256) + top - 256
    yield dice.choice(few, 256)
    yield dice.integers(top - 9, top, 256)
    yield dice.choice(few, 256) * (dice.random(256) < 0.07)
    yield dice.integers(0, top, 16).repeat(16)
    yield np.tile(dice.integers(0, top, 16), 16)
    yield np.arange(256) == 255


@pytest.mark.parametrize("name", SETS)
def test_pixels_come_back(name):
    unpack = unpackers(name).unpack_pixels
    for number, tile in enumerate(tiles()):
        piece = bytearray(sealed(pack_pixels(tile, 7 if number % 3 else None)))
        height, width = tile.shape
        pixels = bytearray(b"\xee" * (height + 2) * (width + 3))
        assert unpack(pixels, piece, len(piece), width + 5, width + 3, width, height) == 1
        assert pixels == np.pad(tile, ((1, 1), (2, 1)), constant_values=0xEE).tobytes()


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("size", [1, 2])
def test_cells_come_back(name, size):
    unpack = unpackers(name).unpack_cells
    for chunk in chunks(256**size):
        cells = bytearray(512 * size)
        piece = bytearray(pack_cells(chunk.astype(np.uint16), size))
        assert unpack(cells, piece, len(piece), 256, size) == 1
        assert cells == bytes(256 * size) + chunk.astype(f"<u{size}").tobytes()


def test_few_colours_and_empty_areas_take_few_bytes():
    stripes = np.arange(256, dtype=np.uint8).reshape(16, 16)
    sizes = [len(pack_pixels(stripes % colors + 1, 0)) - colors for colors in (2, 4, 5, 16, 17)]
    assert sizes == [9 + 32, 9 + 64, 9 + 96, 9 + 128, 9 + 160]
    assert len(pack_pixels(np.pad(stripes[:8, :8] % 4 + 1, 28), 0)) == 9 + 4 + 16
    sparse = np.zeros(256, np.uint16)
    sparse[[3, 90]] = 1000, 2000
    assert len(pack_cells(sparse, 2)) <= 7 + 32 + 3


def test_every_set_treats_junk_alike_and_stays_in_its_buffers():
    """The checkers raise at a stray access."""
    dice = random.Random(3)
    pieces = []
    for _ in range(150):
        piece = bytearray(dice.randbytes(dice.choice([9, 16, 40, 300])))
        piece[:2] = dice.choice([0, 1, 2, 3, 4, 8, 16, 17, 200]), dice.choice([0, 0, 3, 255])
        piece[2:7] = (dice.choice([0, 0, 1, 2, 5, 16, 255]) for _ in range(5))
        piece[6:9] = piece[6] // 255, dice.randrange(8), 0
        pieces.append(piece)
    outcomes = []
    for name in SETS[:4]:
        group, outcome = unpackers(name), []
        for piece in pieces:
            pixels, cells = bytearray(30), bytearray(512)
            outcome.append(group.unpack_pixels(pixels, piece, len(piece), 0, 6, 6, 5) and pixels)
            outcome.append(group.unpack_cells(cells, piece, len(piece), 0, 2) and cells)
        outcomes.append(outcome)
    assert 0 < outcomes[0].count(0) < len(outcomes[0]) - 20
    assert all(outcome == outcomes[0] for outcome in outcomes)

"""`tilebeam.kernels.leds` in numpy."""

from array import array

import numpy as np


def place(
    chain: bytearray,
    colors: bytearray,
    pixels: bytearray,
    places: "array[int]",
    offset: int,
    stride: int,
    first: int,
    pitch: int,
    width: int,
    height: int,
) -> None:
    indices = np.ndarray((height, width), np.uint8, pixels, offset, (stride, 1))
    leds = np.ndarray((height, width), np.uint16, places, 2 * first, (2 * pitch, 2))
    triples = np.ndarray((len(chain) // 3, 3), np.uint8, chain)
    triples[leds] = np.ndarray((256, 3), np.uint8, colors)[indices]


def total(chain: bytearray, count: int) -> int:
    return int(np.frombuffer(chain, np.uint8, count).sum())


def dim(out: bytearray, chain: bytearray, count: int, scale: int) -> None:
    full = np.frombuffer(chain, np.uint8, count).astype(np.uint16)
    np.frombuffer(out, np.uint8, count)[:] = full * scale >> 8

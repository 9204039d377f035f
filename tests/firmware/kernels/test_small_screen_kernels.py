"""The groups `mono` and `leds` agree with their plain definitions, on every set and CPU."""

import importlib
from array import array
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilebeam.kernels import leds, mono
from tilebeam_host.cpus import kernel_set

pytestmark = pytest.mark.parametrize("name", ["numpy", "shim", "xtensawin", "rv32imc"])
RANDOM = st.randoms(use_true_random=True)


@cache
def group(name, module):
    package = "tilebeam_host.kernels" if name == "numpy" else kernel_set(name).package
    return importlib.import_module(f"{package}.{module}")


def rectangle(rng, screen_width, screen_height):
    """Its pixels end where the buffer does, so a read past them is caught."""
    x, y = rng.randrange(screen_width), rng.randrange(screen_height)
    width, height = rng.randint(1, screen_width - x), rng.randint(1, screen_height - y)
    offset, stride = rng.randrange(5), width + rng.randrange(5)
    pixels = bytearray(rng.randbytes(offset + (height - 1) * stride + width))
    return pixels, offset, stride, x, y, width, height


@given(rng=RANDOM)
def test_mono_pack(name, rng):
    screen_width, pages = rng.randint(1, 12), rng.randint(1, 3)
    greys = bytearray(rng.choices(range(5), k=256))
    arguments = (greys, *rectangle(rng, screen_width, 8 * pages), screen_width)
    expected = bytearray(rng.randbytes(screen_width * pages))
    found = expected.copy()
    mono.pack(expected, *arguments)
    group(name, "mono").pack(found, *arguments)
    assert found == expected


def test_each_grey_lights_its_share_of_a_cell(name):
    pages = bytearray(10)
    ramp = bytearray([0, 0, 1, 1, 2, 2, 3, 3, 4, 4])
    group(name, "mono").pack(pages, bytearray(range(256)), ramp, 0, 0, 0, 0, 10, 2, 10)
    assert list(pages) == [0, 0, 1, 0, 1, 2, 1, 3, 3, 3]


@given(rng=RANDOM)
def test_leds_place(name, rng):
    pitch, rows = rng.randint(1, 9), rng.randint(1, 9)
    places = array("H", rng.sample(range(pitch * rows), pitch * rows))
    pixels, offset, stride, x, y, width, height = rectangle(rng, pitch, rows)
    colors = bytearray(rng.randbytes(768))
    arguments = (colors, pixels, places, offset, stride, y * pitch + x, pitch, width, height)
    expected = bytearray(rng.randbytes(3 * len(places)))
    found = expected.copy()
    leds.place(expected, *arguments)
    group(name, "leds").place(found, *arguments)
    assert found == expected


@given(data=st.binary(min_size=2, max_size=60), scale=st.integers(0, 256))
def test_leds_total_and_dim(name, data, scale):
    count = len(data) - 1
    for kernels in (leds, group(name, "leds")):
        out = bytearray(data)
        kernels.dim(out, bytearray(data), count, scale)
        assert list(out) == [byte * scale // 256 for byte in data[:-1]] + [data[-1]]
        assert kernels.total(bytearray(data), count) == sum(data[:-1])

"""Collecting often is for loading alone. In play it would make steps stutter."""

import pytest

from support.micropython import run_micropython

pytestmark = pytest.mark.cpython_only


def test_every_load_lowers_the_threshold_until_the_next_picture():
    printed = run_micropython("""
import gc
from tilebeam import Console, Scene
from tilebeam.io.display import Display

class Assets:
    packed_cache = None

    def attach(self, *given):
        pass

    def load(self, name):
        pass

console = Console(Display(32, 16), assets=Assets())
for _ in range(2):
    console.load("level")
    print(gc.threshold() > 0)
    console.show(Scene())
    print(gc.threshold() > 0)
""")
    assert printed.split() == ["True", "False"] * 2

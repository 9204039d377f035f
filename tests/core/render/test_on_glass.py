"""Whatever a game changes, the glass equals a total redraw: real driver, independent model."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.random_scenes import random_record
from support.redraw import Redraw
from support.virtual import altered_board, real_console
from tilebeam.conform.scenes import Replay


def play(board, seed):
    """Returns how many pictures scrolled the panel."""
    record = random_record(seed, (board.width, board.height), 14)
    redraw = Redraw(record)
    scrolls = []
    with real_console(board) as (console, virtual):
        scroll = console.display.scroll
        console.display.scroll = lambda pixels: (scrolls.append(pixels), scroll(pixels))
        replay = Replay(record, console.display)
        for number, edits in enumerate(record["steps"]):
            replay.step(edits)
            red, green, blue = np.moveaxis(virtual.screen.picture().astype(int), 2, 0)
            glass = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
            assert (glass == redraw.step(edits)).all(), f"picture {number}: {edits}"
    return len(scrolls)


@pytest.mark.parametrize("hardware_scroll", [True, False])
@pytest.mark.parametrize("rotation", range(4))
def test_the_glass_equals_a_total_redraw(rotation, hardware_scroll):
    # Offset glass on the ST7789, a mirrored ILI9341, and the ILI9342C, which scrolls the other way.
    names = ["t-display", "t-display", "macchiato32", "cyd", "m5stack-core"]
    display = {"rotation": rotation, "hardware_scroll": hardware_scroll}
    scrolls = []

    @settings(max_examples=8 if hardware_scroll else 3)
    @given(st.sampled_from(names), st.integers(0, 1 << 30))
    def check(name, seed):
        scrolls.append(play(altered_board(name, display), seed))

    check()
    assert (sum(scrolls) > 0) == hardware_scroll

"""Copies the example games, and looks for their art on the screen."""

import shutil

import numpy as np
from PIL import Image

from support import ROOT
from support.virtual import in_rgb565


def copy_example(name, folder):
    ignore = shutil.ignore_patterns(".tilebeam")
    return shutil.copytree(ROOT / "examples" / name, folder / name, ignore=ignore)


def find(picture, game, name, width=None):
    """Where the first frame of that art is wholly in view, as (x, y); otherwise None."""
    art = np.array(Image.open(game / "assets" / f"{name}.png"))[:, :width]
    windows = np.lib.stride_tricks.sliding_window_view(in_rgb565(picture), (*art.shape[:2], 3))
    ys, xs = np.indices(windows.shape[:2]).reshape(2, -1)
    colors = in_rgb565(art)
    for y, x in np.argwhere(art[..., 3]):
        same = (windows[ys, xs, 0, y, x] == colors[y, x]).all(axis=1)
        ys, xs = ys[same], xs[same]
    return (xs[0], ys[0]) if len(xs) else None

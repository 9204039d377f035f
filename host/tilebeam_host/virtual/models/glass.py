"""Where a colour panel's glass lies over its controller's memory, and how it is held."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from tilebeam_host.mirror import Rect

MY, MX, MV, ML, BGR = 0x80, 0x40, 0x20, 0x10, 0x08

Grid = TypeVar("Grid", bound=np.ndarray[Any, Any])


@dataclass(frozen=True)
class Glass:
    columns: int  # of the memory
    lines: int
    place: Rect  # in the memory
    upright: int  # the MADCTL bits that draw the right way up for whoever holds the board
    bgr: bool = False  # the glass has its red and blue filters exchanged
    inverted: bool = False  # it shows true colours only with inversion on


def addressed(memory: Grid, madctl: int) -> Grid:
    """A view of `memory` (lines x columns) in which [row, column] is that address."""
    view = memory[:: -1 if madctl & MY else 1, :: -1 if madctl & MX else 1]
    return view.T if madctl & MV else view  # type: ignore[return-value]


def mirrored(rect: Rect, madctl: int, columns: int, lines: int) -> Rect:
    x, y, width, height = rect
    if madctl & MX:
        x = columns - x - width
    if madctl & MY:
        y = lines - y - height
    return x, y, width, height


def exchanged(rect: Rect, madctl: int) -> Rect:
    x, y, width, height = rect
    return (y, x, height, width) if madctl & MV else rect


def within(rect: Rect, frame: Rect) -> Rect | None:
    """The part of `rect` inside `frame`, measured from the frame's corner."""
    left, top = max(rect[0], frame[0]), max(rect[1], frame[1])
    right = min(rect[0] + rect[2], frame[0] + frame[2])
    bottom = min(rect[1] + rect[3], frame[1] + frame[3])
    if left >= right or top >= bottom:
        return None
    return left - frame[0], top - frame[1], right - left, bottom - top

"""The graphics of a level's tile objects, cut into parts of one size for one cache."""

import math
from typing import Any

import numpy as np

from tilebeam_host.assets.building.paging.frames import Frames, distinct_parts, parts_of
from tilebeam_host.assets.building.storing import Stored

_MOST_PART_BYTES = 1024
_PART_LINES = range(8, 21)  # a picture is drawn a few lines at a time
_PART_WIDTHS = range(16, 129)
_HANDLING_PIXELS = 400  # finding and reading a part takes about as long as unpacking so many


class SharedFrames:
    """`frames` has each different part as a frame. `entries` describe the graphics."""

    def __init__(self, stored: Stored, entries: list[dict[str, Any]]) -> None:
        self._stored = stored
        self._entries = entries
        width, height = _part_size(entries)
        self._entry = {"width": width, "height": height}
        cut = []
        for entry in entries:
            pixels = np.frombuffer(stored.buffers[entry["pixels"]], np.uint8)
            pixels = pixels.reshape(-1, entry["height"], entry["width"])
            overhang = (0, 0), (0, -entry["height"] % height), (0, -entry["width"] % width)
            cut.append(parts_of(np.pad(pixels, overhang), width, height))
        parts, numbers = distinct_parts(np.concatenate(cut))
        self._tables = np.split(numbers.astype("<u2"), np.cumsum([len(each) for each in cut[:-1]]))
        self.table_bytes = 2 * len(numbers)
        # The level gains nothing until it is known to be paged.
        self.frames = Frames(Stored({}, [parts.tobytes()]), self._entry, _MOST_PART_BYTES)

    def page(self, slots: int) -> None:
        stored = self._stored
        for entry, table in zip(self._entries, self._tables, strict=True):
            entry["parts"] = entry.pop("pixels")
            stored.buffers[entry["parts"]] = table.tobytes()
        shared = self._entry | {"pixels": stored.add(self.frames.parts.tobytes())}
        Frames(stored, shared, _MOST_PART_BYTES).page(slots)
        stored.description["shared_parts"] = shared


def _part_size(entries: list[dict[str, Any]]) -> tuple[int, int]:
    """That with which drawing each graphic once is the least work."""

    def work(size: tuple[int, int]) -> int:
        width, height = size
        parts = sum(
            math.ceil(entry["width"] / width) * math.ceil(entry["height"] / height)
            for entry in entries
        )
        return parts * (width * height + _HANDLING_PIXELS)

    sizes = ((width, height) for width in _PART_WIDTHS for height in _PART_LINES)
    return min((size for size in sizes if math.prod(size) <= _MOST_PART_BYTES), key=work)

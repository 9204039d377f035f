"""The frames of a graphic or the tiles of a level, as pieces for `tilebeam.paging.cache`."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels.layout import EMPTY, KEYED, NO_TILE, OPAQUE
from tilebeam.paging.reader import MAX_UNITS
from tilebeam_host.assets.building.container import sealed, unit_bytes_for
from tilebeam_host.assets.building.paging.squeezing import MAX_PIECE_HEIGHT, pack_pixels
from tilebeam_host.assets.building.storing import Stored
from tilebeam_host.mirror import Pixels

_PART_BYTES = 768  # larger parts waste the cache, and smaller ones take more tables and reads
_PART_SHAPE = 3  # wide, since a picture is drawn a few lines at a time
_MOST_PART_LINES = 32


class Frames:
    """`entry` describes them. A frame over `whole_bytes` is cut into equal parts."""

    def __init__(self, stored: Stored, entry: dict[str, Any], whole_bytes: int) -> None:
        self._stored = stored
        self._entry = entry
        self._key: int | None = entry.get("key", 0)
        self._buffer: int = entry.get("pixels", 0)
        width, height = int(entry["width"]), int(entry["height"])
        whole = width * height <= whole_bytes and height <= MAX_PIECE_HEIGHT
        self.part_width, self.part_height = (width, height) if whole else _part_size(width, height)
        self.across, self.down = width // self.part_width, height // self.part_height
        self.is_cut = self.across * self.down > 1
        pixels = np.frombuffer(stored.buffers[self._buffer], np.uint8)
        self.pixel_bytes = len(pixels)
        self.count = len(pixels) // (width * height)
        self.parts = parts_of(pixels.reshape(-1, height, width), self.part_width, self.part_height)
        self.part_bytes = self.part_width * self.part_height
        numbers = np.arange(len(self.parts))
        if self.is_cut:
            self.parts, numbers = distinct_parts(self.parts)
        self.numbers: NDArray[Any] = numbers.reshape(self.count, self.down, self.across)
        holes = self.parts == (-1 if self._key is None else self._key)
        self.classes = np.select([holes.all((1, 2)), holes.any((1, 2))], [EMPTY, KEYED], OPAQUE)

    @property
    def can_be_paged(self) -> bool:
        return len(self.parts) < NO_TILE

    @cached_property
    def packed(self) -> list[bytes]:
        return [pack_pixels(part, self._key) for part in self.parts]

    def mean_piece_bytes(self) -> int:
        return sum(map(len, self.packed)) // len(self.packed)

    def parts_in(self, width: int, height: int) -> tuple[int, int]:
        """The most columns and rows of parts that so many pixels can touch."""
        return (width - 2) // self.part_width + 2, (height - 2) // self.part_height + 2

    def page(self, slots: int) -> None:
        """Move the pixels from their buffer to the pieces."""
        stored = self._stored
        packed = self.packed
        unit = unit_bytes_for(max(map(len, packed)), MAX_UNITS)
        while sum(len(piece) // unit + 2 for piece in packed) > 0xFFFF:
            unit *= 2
        pieces = [sealed(piece, unit) for piece in packed]
        units = [len(piece) // unit for piece in pieces]
        stored.buffers[self._buffer] = np.cumsum([0, *units]).astype("<u2").tobytes()
        paged = self._entry["paged"] = {
            "offset": stored.pieces.add(b"".join(pieces)),
            "unit_bytes": unit,
            "most_units": max(units),
            "starts": self._buffer,
            "frames": self.count,
            "part_size": [self.part_width, self.part_height],
            "slots": slots,
        }
        self._entry.pop("pixels", None)
        if "classes" in self._entry:
            stored.buffers[self._entry.pop("classes")] = b""
        paged["classes"] = stored.add(self.classes.astype(np.uint8).tobytes())
        if self.is_cut:
            paged["parts"] = stored.add(self.numbers.astype("<u2").tobytes())


def parts_of(frames: Pixels, width: int, height: int) -> Pixels:
    """Frame by frame, and row by row."""
    parts = frames.reshape(-1, height, frames.shape[2] // width, width)
    return parts.swapaxes(1, 2).reshape(-1, height, width)


def distinct_parts(parts: Pixels) -> tuple[Pixels, NDArray[Any]]:
    """Each once, and the number among those of each that was given."""
    rows = np.ascontiguousarray(parts).reshape(len(parts), -1)
    _, firsts, numbers = np.unique(
        rows.view(f"V{rows.shape[1]}"), return_index=True, return_inverse=True
    )
    return parts[firsts], numbers.ravel()


def _part_size(width: int, height: int) -> tuple[int, int]:
    """Parts divide the frame exactly, so that it can loop and be flipped."""

    def misfit(size: tuple[int, int]) -> float:
        area, shape = size[0] * size[1] / _PART_BYTES, size[0] / size[1] / _PART_SHAPE
        return abs(math.log(area)) + abs(math.log(shape)) / 2

    widths = [side for side in range(1, width + 1) if width % side == 0]
    heights = [side for side in range(1, _MOST_PART_LINES + 1) if height % side == 0]
    return min(((across, down) for across in widths for down in heights), key=misfit)

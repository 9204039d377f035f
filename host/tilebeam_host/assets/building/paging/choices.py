"""What of an asset can stay in flash, and what its cache would cost."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any

from tilebeam.kernels.unpack import CHUNK_CELLS, CHUNK_SIDE
from tilebeam.paging.chunks import MAX_CHUNKS
from tilebeam_host.assets.building.budget import LOOK_BYTES
from tilebeam_host.assets.building.container import sealed
from tilebeam_host.assets.building.paging.cells import cell_bytes_of, page_cells
from tilebeam_host.assets.building.paging.crowding import Crowding
from tilebeam_host.assets.building.paging.frames import Frames
from tilebeam_host.assets.building.paging.sharing import SharedFrames
from tilebeam_host.assets.building.storing import Stored

_MARGINS_PIXELS = 48  # round the screen, where the engine reads ahead
_WHOLE_TILE_BYTES = 1024  # larger tiles and frames are cut into parts
_WHOLE_FRAME_BYTES = 4096
_SMALL_LAYER_BYTES = 1024  # no larger than what paging it would take
_SPRITE_CACHE_BYTES = 3072
_SMALL_TABLE_BYTES = 256
_FAR_CHUNKS = 4  # of each layer that bodies collide with: those that meet at a corner
# What the engine's objects take on a board, besides their buffers.
_CACHE_BYTES = 900
_CHUNKS_BYTES = 1900
_PAGER_BYTES = 800
_RING_BYTES = 400
_SHARER_BYTES = 200
_BYTES_A_PART = 4
_BYTES_A_SLOT = 8


class Urgency(IntEnum):
    """Whose cache grows first."""

    CELLS = 0
    SPRITES = 1
    TILES = 2
    IMAGE_LAYERS = 3
    PICTURES = 4


@dataclass
class Choice:
    part: str  # as the budget names it
    urgency: Urgency
    whole_bytes: int
    largest_buffer_bytes: int
    table_bytes: int
    slot_bytes: int
    least_slots: int  # one would do, but with fewer than these it crawls
    enough_slots: int  # with these a screen reads no part twice
    ample_slots: int  # with these the engine also reads ahead
    page: Callable[[int], None]
    piece_bytes: Callable[[], int]  # what a slot's content takes when packed; slow to find
    slots: int | None = None  # None: it stays whole
    spared_bytes: int = 0  # of the level's tables, which it does without when paged

    @property
    def is_crowded(self) -> bool:
        return self.slots is not None and self.slots < self.enough_slots

    @property
    def ram_bytes(self) -> int:
        if self.slots is None:
            return self.whole_bytes
        slots_bytes = self.slots * (self.slot_bytes + _BYTES_A_SLOT)
        return self.table_bytes + slots_bytes - self.spared_bytes


def choices_of(stored: Stored, width: int, height: int) -> Iterator[Choice]:
    """For a screen of this size."""
    description = stored.description
    if description["kind"] == "graphic":
        yield from _graphic(stored, description, "data", width, height)
    elif description["kind"] == "tiles":
        yield from _tile_set(stored, width, height)
    elif description["kind"] == "level":
        for number in range(len(description["sheets"])):
            yield from _sheet(stored, number, width, height)
        yield from _tile_objects(stored, width, height)
        yield from _cells(stored, width, height)


def _frames(
    frames: Frames, part: str, urgency: Urgency, slots: tuple[int, int, int], other_bytes: int = 0
) -> Iterator[Choice]:
    if frames.can_be_paged:
        tables = _CACHE_BYTES + frames.part_bytes + _BYTES_A_PART * len(frames.parts) + other_bytes
        tables += 2 * frames.numbers.size * frames.is_cut
        least, enough, ample = (min(count, len(frames.parts)) for count in slots)
        whole = frames.pixel_bytes
        yield Choice(
            part,
            urgency,
            whole,
            whole,
            tables,
            frames.part_bytes,
            least,
            max(enough, least),
            max(ample, enough, least),
            frames.page,
            frames.mean_piece_bytes,
        )


def _parts_in(frames: Frames, width: int, height: int) -> int:
    return math.prod(frames.parts_in(width, height))


def _pager_bytes(frames: Frames, width: int, height: int) -> int:
    ring = 2 * _parts_in(frames, width + _MARGINS_PIXELS, height + _MARGINS_PIXELS)
    return _PAGER_BYTES + ring * frames.is_cut


def _graphic(
    stored: Stored, entry: dict[str, Any], part: str, width: int, height: int
) -> Iterator[Choice]:
    frames = Frames(stored, entry, _WHOLE_FRAME_BYTES)
    if frames.is_cut:
        width, height = min(width, entry["width"]), min(height, entry["height"])
        strip, screen = _parts_in(frames, width, 1), _parts_in(frames, width, height)
        tables = _pager_bytes(frames, width, height) + 8 * frames.across * frames.down
        yield from _frames(frames, part, Urgency.PICTURES, (strip, strip, screen), tables)
    else:
        enough = max(_SPRITE_CACHE_BYTES // frames.part_bytes, 4)
        yield from _frames(frames, part, Urgency.SPRITES, (2, enough, 2 * enough))


def _tile_objects(stored: Stored, width: int, height: int) -> Iterator[Choice]:
    """The large ones share a cache. Small ones are quicker to draw uncut."""
    large = []
    for entry in stored.description["graphics"]:
        if entry["width"] * entry["height"] > _WHOLE_TILE_BYTES:
            large.append(entry)
        else:
            yield from _graphic(stored, entry, "tile objects", width, height)
    if large:
        shared = SharedFrames(stored, large)
        frames, sizes = shared.frames, [len(stored.buffers[entry["pixels"]]) for entry in large]
        slots = 2, 2 * _parts_in(frames, width, 1), _parts_in(frames, width, height)
        tables = shared.table_bytes + _SHARER_BYTES * len(large)
        for choice in _frames(frames, "tile objects", Urgency.IMAGE_LAYERS, slots, tables):
            yield replace(
                choice, whole_bytes=sum(sizes), largest_buffer_bytes=max(sizes), page=shared.page
            )


def _tile_set(stored: Stored, width: int, height: int) -> Iterator[Choice]:
    """The game makes its maps itself, so any cell may hold any tile."""
    frames = Frames(stored, stored.description, _WHOLE_TILE_BYTES)
    strip, screen = _parts_in(frames, width, 1), _parts_in(frames, width, height)
    slots = strip, screen // 3, screen
    yield from _frames(frames, "data", Urgency.TILES, slots, _pager_bytes(frames, width, height))


def _sheet(stored: Stored, number: int, width: int, height: int) -> Iterator[Choice]:
    sheet = stored.description["sheets"][number]
    frames = Frames(stored, sheet, _WHOLE_TILE_BYTES)
    if not frames.can_be_paged or frames.pixel_bytes <= 2 * _CACHE_BYTES:
        return
    crowding = Crowding(stored, number, frames)
    screen = crowding.most(width, height) + crowding.animated_parts
    wider = crowding.most(width + _MARGINS_PIXELS, height + _MARGINS_PIXELS)
    layers = sum(layer.get("sheet") == number for layer in stored.description["layers"])
    tables = layers * _pager_bytes(frames, width, height)
    # The layers share one table of looks, which has a value for each part of each cell value.
    values = len(stored.buffers[sheet["remap"]]) // 2
    tables += values * 6 * frames.across * frames.down
    tables += values * (2 * frames.across * frames.down + 4) * frames.is_cut
    part, urgency = ("image layers", Urgency.IMAGE_LAYERS) if number else ("tiles", Urgency.TILES)
    slots = _parts_in(frames, width // 3, 1), screen, wider + crowding.animated_parts
    for choice in _frames(frames, part, urgency, slots, tables):
        choice.spared_bytes = values * LOOK_BYTES * layers
        if not number and 4 * values > _SMALL_TABLE_BYTES:
            choice.spared_bytes += 4 * values
            choice.page = partial(_page_with_numbers, stored, frames)
        yield choice


def _page_with_numbers(stored: Stored, frames: Frames, slots: int) -> None:
    """Few games ask for the IDs of their tiles."""
    frames.page(slots)
    buffer = stored.description["tile_numbers"]
    piece, stored.buffers[buffer] = sealed(stored.buffers[buffer]), b""
    stored.description["tile_numbers"] = [stored.pieces.add(piece), len(piece)]


def _cells(stored: Stored, width: int, height: int) -> Iterator[Choice]:
    sheets = stored.description["sheets"]
    grids = [layer for layer in stored.description["layers"] if "cells" in layer]
    layers = [layer for layer in grids if len(stored.buffers[layer["cells"]]) > _SMALL_LAYER_BYTES]
    if not layers:
        return
    sizes = [len(stored.buffers[layer["cells"]]) for layer in layers]
    tables, edge, ample = _CHUNKS_BYTES, 0, 0
    for layer in layers:
        sheet = sheets[layer["sheet"]]
        columns = (width + _MARGINS_PIXELS) // sheet["width"] + 2
        rows = (height + _MARGINS_PIXELS) // sheet["height"] + 2
        across, down = columns // CHUNK_SIDE + 2, rows // CHUNK_SIDE + 2
        tables += _RING_BYTES + columns * rows * cell_bytes_of(layers)
        edge += max(across, down)
        ample += max(across + down, 4 * _FAR_CHUNKS * ("flags" in layer))
    far = _FAR_CHUNKS * sum("flags" in layer for layer in layers)
    slot_bytes = CHUNK_CELLS * cell_bytes_of(layers)
    enough, ample = min(max(edge, far), MAX_CHUNKS), min(ample, MAX_CHUNKS)
    page = partial(page_cells, stored, layers)
    yield Choice(
        "cells",
        Urgency.CELLS,
        sum(sizes),
        max(sizes),
        tables,
        slot_bytes,
        min(4, enough),
        enough,
        ample,
        page,
        lambda: slot_bytes // 2,
    )

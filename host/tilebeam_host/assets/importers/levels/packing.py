"""Grids as the engine holds them: a tile set, a remap table, and cells as narrow as will do."""

from typing import Any

import numpy as np

from tilebeam.kernels.layout import EMPTY, FLIP_X, FLIP_Y, KEYED, NO_TILE, OPAQUE
from tilebeam_host.assets.importers.levels.baking import too_varied
from tilebeam_host.assets.importers.levels.cell_pictures import BLANK, CellPictures
from tilebeam_host.assets.importers.levels.gids import distinct
from tilebeam_host.assets.importers.levels.grids import Grid, Numbers
from tilebeam_host.assets.importers.limits import MAX_CELL_VALUES, MAX_TILES
from tilebeam_host.assets.importers.source import Draft

Value = tuple[int, int]  # what a cell value stands for: a tile number, and a picture


def values_of(grid: Grid) -> tuple[list[Value], Numbers]:
    """The distinct contents of a grid's cells, and which of them each cell has."""
    pictures, picture_places = distinct(grid.pictures)
    if grid.tiles is None:
        return [(0, picture) for picture in pictures], picture_places
    tiles, tile_places = distinct(grid.tiles)
    pairs, places = distinct(tile_places.astype(np.int64) * len(pictures) + picture_places)
    return [
        (tiles[pair // len(pictures)], pictures[pair % len(pictures)]) for pair in pairs
    ], places


class Sheet:
    """The tiles and the cell values of layers that share them."""

    def __init__(
        self, pictures: CellPictures, width: int, height: int, placeable: list[Value]
    ) -> None:
        self._pictures = pictures
        self._size = width, height
        self.cells = {value: cell for cell, value in enumerate([(0, BLANK), *placeable])}
        self.placeable = len(self.cells)  # every layer has room for the values below this
        self._entries = {BLANK: NO_TILE}  # by image
        self._by_pixels: dict[bytes, int] = {}
        self._tiles: list[int] = []

    def pack_cells(self, values: list[Value], places: Numbers) -> tuple[int, bytes]:
        """The bits a cell, and the cells."""
        numbers = [self.cells.setdefault(value, len(self.cells)) for value in values]
        if len(self.cells) > MAX_CELL_VALUES:
            raise too_varied()
        top = max(*numbers, self.placeable - 1)
        if top > 255:
            return 16, np.array(numbers, "<u2")[places].tobytes()
        cells = np.array(numbers, np.uint8)[places]
        if top > 15:
            return 8, cells.tobytes()
        cells = np.pad(cells, ((0, 0), (0, cells.shape[1] % 2)))
        return 4, (cells[:, ::2] << 4 | cells[:, 1::2]).tobytes()

    def describe(self, draft: Draft) -> dict[str, Any]:
        """Add the buffers to `draft`, once every layer is packed."""
        remap, animations = [], []
        for cell, (_, picture) in enumerate(self.cells):
            frames, durations_ms = self._pictures[picture]
            entries = [self._entry(frame) for frame in frames]
            remap.append(entries[0])
            if len(entries) > 1:
                durations = [max(duration, 1) for duration in durations_ms]
                # Blending over water makes hundreds of these, which a board unpacks all at once.
                timing = durations[0] if len(set(durations)) == 1 else durations
                animations.append([cell, entries, timing, durations_ms[-1] > 0])
        width, height = self._size
        tiles = np.zeros((max(len(self._tiles), 1), height, width, 4), np.uint8)
        for number, image in enumerate(self._tiles):
            tiles[number] = self._pictures.images[image]
        drawn = tiles[..., 3] > 0
        classes = np.select(
            [drawn.all(axis=(1, 2)), drawn.any(axis=(1, 2))], [OPAQUE, KEYED], EMPTY
        )
        return {
            "width": width,
            "height": height,
            "pixels": draft.add(tiles),
            "classes": draft.add(classes.astype(np.uint8).tobytes()),
            "remap": draft.add(np.array(remap, "<u2").tobytes()),
            "animations": animations,
        }

    def _entry(self, image: int) -> int:
        """An image's remap entry. One that mirrors a stored tile is not stored again."""
        if image not in self._entries:
            pixels = self._pictures.images[image]
            if pixels.tobytes() not in self._by_pixels:
                if len(self._tiles) == MAX_TILES:
                    raise ValueError(f"it needs over {MAX_TILES:,} different tiles: split it up")
                for flips in (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y):
                    mirrored = pixels[
                        :: -1 if flips & FLIP_Y else 1, :: -1 if flips & FLIP_X else 1
                    ]
                    self._by_pixels.setdefault(mirrored.tobytes(), len(self._tiles) | flips)
                self._tiles.append(image)
            self._entries[image] = self._by_pixels[pixels.tobytes()]
        return self._entries[image]

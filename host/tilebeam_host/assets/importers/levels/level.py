"""A map as the draft of a level."""

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from tilebeam.graphics.graphic import MAX_SIDE
from tilebeam.layers.tilemap import MAX_SIDE_PIXELS
from tilebeam_host.assets.importers.images import colors_of
from tilebeam_host.assets.importers.levels.baking import Baker
from tilebeam_host.assets.importers.levels.blending import blend, cut
from tilebeam_host.assets.importers.levels.collisions import add_collisions
from tilebeam_host.assets.importers.levels.fields import reading
from tilebeam_host.assets.importers.levels.gids import NUMBER_MASK
from tilebeam_host.assets.importers.levels.grids import Grid, count_colors
from tilebeam_host.assets.importers.levels.model import Layer, Map
from tilebeam_host.assets.importers.levels.packing import Sheet, values_of
from tilebeam_host.assets.importers.levels.placing import placeable_values
from tilebeam_host.assets.importers.levels.spawning import ObjectTable
from tilebeam_host.assets.importers.levels.tiles import Tile
from tilebeam_host.assets.importers.limits import MAX_TILES, check_graphic
from tilebeam_host.assets.importers.source import Draft, Source

_MAX_SIDE_CELLS = 0xFFFF
_MAX_FIRST_COLORS = 232  # the rest need a few entries too


def draft_level(source: Source, model: Map, notes: list[str]) -> Draft:
    if not source.alone:
        _tell_apart(model.layers, notes)
    baker = Baker(model, model.exported if source.alone else model.area)
    grids = []
    for layer in model.layers:
        with reading(layer.where):
            if grid := baker.grid(layer):
                grids.append(grid)
    stays_hidden = source.options.flag("stays_hidden") or not source.usage.shows_layers
    unblended, grids = grids, blend(baker, grids, source.alone, source.alone or stays_hidden, notes)
    with reading(source.path):
        draft = _draft(source, baker, grids, notes)
    title = source.path.name + (f", {source.level}" if source.level else "")
    draft.notes = [f"{title}: {note}" for note in notes]
    if model.world and not source.alone:
        draft.description["world"] = model.world
    if source.alone:
        draft.fixed_colors = {0: model.background or 0}
        _rank_colors(draft, baker, unblended, grids)
    elif model.background is not None:
        color = np.array([[*model.background.to_bytes(3, "big"), 255]], np.uint8)
        draft.description["background"] = draft.add(color)
    return draft


def _rank_colors(draft: Draft, baker: Baker, unblended: list[Grid], grids: list[Grid]) -> None:
    """Say which of a lone map's colours matter most, if they cannot all be exact."""
    colors = colors_of(draft.buffers)
    if len(colors) <= 255:
        return
    if baker.model.tiles_come_first:
        tiled = [grid for grid in unblended if grid.tiles is not None and grid.layer.visible]
        used = [picture for grid in tiled for picture in np.unique(grid.pictures).tolist()]
        first = colors & baker.pictures.colors(used)
        if len(first) <= _MAX_FIRST_COLORS:
            draft.spare_colors = colors - first
            return
    shown = [grid for grid in grids if grid.layer.visible]
    draft.seen_colors = count_colors(shown, baker.pictures, baker.view, 1 << 24)


def _tell_apart(layers: list[Layer], notes: list[str]) -> None:
    """`add_sprites` finds an object's layer by its name."""
    names = {layer.name for layer in layers}
    holders = [layer for layer in layers if layer.type == "objectgroup"]
    shown = {layer.name for layer in holders if any(found.tile for found in layer.objects)}
    seen: set[str] = set()
    for layer in holders:
        if (name := layer.name) in seen & shown:
            layer.name = next(f"{name} {n}" for n in count(2) if f"{name} {n}" not in names)
            names.add(layer.name)
            notes.append(f"another object layer is named {name!r}: it becomes {layer.name!r}.")
        seen.add(name)


def _draft(source: Source, baker: Baker, grids: list[Grid], notes: list[str]) -> Draft:
    model = baker.model
    left, top, width, height = baker.view
    draft = Draft("level", {}, [])
    by_layer = {
        id(grid.layer): grid if grid.tiles is not None else _tiled_image(baker, grid)
        for grid in grids
    }
    contents = {key: values_of(grid) for key, grid in by_layer.items()}
    used = {value for values, _ in contents.values() for value in values}
    placeable, spare = placeable_values(source, baker, used, notes)
    sheets = [Sheet(baker.pictures, model.tile_width, model.tile_height, placeable + spare)]
    draws_objects = source.usage.draws_objects and not source.alone
    objects = ObjectTable(draft, (left, top), draws_objects, notes)
    layers: list[tuple[Layer, dict[str, Any]]] = []
    for layer in model.layers:
        entry = _layer_entry(layer)
        with reading(layer.where):
            if grid := by_layer.get(id(layer)):
                if grid.tiles is None:
                    sheets.append(Sheet(baker.pictures, grid.cell_width, grid.cell_height, []))
                number = len(sheets) - 1 if grid.tiles is None else 0
                bits, cells = sheets[number].pack_cells(*contents.pop(id(layer)))
                entry |= _grid_entry(grid, left, top)
                entry |= {"sheet": number, "bits": bits, "cells": draft.add(cells)}
            objects.add_layer(layer, len(layers))
        if draws_objects and (sprites := sum(bool(found.tile) for found in layer.objects)):
            entry["sprites"] = sprites
        layers.append((layer, entry))
    gids = [gid for gid, _ in sheets[0].cells]
    numbers = [gid & NUMBER_MASK for gid in gids]
    tiles = [_tile(model, number) for number in numbers]
    add_collisions(draft, model, gids, [it for it in layers if it[1].get("sheet") == 0], notes)
    x, y = model.parallax_origin
    draft.description = {
        "width": width,
        "height": height,
        "class": model.kind,
        "properties": model.properties,
        "parallax_origin": [round(x) - left, round(y) - top]
        if (x or y) and not source.alone
        else None,
        "sheets": [sheet.describe(draft) for sheet in sheets],
        "layers": [entry for _, entry in layers],
        "tile_sets": [
            [each.name, first] for first, each in sorted(model.tilesets.by_first.items())
        ],
        "tile_numbers": draft.add(np.array(numbers, "<u4").tobytes()),
        "placeable": sheets[0].placeable,
        "tile_properties": _tile_properties(tiles),
        "objects": objects.rows,
        "graphics": objects.graphics,
    }
    if spare:
        shown = baker.pictures.colors(picture for _, picture in (*used, *placeable))
        shown |= colors_of(draft.buffers[each["pixels"]] for each in objects.graphics)
        draft.spare_colors = baker.pictures.colors(picture for _, picture in spare) - shown
    return draft


def _layer_entry(layer: Layer) -> dict[str, Any]:
    return {
        "name": layer.name,
        "visible": layer.visible,
        "parallax": [round(256 * factor) for factor in layer.parallax],
        "properties": _with_class(layer),
    }


def _grid_entry(grid: Grid, left: int, top: int) -> dict[str, Any]:
    rows, columns = grid.pictures.shape
    check_graphic(grid.cell_width, grid.cell_height, 1, grid.layer.where)
    longest = max(columns * grid.cell_width, rows * grid.cell_height)
    if max(rows, columns) > _MAX_SIDE_CELLS or longest > MAX_SIDE_PIXELS:
        raise ValueError(f"a side is over {_MAX_SIDE_CELLS:,} cells or {MAX_SIDE_PIXELS:,} pixels")
    return {
        "x": grid.x - left,
        "y": grid.y - top,
        "columns": columns,
        "rows": rows,
        "loop": grid.loop,
    }


def _tiled_image(baker: Baker, grid: Grid) -> Grid:
    """An image layer cut into tiles, if enough of them repeat or are clear to save memory."""
    if grid.pictures.size > 1 or len(baker.pictures[grid.pictures[0, 0]].frames) > 1:
        return grid
    image = baker.pictures.images[baker.pictures[grid.pictures[0, 0]].frames[0]]
    sides = []
    for size, loops in zip((grid.cell_width, grid.cell_height), grid.loop, strict=True):
        divisors = [side for side in (16, 8, *range(9, 65), size) if size % side == 0]
        sides.append(divisors[0] if loops else 16)
    width, height = sides
    if not grid.pictures.any() or image.size // 4 > MAX_TILES * width * height // 2:
        return grid
    pictures = cut(baker.pictures, image, width, height)
    smaller = 4 * np.count_nonzero(np.unique(pictures)) * width * height < 3 * image.size // 4
    if smaller or max(image.shape) > MAX_SIDE:
        return replace(grid, cell_width=width, cell_height=height, pictures=pictures)
    return grid


def _tile(model: Map, number: int) -> Tile | None:
    if not number:
        return None
    tileset, tile_id = model.tilesets.find(number)
    return tileset.tile(tile_id)


def _with_class(owner: Tile | Layer) -> dict[str, Any]:
    return owner.properties | ({"class": owner.kind} if owner.kind else {})


def _tile_properties(tiles: list[Tile | None]) -> list[list[Any]]:
    """Each distinct dictionary, followed by the cell values that have it."""
    rows: dict[str, list[Any]] = {}
    for cell, tile in enumerate(tiles):
        if found := tile and _with_class(tile):
            rows.setdefault(repr(found), [found]).append(cell)
    return list(rows.values())

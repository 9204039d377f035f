"""Bakes partial alpha and blend modes, since the engine has only a clear index."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tilebeam_host.assets.importers import blend_modes, images
from tilebeam_host.assets.importers.levels.baking import Baker
from tilebeam_host.assets.importers.levels.cell_pictures import BLANK, CellPictures, lay_over
from tilebeam_host.assets.importers.levels.fields import reading
from tilebeam_host.assets.importers.levels.gids import distinct
from tilebeam_host.assets.importers.levels.grids import Grid, Numbers, Positions, count_colors
from tilebeam_host.assets.importers.limits import MAX_PIXELS, MAX_TILES
from tilebeam_host.mirror import Pixels

_BATCH_PIXELS = 1 << 17
_MANY_TILES = 100  # worth telling the user, who may have to make the level smaller


def blend(
    baker: Baker, grids: list[Grid], alone: bool, stays_hidden: bool, notes: list[str]
) -> list[Grid]:
    """A lone map is blended as it lies at rest, and stays translucent over nothing.

    In a game, a layer would carry a ghost of any layer that scrolls at another speed, so those
    count as their mean colour. So do all layers, if blending would make too many tiles.
    """
    pictures = baker.pictures
    blended: list[Grid] = []
    # Each visible layer with those beneath it blended in, so the next need only look at the top.
    beneath: list[Grid] = []
    for grid in grids:
        exact = plain = grid
        if stays_hidden and not grid.layer.visible:
            grid = _hardened(pictures, grid)
        elif _blends(pictures, grid.layer.blend_mode)[grid.pictures].any():
            start = len(beneath)
            while start and (alone or beneath[start - 1].layer.parallax == grid.layer.parallax):
                start -= 1
            far = [below for below in blended if below.layer.visible]
            mode = grid.layer.blend_mode
            with reading(grid.layer.where):
                base = None if alone else _mean_color(baker, far[:start])
                # A mode needs the whole backdrop first. Plain alpha can take the base afterwards.
                first = None if mode == "normal" else base
                found = _blended(baker, grid, beneath[start:], first)
                if found is None:
                    start = len(beneath)
                    exact = grid = _flattened(pictures, grid, _mean_color(baker, far), mode)
                else:
                    exact = found
                    grid = found if base is None else _flattened(pictures, found, base, "normal")
            notes.append(_note(plain, grid, is_exact=not start))
        blended.append(grid)
        if grid.layer.visible:
            beneath.append(exact)
    return blended


def _note(plain: Grid, blended: Grid, is_exact: bool) -> str:
    layer, mode = plain.layer, plain.layer.blend_mode
    what = "is partly see-through" if mode == "normal" else f"has the mode {mode}"
    against = "what lies beneath it" if is_exact else "the mean colour behind it"
    note = f"layer {layer.name!r} {what}: blended with {against}."
    before, after = (np.count_nonzero(distinct(grid.pictures)[0]) for grid in (plain, blended))
    if after - before >= _MANY_TILES:
        note += f" It takes {after:,} tiles in place of {before:,}."
    if not layer.visible:
        note += " If the game shows no hidden layer, set stays_hidden for this map in assets.toml."
    return note


def _hardened(pictures: CellPictures, grid: Grid) -> Grid:
    """Blending a collision overlay that nobody sees can double a map's tiles."""
    used, which = distinct(grid.pictures)
    hard = [
        pictures.changed(it, images.hardened) if pictures.translucent[it] else it for it in used
    ]
    return replace(grid, pictures=np.array(hard, np.int32)[which])


def _blends(pictures: CellPictures, mode: str) -> NDArray[np.bool_]:
    """By picture: whether it depends on what lies beneath."""
    if mode == "normal":
        return np.array(pictures.translucent)
    return np.arange(len(pictures)) > BLANK


def _blended(baker: Baker, grid: Grid, beneath: list[Grid], base: Pixels | None) -> Grid | None:
    """Over `beneath`, and the colour `base` below that. None if it would make too many tiles."""
    if not beneath:
        mode = grid.layer.blend_mode
        return grid if base is None else _flattened(baker.pictures, grid, base, mode)
    cells = grid if grid.tiles is not None else _cut(baker, grid)
    return cells and _blend_cells(baker.pictures, cells, beneath, base)


def _cut(baker: Baker, grid: Grid) -> Grid | None:
    """An image layer in cells, with its repeats laid out over all that the camera can reach."""
    image = baker.pictures.images[baker.pictures[grid.pictures[0, 0]].frames[0]]
    spans = []
    for axis, (start, size) in enumerate(((grid.x, grid.cell_width), (grid.y, grid.cell_height))):
        if grid.loop[axis]:
            first, reach = baker.view[axis], baker.view[axis + 2]
            spans.append((first, int(reach * max(grid.layer.parallax[axis], 1))))
        else:
            spans.append((start, size))
    (x, width), (y, height) = spans
    if width * height > MAX_PIXELS:
        return None
    cell_width, cell_height = baker.model.tile_width, baker.model.tile_height
    while -(-width // cell_width) * -(-height // cell_height) > MAX_TILES:
        cell_width, cell_height = 2 * cell_width, 2 * cell_height
    laid = image.take((np.arange(height) + y - grid.y) % grid.cell_height, 0)
    laid = laid.take((np.arange(width) + x - grid.x) % grid.cell_width, 1)
    return Grid(
        grid.layer,
        x,
        y,
        cell_width,
        cell_height,
        cut(baker.pictures, laid, cell_width, cell_height),
    )


def cut(pictures: CellPictures, image: Pixels, width: int, height: int) -> Numbers:
    padding = (0, -image.shape[0] % height), (0, -image.shape[1] % width), (0, 0)
    parts = images.cut_grid(np.pad(image, padding), width, height)
    return np.array([[pictures.add([part]) for part in row] for row in parts], np.int32)


def _blend_cells(
    pictures: CellPictures, grid: Grid, beneath: list[Grid], base: Pixels | None
) -> Grid | None:
    """Cells that show the same over the same are blended once."""
    rows, columns = np.nonzero(_blends(pictures, grid.layer.blend_mode)[grid.pictures])
    if not len(rows):  # all of an image that blends lies beyond the map
        return grid
    xs, ys = grid.x + columns * grid.cell_width, grid.y + rows * grid.cell_height
    used, cases = distinct(grid.pictures[rows, columns])
    covered = np.zeros(len(xs), np.bool_)  # by a full cell: layers further down do not matter
    full = np.array(pictures.full)
    showing: list[Grid] = []
    for below in reversed(beneath):
        hides = np.ones(len(xs), np.bool_)
        for found, x, y, overlaps in _overlaps(grid, below, xs, ys):
            hides &= full[found] | ~overlaps
            shows = overlaps & ~covered & (found > 0)
            for key in (found, x + below.cell_width, y + below.cell_height):
                used, cases = distinct(np.where(shows, key, 0).astype(np.int64) * len(used) + cases)
            if len(used) > MAX_TILES:
                return None
        showing.insert(0, below)
        covered |= hides
        if covered.all():
            break
    samples = np.zeros(len(used), np.int64)
    samples[cases] = np.arange(len(cases))
    results = [
        picture
        for batch in _batches(samples, grid)
        for picture in _blend_batch(pictures, [*showing, grid], xs[batch], ys[batch], base)
    ]
    blended = grid.pictures.copy()
    blended[rows, columns] = np.array(results, np.int32)[cases]
    return replace(grid, pictures=blended)


def _blend_batch(
    pictures: CellPictures, grids: list[Grid], xs: Positions, ys: Positions, base: Pixels | None
) -> list[int]:
    """The pictures of the last grid's cells at `xs`, `ys`, each blended with the grids before."""
    grid = grids[-1]
    parts = [
        (np.where(overlaps, found, BLANK), x, y)
        for below in grids
        for found, x, y, overlaps in _overlaps(grid, below, xs, ys)
    ]
    stacks = np.column_stack([found for found, _, _ in parts]).tolist()
    timed = [pictures.moments(stack) for stack in stacks]
    shown = np.array([moment for moments, _ in timed for moment in moments])
    counts = [len(moments) for moments, _ in timed]
    frames = np.zeros((len(shown), grid.cell_height, grid.cell_width), "<u4")
    if base is not None:
        frames[:] = base.view("<u4")
    for numbers, (_, x, y) in zip(shown.T, parts, strict=True):
        backdrop = frames
        top = _windows(pictures, numbers, x.repeat(counts), y.repeat(counts), frames.shape[1:])
        frames = np.where(top > 0, top, frames)
    result, above = backdrop[..., None].view(np.uint8), top[..., None].view(np.uint8)
    _mix(result, above, grid.layer.blend_mode, grid.layer.opacity)
    result *= above[..., 3:] > 0
    return pictures.add_all(result, [durations_ms for _, durations_ms in timed])


def _mix(below: Pixels, above: Pixels, mode: str, opacity: float) -> None:
    """As Qt paints for Tiled, in place. `above` has the layer's `opacity` in its alpha."""
    if mode == "add":  # the sum is capped before the layer's opacity is applied
        back, top = (image / 255 for image in (below, above))
        top[..., 3] = np.minimum(top[..., 3] / max(opacity, 1e-6), 1)
        for shares in back, top:
            shares[..., :3] *= shares[..., 3:]
        mixed = back + (np.minimum(back + top, 1) - back) * opacity
        mixed[..., :3] /= np.maximum(mixed[..., 3:], 1e-6)
        below[:] = mixed * 255 + 0.5
        return
    if mode != "normal":
        share = below[..., 3:] / 255
        both = blend_modes.blend(mode, below[..., :3], above[..., :3])
        above = above.copy()
        above[..., :3] = both * share + above[..., :3] * (1 - share) + 0.5
    lay_over(below, above)


def _windows(
    pictures: CellPictures, numbers: Numbers, xs: Positions, ys: Positions, size: tuple[int, ...]
) -> NDArray[np.uint32]:
    """For each of some images of one size, a cell in which it lies at its x and y."""
    cells = np.zeros((len(numbers), *size), "<u4")
    places = np.column_stack([xs, ys])[numbers != BLANK]
    for x, y in {(x, y) for x, y in places.tolist()}:
        at = np.flatnonzero((numbers != BLANK) & (xs == x) & (ys == y))
        rows, columns = slice(max(-y, 0), size[0] - y), slice(max(-x, 0), size[1] - x)
        parts = np.stack([pictures.images[number][rows, columns] for number in numbers[at]])
        _, height, width, _ = parts.shape
        cells[at, max(y, 0) : max(y, 0) + height, max(x, 0) : max(x, 0) + width] = parts.view(
            "<u4"
        )[..., 0]
    return cells


def _overlaps(
    grid: Grid, below: Grid, xs: Positions, ys: Positions
) -> Iterator[tuple[Numbers, Positions, Positions, NDArray[np.bool_]]]:
    """The cells of `below` under cells of `grid` at `xs`, `ys`: pictures, places, and which are."""
    columns, inner_x = np.divmod(xs - below.x, below.cell_width)
    rows, inner_y = np.divmod(ys - below.y, below.cell_height)
    for row in range((int(inner_y.max()) + grid.cell_height - 1) // below.cell_height + 1):
        for column in range((int(inner_x.max()) + grid.cell_width - 1) // below.cell_width + 1):
            x, y = column * below.cell_width - inner_x, row * below.cell_height - inner_y
            overlaps = (x < grid.cell_width) & (y < grid.cell_height)
            yield below.pictures_at(columns + column, rows + row), x, y, overlaps


def _mean_color(baker: Baker, grids: list[Grid]) -> Pixels:
    counts = count_colors(grids, baker.pictures, baker.view, 1 << 16)
    if not counts:
        return np.array([*(baker.model.background or 0).to_bytes(3, "big"), 255], np.uint8)
    colors = np.array(list(counts), "<u4").view(np.uint8).reshape(-1, 4)
    return np.array(np.average(colors, 0, list(counts.values())) + 0.5, np.uint8)


def _flattened(pictures: CellPictures, grid: Grid, color: Pixels, mode: str) -> Grid:
    used, which = distinct(grid.pictures)
    flat = np.array(used, np.int32)
    chosen = np.flatnonzero(_blends(pictures, mode)[used])
    for batch in _batches(chosen, grid):
        originals = [pictures[picture] for picture in flat[batch]]
        above = np.stack(
            [
                pictures.image(frame, grid.cell_width, grid.cell_height)
                for picture in originals
                for frame in picture.frames
            ]
        )
        result = color * (above[..., 3:] > 0)
        _mix(result, above, mode, grid.layer.opacity)
        flat[batch] = pictures.add_all(result, [picture.durations_ms for picture in originals])
    return replace(grid, pictures=flat[which])


def _batches(cells: NDArray[np.int64], grid: Grid) -> Iterator[NDArray[np.int64]]:
    """So many at a time that numpy does the work, and few enough to need little memory."""
    count = max(_BATCH_PIXELS // (grid.cell_width * grid.cell_height), 1)
    return (cells[start : start + count] for start in range(0, len(cells), count))

"""Marking and reading masks of blocks: the plain definitions."""

from tilebeam.kernels import layout
from tilebeam.kernels.compose import cell_under
from tilebeam.kernels.layout import BIAS, EMPTY, KEYED, NO_TILE, OPAQUE, SPRITE_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    Words = array[int]


def _bands(grid: "Words") -> range:
    return range((grid[layout.GRID_HEIGHT] + 7) // 8)


def clear(masks: "Words", grid: "Words") -> None:
    for band in _bands(grid):
        masks[band] = 0


def count(masks: "Words", grid: "Words") -> int:
    return sum(bin(masks[band]).count("1") for band in _bands(grid))


def mark_rect(masks: "Words", grid: "Words", left: int, top: int, right: int, bottom: int) -> None:
    width, height, pad, shift = grid
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    if left < right and top < bottom:
        columns = (2 << ((right - 1 + pad) >> shift)) - (1 << ((left + pad) >> shift))
        for band in range(top // 8, (bottom + 7) // 8):
            masks[band] |= columns


def _entry(table: "Words", count: int, index: int, dx: int, dy: int) -> "tuple[int, ...]":
    """A sprite's rectangle and looks; nothing for a hidden or missing one."""
    at = index * SPRITE_WORDS
    if index >= count or not table[at + layout.SPRITE_BOTTOM]:
        return ()
    top, bottom, left, right, offset, style, stamp, _ = table[at : at + SPRITE_WORDS]
    dx -= BIAS
    dy -= BIAS
    return left + dx, top + dy, right + dx, bottom + dy, offset, style, stamp


def mark_sprites(
    masks: "Words",
    table: "Words",
    grid: "Words",
    count: int,
    shown: "Words",
    shown_count: int,
    dx: int,
    dy: int,
) -> int:
    changed = 0
    for index in range(max(count, shown_count)):
        pair = _entry(table, count, index, 0, 0), _entry(shown, shown_count, index, dx, dy)
        if pair[0] != pair[1]:
            changed += 1
            for entry in pair:
                if entry:
                    mark_rect(masks, grid, entry[0], entry[1], entry[2], entry[3])
    return changed


def mark_lines(masks: "Words", grid: "Words", shifts: "Words", shown: "Words", lines: int) -> None:
    for line in range(lines):
        if shifts[line] != shown[line] or shifts[lines + line] != shown[lines + line]:
            mark_rect(masks, grid, 0, line, grid[layout.GRID_WIDTH], line + 1)


def survey(
    masks: "Words",
    showing: "Words",
    grid: "Words",
    params: "Words",
    cells: bytearray,
    remap: "Words",
    table: "Sequence[int]",
    comparing: int,
) -> None:
    """Walk a map's cells on the screen, for one of two ends.

    With tile classes as `table`: mark the blocks of `showing` in which the map draws, and take the
    blocks that it covers out of `showing`. When `comparing`, `table` is an older remap table: mark
    the cells whose entries differ.
    """
    width, height, pad, shift = grid
    for band in _bands(grid):
        ink = gaps = 0
        for y in range(8 * band, min(8 * band + 8, height)):
            v = y + BIAS - params[layout.ORIGIN_Y]
            if y % 8 and v % params[layout.MAP_TILE_HEIGHT]:
                continue
            for x in range(width):
                cell = cell_under(params, cells, x + BIAS - params[layout.ORIGIN_X], v)
                kind = EMPTY
                if cell < params[layout.MAP_REMAP_COUNT]:
                    if comparing:
                        kind = KEYED if remap[cell] != table[cell] else EMPTY
                    elif remap[cell] & NO_TILE < params[layout.MAP_TILE_COUNT]:
                        kind = table[remap[cell] & NO_TILE]
                ink |= (kind != EMPTY) << ((x + pad) >> shift)
                gaps |= (kind != OPAQUE) << ((x + pad) >> shift)
        if not comparing:
            ink &= showing[band]
            showing[band] &= gaps
        masks[band] |= ink


def find_runs(runs: bytearray, mask: int, gap: int) -> int:
    """Write each run's first column and the one past its last. Returns the bytes written.

    Runs that are at most `gap` columns apart are joined.
    """
    end = 0
    for column in range(30):
        if mask >> column & 1:
            if not end or column - runs[end - 1] > gap:
                runs[end] = column
                end += 2
            runs[end - 1] = column + 1
    return end


def diff_colors(changed: bytearray, shown: bytearray, rgb: bytearray) -> None:
    """Flag the palette entries that differ, and bring `shown` up to date."""
    for index in range(256):
        changed[index] = shown[3 * index : 3 * index + 3] != rgb[3 * index : 3 * index + 3]
    shown[:] = rgb


def find_colors(
    pixels: bytearray,
    changed: bytearray,
    offset: int,
    stride: int,
    width: int,
    lines: int,
    shift: int,
) -> int:
    """The mask of the columns that hold a flagged index."""
    mask = 0
    for start in range(offset, offset + lines * stride, stride):
        for x in range(width):
            if changed[pixels[start + x]]:
                mask |= 1 << (x >> shift)
    return mask

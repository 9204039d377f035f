"""Marking and reading masks of blocks: the plain definitions."""

from tilebeam.kernels import layout
from tilebeam.kernels.compose import look_under
from tilebeam.kernels.layout import BIAS, COVERS, SPRITE_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    Words = array[int]


def _bands(grid: "Words") -> range:
    return range((grid[layout.GRID_HEIGHT] + 7) // 8)


def count(masks: "Words", grid: "Words") -> int:
    return sum(bin(masks[band]).count("1") for band in _bands(grid))


def mark_rect(masks: "Words", grid: "Words", left: int, top: int, right: int, bottom: int) -> None:
    """No kernel of its own: a board marks a rectangle as a table of one sprite."""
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


def survey(
    masks: "Words", showing: "Words", grid: "Words", params: "Words", cells: bytearray, wanted: int
) -> None:
    """Mark the blocks of a map's cells whose looks have a `wanted` bit.

    With COVERS among those bits, it marks instead all that is `showing` of each band in which such
    a block is showing, and then takes the blocks that the map covers out of `showing`.
    """
    width, height, pad, shift = grid
    for band in _bands(grid):
        found = gaps = 0
        for y in range(8 * band, min(8 * band + 8, height)):
            v = y + BIAS - params[layout.ORIGIN_Y]
            if y % 8 and v % params[layout.MAP_TILE_HEIGHT]:
                continue
            for x in range(width):
                look = look_under(params, cells, x + BIAS - params[layout.ORIGIN_X], v)
                found |= (look & wanted != 0) << ((x + pad) >> shift)
                gaps |= (look & COVERS == 0) << ((x + pad) >> shift)
        if wanted & COVERS:
            found = showing[band] if found & showing[band] else 0
            showing[band] &= gaps
        masks[band] |= found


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

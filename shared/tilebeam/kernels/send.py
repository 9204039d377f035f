"""Composing the damage, and sending what has really changed: the plain definitions."""

import struct

from tilebeam.kernels import layout
from tilebeam.kernels.layout import BIAS, COMPARE, GRID_MASKS, MIX, RECOLOR, SLACK, TRIAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tilebeam.record import Words
    from tilebeam.render.band import Band

_WORD = 0xFFFFFFFF


def send_damage(band: "Band", grid: "Words", how: int, first: int, step: int) -> int:
    """Compose and send every `step`th strip of two bands, from `first`.

    Returns the cost: the blocks sent, and the display's `merge_gap_blocks` for each window. The
    marks of those strips become what was to be sent.
    """
    width, height, pad_x, pad_y = grid[: layout.GRID_FIRST_COLUMN]
    shift = grid[layout.GRID_SHIFT]
    gap = band.display.merge_gap_blocks
    view = band.view
    stride = view[layout.VIEW_STRIDE] = (grid[layout.GRID_COLUMNS] << shift) + 2 * SLACK
    view[layout.VIEW_GRID_LEFT] = BIAS - pad_x
    view[layout.VIEW_SHIFT] = shift
    cost = 0
    firsts = range(first, step if how & layout.IN_TURNS else first + 1)
    bands = (height + pad_y + 7) // 8
    for number in [each for first in firsts for each in range(2 * first, bands, 2 * step)]:
        upper, lower = grid[GRID_MASKS + number : GRID_MASKS + number + 2]
        if how & RECOLOR:
            upper = lower = (2 << ((width - 1 + pad_x) >> shift)) - 1
        runs = _runs(upper | lower, gap)
        if not runs:
            continue
        edges = [min(max(8 * (number + n) - pad_y, 0), height) for n in range(3)]
        top, bottom = edges[0 if upper else 1], edges[2 if lower else 1]
        left = runs[0][0] << shift
        view[layout.VIEW_BASE] = (top + pad_y) % 16 * stride + SLACK + left
        view[layout.VIEW_LEFT] = BIAS - pad_x + left
        view[layout.VIEW_RIGHT] = BIAS - pad_x + (runs[-1][1] << shift)
        view[layout.VIEW_TOP], view[layout.VIEW_BOTTOM] = top, bottom
        view[layout.VIEW_MASK] = sum((1 << stop) - (1 << start) for start, stop in runs)
        band.compose(
            band.pixels, view, band.list.records, band.list.count, band.background, band.display
        )
        for half in range(2):
            at = GRID_MASKS + number + half
            line, lines = (edges[half] + pad_y) % 16, edges[half + 1] - edges[half]
            if how & COMPARE and grid[at]:
                grid[at] = ~grid[layout.GRID_SENT_COLUMNS] & band.changed_blocks(
                    band.pixels, line * 16 + lines, band.sums, grid, number + half, how & TRIAL
                )
            if how & RECOLOR and lines:
                grid[at] |= band.find_colors(
                    band.pixels,
                    band.changed_colors,
                    line * stride + SLACK,
                    stride,
                    runs[-1][1] << shift,
                    lines,
                    shift,
                )
        upper, lower = grid[GRID_MASKS + number : GRID_MASKS + number + 2]
        for start, stop, first_band, last_band in _windows(upper, lower, gap):
            cost += gap + (stop - start) * (last_band + 1 - first_band)
            if not how & TRIAL:
                _write(band, grid, start, stop, edges[first_band], edges[last_band + 1])
    return cost


def _runs(mask: int, gap: int) -> "list[tuple[int, int]]":
    """Each run's first column and the one past its last. Runs up to `gap` apart are one."""
    runs: list[tuple[int, int]] = []
    column = 0
    while mask >> column:
        if mask >> column & 1:
            start = runs.pop()[0] if runs and column - runs[-1][1] <= gap else column
            runs.append((start, column + 1))
        column += 1
    return runs


def _windows(upper: int, lower: int, gap: int) -> "Iterator[tuple[int, int, int, int]]":
    """Columns and bands. Both bands share one where that adds fewer blocks than a window costs."""
    for start, stop in _runs(upper | lower, gap):
        run = (1 << stop) - (1 << start)
        if upper & run and lower & run and bin((upper ^ lower) & run).count("1") <= gap:
            upper &= ~run
            lower &= ~run
            yield start, stop, 0, 1
    for half, mask in enumerate((upper, lower)):
        for start, stop in _runs(mask, gap):
            yield start, stop, half, half


def _write(band: "Band", grid: "Words", start: int, stop: int, top: int, bottom: int) -> None:
    width, _, pad_x, pad_y = grid[: layout.GRID_FIRST_COLUMN]
    shift, stride = grid[layout.GRID_SHIFT], band.view[layout.VIEW_STRIDE]
    left, right = max((start << shift) - pad_x, 0), min((stop << shift) - pad_x, width)
    # One write takes at most eight whole lines' worth.
    lines = 16 if 2 * (right - left) <= width else 8
    for y in range(top, bottom, lines):
        offset = (y + pad_y) % 16 * stride + SLACK + pad_x + left
        band.display.write(
            band.pixels, offset, stride, left, y, right - left, min(lines, bottom - y)
        )


def checksum(words: "Sequence[int]", seed: int) -> "tuple[int, int]":
    """No kernel. Two words of which the second is odd, so 63 bits; zeros stand for "unknown".

    A step is one-to-one in its word, so no change of a single word goes unseen. The shift brings
    high bits down to where the next product spreads them, and `total` brings back what a
    later word might cancel in `mix`.
    """
    mix, total = seed, 0
    for word in words:
        mix = (mix + total ^ word) * MIX & _WORD
        mix ^= mix >> 15
        total = (total + mix) & _WORD
    return mix, total | 1


def slot(grid: "Words", column: int, band: int) -> int:
    """No kernel. Where a block's eight bytes are among the checksums."""
    first_column, first_band, columns, bands = grid[layout.GRID_FIRST_COLUMN : layout.GRID_SHIFT]
    return 8 * ((band + first_band) % bands * columns + (column + first_column) % columns)


def changed_blocks(
    pixels: bytearray, lines: int, sums: bytearray, grid: "Words", band: int, trial: int
) -> int:
    """Which of a band's marked blocks have new checksums. Unless it is a trial, they are kept.

    `lines` is 16 times the first of the band's lines in `pixels`, plus how many are on the screen.
    """
    shift = grid[layout.GRID_SHIFT]
    stride = (grid[layout.GRID_COLUMNS] << shift) + 2 * SLACK
    changed = 0
    for column in range(grid[layout.GRID_COLUMNS]):
        if grid[GRID_MASKS + band] >> column & 1:
            words = [
                int.from_bytes(pixels[at : at + 4], "little")
                for x in range(SLACK + (column << shift), SLACK + (column + 1 << shift), 16)
                for line in range(lines // 16, lines // 16 + lines % 16)
                for at in range(line * stride + x, line * stride + x + 16, 4)
            ]
            at = slot(grid, column, band)
            if sums[at : at + 8] != (new := struct.pack("<II", *checksum(words, lines))):
                changed |= 1 << column
                if not trial:
                    sums[at : at + 8] = new
    return changed


def send_incoming(band: "Band", grid: "Words", rect: "Words") -> None:
    """Send what a scroll has brought in as one window, in pieces as tall as will fit.

    The checksums of the unmarked blocks that it touches no longer hold.
    """
    left, top, right, bottom = rect
    pad_x, pad_y, shift = grid[layout.GRID_PAD_X], grid[layout.GRID_PAD_Y], grid[layout.GRID_SHIFT]
    for number in range((top + pad_y) // 8, (bottom + pad_y + 7) // 8):
        for column in range((left + pad_x) >> shift, ((right - 1 + pad_x) >> shift) + 1):
            if not grid[GRID_MASKS + number] >> column & 1:
                struct.pack_into("<II", band.sums, slot(grid, column, number), 0, 0)
    stride = band.aim(left, right)
    lines = min((band.size - SLACK) // stride, 8 * grid[layout.GRID_WIDTH] // (right - left))
    for y in range(top, bottom, lines):
        band.draw(y, min(y + lines, bottom))
        band.display.write(
            band.pixels, SLACK, stride, left, y, right - left, min(lines, bottom - y)
        )

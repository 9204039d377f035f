"""Composing the damage, and sending what has really changed."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # what viper calls it

    from tilebeam_host.checks.cpus.viper import ptr8, ptr32, uint

# From tilebeam/kernels/layout.py.
_BIAS = const(0x1000000)
_VIEW_BASE = const(0)
_VIEW_STRIDE = const(1)
_VIEW_LEFT = const(2)
_VIEW_TOP = const(3)
_VIEW_RIGHT = const(4)
_VIEW_BOTTOM = const(5)
_VIEW_MASK = const(7)
_VIEW_GRID_LEFT = const(8)
_VIEW_SHIFT = const(9)
_SLACK = const(16)
_GRID_WIDTH = const(0)
_GRID_HEIGHT = const(1)
_GRID_PAD_X = const(2)
_GRID_PAD_Y = const(3)
_GRID_FIRST_COLUMN = const(4)
_GRID_FIRST_BAND = const(5)
_GRID_COLUMNS = const(6)
_GRID_BANDS = const(7)
_GRID_SHIFT = const(8)
_GRID_SENT_COLUMNS = const(10)
_GRID_MASKS = const(12)
_COMPARE = const(1)
_RECOLOR = const(2)
_TRIAL = const(4)
_IN_TURNS = const(8)
_MIX = const(0x2C1B3C6D)


@micropython.viper
def send_damage(band: object, grid: object, how: int, first: int, step: int) -> int:
    marks = ptr32(grid)
    view = ptr32(band.view)
    display = band.display
    gap = int(display.merge_gap_blocks)
    shift = marks[_GRID_SHIFT]
    stride = (marks[_GRID_COLUMNS] << shift) + 2 * _SLACK
    view[_VIEW_STRIDE] = stride
    view[_VIEW_GRID_LEFT] = _BIAS - marks[_GRID_PAD_X]
    view[_VIEW_SHIFT] = shift
    cost = 0
    number = 2 * (first - step)
    while True:
        number += 2 * step
        strip_top = 8 * number - marks[_GRID_PAD_Y]
        if strip_top >= marks[_GRID_HEIGHT]:
            first += 1
            if not how & _IN_TURNS or first == step:
                return cost
            number = 2 * (first - step)
            continue
        masks = ptr32(int(marks) + 4 * (_GRID_MASKS + number))
        wanted = masks[0] | masks[1]
        top = strip_top if masks[0] else strip_top + 8
        bottom = strip_top + 16 if masks[1] else strip_top + 8
        if how & _RECOLOR:
            wanted = (2 << ((marks[_GRID_WIDTH] - 1 + marks[_GRID_PAD_X]) >> shift)) - 1
            top = strip_top
            bottom = strip_top + 16
        if not wanted:
            continue
        if top < 0:
            top = 0
        if bottom > marks[_GRID_HEIGHT]:
            bottom = marks[_GRID_HEIGHT]
        # Gaps that may be sent are composed too.
        within_gap = (2 << gap) - 1 if gap < 29 else -1
        ahead = wanted
        left = -1
        right = 0
        while ahead:
            while not ahead & 1:
                ahead >>= 1
                right += 1
            if left < 0:
                left = right
            while ahead & within_gap:
                wanted |= 1 << right
                ahead >>= 1
                right += 1
        view[_VIEW_BASE] = (top - strip_top) * stride + _SLACK + (left << shift)
        view[_VIEW_LEFT] = view[_VIEW_GRID_LEFT] + (left << shift)
        view[_VIEW_RIGHT] = view[_VIEW_GRID_LEFT] + (right << shift)
        view[_VIEW_TOP] = top
        view[_VIEW_BOTTOM] = bottom
        view[_VIEW_MASK] = wanted
        band.compose(
            band.pixels, band.view, band.list.records, band.list.count, band.background, display
        )
        # The marks become what must be sent.
        half = 0
        while how & (_COMPARE | _RECOLOR) and half < 2:
            line = 8 if half else top - strip_top
            if half and top > strip_top + 8:
                line = top - strip_top
            lines = bottom - strip_top
            if lines > 8 and not half:
                lines = 8
            lines -= line
            if how & _COMPARE and masks[half]:
                changed = band.changed_blocks(
                    band.pixels, (line << 4) + lines, band.sums, grid, number + half, how & _TRIAL
                )
                masks[half] = int(changed) & (marks[_GRID_SENT_COLUMNS] ^ -1)
            if how & _RECOLOR and lines > 0:
                found = band.find_colors(
                    band.pixels,
                    band.changed_colors,
                    line * stride + _SLACK,
                    stride,
                    right << shift,
                    lines,
                    shift,
                )
                masks[half] = masks[half] | int(found)
            half += 1
            if ptr8(display.backlog)[0] > 1:
                display.sender(display, 0)
        if masks[0] | masks[1]:
            cost += int(_send_strip(band, grid, number, gap, how & _TRIAL))


@micropython.viper
def _send_strip(band: object, marks: ptr32, number: int, gap: int, trial: int) -> int:
    upper = marks[_GRID_MASKS + number]
    lower = marks[_GRID_MASKS + 1 + number]
    within_gap = (2 << gap) - 1 if gap < 29 else -1
    strip_top = 8 * number - marks[_GRID_PAD_Y]
    stride = (marks[_GRID_COLUMNS] << marks[_GRID_SHIFT]) + 2 * _SLACK
    cost = 0
    # First the runs that take both bands, then what is left of the upper one, and of the lower.
    bands = 3
    while bands:
        ahead = (upper if bands & 1 else 0) | (lower if bands & 2 else 0)
        stop = 0
        while ahead:
            while not ahead & 1:
                ahead >>= 1
                stop += 1
            start = stop
            while ahead & within_gap:
                ahead >>= 1
                stop += 1
            if bands == 3:
                run = (1 << stop) - (1 << start)
                needless = (upper ^ lower) & run
                spare = gap if upper & run and lower & run else 0
                while needless and spare:
                    needless &= needless - 1
                    spare -= 1
                if needless:
                    continue
                upper &= run ^ -1
                lower &= run ^ -1
                cost += stop - start
            cost += gap + stop - start
            if trial:
                continue
            left = (start << marks[_GRID_SHIFT]) - marks[_GRID_PAD_X] if start else 0
            right = (stop << marks[_GRID_SHIFT]) - marks[_GRID_PAD_X]
            width = (right if right < marks[_GRID_WIDTH] else marks[_GRID_WIDTH]) - left
            y = strip_top if bands & 1 else strip_top + 8
            bottom = strip_top + 16 if bands & 2 else strip_top + 8
            if y < 0:
                y = 0
            if bottom > marks[_GRID_HEIGHT]:
                bottom = marks[_GRID_HEIGHT]
            while bottom - y:
                lines = bottom - y
                if lines > 8 and width + width > marks[_GRID_WIDTH]:
                    lines = 8
                offset = (y - strip_top) * stride + _SLACK + marks[_GRID_PAD_X] + left
                band.display.write(band.pixels, offset, stride, left, y, width, lines)
                y += lines
        bands = 1 if bands == 3 else 2 & bands + bands
    return cost


@micropython.viper
def changed_blocks(
    source: ptr32, mix: uint, sums: ptr32, grid: ptr32, band: int, trial: int
) -> int:
    # The first two locals get the registers. The second arrives as the lines, and is the seed.
    seed = mix
    columns = grid[_GRID_COLUMNS]
    block_width = 1 << grid[_GRID_SHIFT]
    stride = columns * block_width + 2 * _SLACK
    span = (int(seed) & 15) * stride
    block = int(source) + (int(seed) >> 4) * stride + _SLACK
    slots = int(sums) + 8 * columns * ((band + grid[_GRID_FIRST_BAND]) % grid[_GRID_BANDS])
    column = grid[_GRID_FIRST_COLUMN]
    unread = grid[_GRID_MASKS + band]
    changed = 0
    bit = 1
    while unread:
        if unread & 1:
            mix = seed
            total = uint(0)
            piece = 0
            while block_width - piece:
                source = ptr32(block + piece)
                piece += 16
                end = span + int(source)
                while end - int(source):
                    mix = (mix + total ^ source[0]) * _MIX
                    mix ^= mix >> 15
                    total = total + mix
                    mix = (mix + total ^ source[1]) * _MIX
                    mix ^= mix >> 15
                    total = total + mix
                    mix = (mix + total ^ source[2]) * _MIX
                    mix ^= mix >> 15
                    total = total + mix
                    mix = (mix + total ^ source[3]) * _MIX
                    mix ^= mix >> 15
                    total = total + mix
                    source = ptr32(stride + int(source))
            # Compared as stored, since a PC's words are wider.
            slot = ptr32(slots + 8 * column)
            old_mix = slot[0]
            old_total = slot[1]
            slot[0] = mix
            slot[1] = total | 1
            if slot[0] ^ old_mix | slot[1] ^ old_total:
                changed |= bit
            if trial:
                slot[0] = old_mix
                slot[1] = old_total
        unread >>= 1
        bit += bit
        block += block_width
        column += 1
        if not columns - column:
            column = 0
    return changed


@micropython.viper
def send_incoming(band: object, grid: ptr32, rect: ptr32) -> object:
    left = rect[0]
    top = rect[1]
    right = rect[2]
    bottom = rect[3]
    sums = ptr32(band.sums)
    columns = grid[_GRID_COLUMNS]
    number = (top + grid[_GRID_PAD_Y]) >> 3
    while 8 * number < bottom + grid[_GRID_PAD_Y]:
        first_slot = (number + grid[_GRID_FIRST_BAND]) % grid[_GRID_BANDS] * columns
        column = (left + grid[_GRID_PAD_X]) >> grid[_GRID_SHIFT]
        while column << grid[_GRID_SHIFT] < right + grid[_GRID_PAD_X]:
            if not grid[_GRID_MASKS + number] >> column & 1:
                slot = 2 * (first_slot + (column + grid[_GRID_FIRST_COLUMN]) % columns)
                sums[slot] = sums[slot + 1] = 0
            column += 1
        number += 1
    stride = int(band.aim(left, right))
    lines = (int(band.size) - _SLACK) // stride
    if lines * (right - left) > 8 * grid[_GRID_WIDTH]:
        lines = 8 * grid[_GRID_WIDTH] // (right - left)
    while bottom - top:
        if lines > bottom - top:
            lines = bottom - top
        band.draw(top, top + lines)
        band.display.write(band.pixels, _SLACK, stride, left, top, right - left, lines)
        top += lines

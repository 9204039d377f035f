"""Points the renderer at a cache's slots. `tilebeam.kernels.binding` is the definition."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # what viper calls it

    from tilebeam_host.checks.cpus.viper import ptr8, ptr16, ptr32, uint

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
_ORIGIN_X = const(0)
_ORIGIN_Y = const(1)
_SHIFT_LINES = const(2)
_ENTRY_COUNT = const(11)
_LOG_COUNT = const(12)
_VERSION = const(13)
_SHOWN_X = const(14)
_OWNER = const(19)
_SEEN = const(21)
_FLAGS = const(22)
_STAMP = const(25)
_ENTRIES = const(32)
_LOOPS_X = const(1)
_LOOPS_Y = const(2)
_ENTRY_TOP = const(0)
_ENTRY_BOTTOM = const(1)
_ENTRY_LEFT = const(2)
_ENTRY_RIGHT = const(3)
_ENTRY_OFFSET = const(4)
_ENTRY_STAMP = const(6)
_ENTRY_SHEET = const(7)
_ENTRY_WORDS = const(15)
_PAGED = const(0x20000000)
_MAP_TILE_WIDTH = const(3)
_MAP_TILE_HEIGHT = const(4)
_MAP_COLUMNS = const(7)
_MAP_ROWS = const(8)
_MAP_CELL_BITS = const(9)
_MAP_LOOK_COUNT = const(10)
_INK = const(1)
_CHANGED = const(4)
_NO_TILE = const(16383)

_NO_SLOT = const(65535)
_TICKS = const(0x1FFFFFFF)
_TICK = const(0)
_LOSSES = const(9)
_USED_AT = const(10)
_CALM_X = const(_SHOWN_X)
_CALM_FLAGS = const(_STAMP)
_BINDS = const(_OWNER)
_BOUND_AT = const(_VERSION)


@micropython.viper
def follow(record: object, x: object, y: object, viewpoint: object) -> object:
    pager = record.pager
    words = ptr32(pager.words)
    outer = ptr32(record.words)
    if (
        -x is -x  # small integers
        and -y is -y
        and uint(int(x) + _BIAS - words[_CALM_X]) < uint(words[_MAP_TILE_WIDTH])
        and uint(int(y) + _BIAS - words[_CALM_X + 1]) < uint(words[_MAP_TILE_HEIGHT])
        and outer[_FLAGS] == words[_CALM_FLAGS]
        and outer[_LOG_COUNT] == words[_LOG_COUNT]
        and not outer[_SHIFT_LINES]
        and viewpoint is pager.viewpoint
        and words[_CALM_X]
    ):
        words[_ORIGIN_X] = int(x) + _BIAS
        words[_ORIGIN_Y] = int(y) + _BIAS
    else:
        pager.catch_up(x, y, viewpoint)


@micropython.viper
def survey_paged(view: object, record: object, wanted: object) -> object:
    pager = record.pager
    gaps = pager.survey(view, pager, wanted)
    ptr32(record.words)[_SEEN] = ptr32(pager.words)[_SEEN]
    return gaps


@micropython.viper
def draw_paged(pixels: object, view: object, record: object) -> int:
    # Returns whether the tiles covered the view, which it narrows to each run and then restores.
    pager = record.pager
    words = ptr32(pager.words)
    if words[_SHIFT_LINES]:
        pager.draw_shifted(pixels, view)
        return 0
    if not words[_BINDS] or words[_BOUND_AT] == 1 + ptr32(pager.cache.words)[_LOSSES]:
        return int(pager.draw(pixels, view, pager))
    if words[_BOUND_AT]:
        words[_BOUND_AT] = words[_CALM_X] = 0
    run = ptr32(view)
    base = run[_VIEW_BASE]
    x = left = run[_VIEW_LEFT]
    y = top = run[_VIEW_TOP]
    right = run[_VIEW_RIGHT]
    bottom = run[_VIEW_BOTTOM]
    covers = -1
    while y < bottom:
        run[_VIEW_BASE] = base + (y - top) * run[_VIEW_STRIDE] + x - left
        run[_VIEW_LEFT] = x
        run[_VIEW_TOP] = y
        x = int(bind_tiles(view, pager, pager.cache, _BIAS))
        if x < right:
            height = words[_MAP_TILE_HEIGHT]
            row_end = y + height - (y + _BIAS - words[_ORIGIN_Y]) % height
            if run[_VIEW_BOTTOM] > row_end:
                run[_VIEW_BOTTOM] = row_end
                x = left
                continue
        run[_VIEW_RIGHT] = x
        covers &= int(pager.draw(pixels, view, pager))
        run[_VIEW_RIGHT] = right
        if x == right:
            x = left
            y = run[_VIEW_BOTTOM]
            run[_VIEW_BOTTOM] = bottom
    run[_VIEW_BASE] = base
    run[_VIEW_LEFT] = left
    run[_VIEW_TOP] = top
    return covers


@micropython.viper
def relook(
    looks: ptr32,
    shown: ptr16,
    entries: ptr16,
    count: int,
    classes: ptr8,
    parts: int,
    patterns: ptr32,
) -> object:
    while count:
        count -= 1
        entry = entries[count]
        look = 0
        if entry & _NO_TILE < parts:
            kind = classes[entry & _NO_TILE]
            look = patterns[(8 if kind >> 1 else kind << 2) | entry >> 14]
        looks[count] = look | _CHANGED if entry - shown[count] else look
        shown[count] = entry


@micropython.viper
def bind_tiles(view: ptr32, record: object, cache: object, line_bias: int) -> int:
    words = ptr32(record.words)
    cells = int(ptr8(record.cells))
    looks = ptr32(record.looks)
    entries = ptr16(record.entries)
    slot_of = ptr16(cache.slot_of)
    ticks = ptr32(cache.words)
    ticks[_TICK] = tick = ticks[_TICK] + 1 & _TICKS
    bits = words[_MAP_CELL_BITS]
    columns = words[_MAP_COLUMNS]
    width = words[_MAP_TILE_WIDTH]
    shift = view[_VIEW_SHIFT]
    mask = view[_VIEW_MASK]
    # x counts from the grid's left edge.
    left = view[_VIEW_LEFT] - view[_VIEW_GRID_LEFT]
    right = view[_VIEW_RIGHT] - view[_VIEW_GRID_LEFT]
    is_masked = (2 << ((right - 1) >> shift)) - (1 << (left >> shift)) & (mask ^ -1)
    first_column = (view[_VIEW_LEFT] - words[_ORIGIN_X]) // width
    first_x = words[_ORIGIN_X] + first_column * width - view[_VIEW_GRID_LEFT]
    wrap = -1 - _BIAS
    if words[_FLAGS] & _LOOPS_X:
        first_column %= columns
        wrap = columns
    row = (view[_VIEW_TOP] + line_bias - words[_ORIGIN_Y]) // words[_MAP_TILE_HEIGHT] - 1
    y = words[_ORIGIN_Y] - line_bias + (row + 1) * words[_MAP_TILE_HEIGHT]
    done = -1  # the last value that was bound: neighbours often share one
    while y < view[_VIEW_BOTTOM]:
        y += words[_MAP_TILE_HEIGHT]
        row += 1
        if uint(row) >= uint(words[_MAP_ROWS]):
            if not words[_FLAGS] & _LOOPS_Y:
                continue
            row %= words[_MAP_ROWS]
        row_cells = cells + row * ((columns * bits + 7) >> 3)
        column = first_column - 1
        x = first_x
        while (x - right) >> 30:
            x += width
            column += 1
            if not wrap - column:
                column = 0
            if (columns - 1 - column | column) >> 30:
                continue
            if bits & 8:
                value = ptr8(row_cells)[column]
            elif bits & 4:
                value = ptr8(row_cells)[column >> 1] >> (4 - ((column & 1) << 2)) & 15
            else:
                value = ptr16(row_cells)[column]
            if not value - done or not (value - words[_MAP_LOOK_COUNT]) >> 30:
                continue
            if looks[value] & _INK:
                if is_masked:
                    first = (x - width if x - width > left else left) >> shift
                    if (
                        not (2 << (((x if x < right else right) - 1) >> shift)) - (1 << first)
                        & mask
                    ):
                        continue
                slot = slot_of[entries[value] & _NO_TILE]
                if not slot - _NO_SLOT:
                    slot = int(cache.load(entries[value] & _NO_TILE))
                    if not slot - _NO_SLOT:
                        return x - width + view[_VIEW_GRID_LEFT]
                ticks[_USED_AT + slot] = tick
                looks[value] = looks[value] & 0xC000FF | slot << 8
            done = value
    return view[_VIEW_RIGHT]


@micropython.viper
def draw_singly(pixels: object, view: object, record: object) -> object:
    area = ptr32(view)
    words = ptr32(record.words)
    single = record.single
    own = ptr32(single.words)
    own[_SHIFT_LINES] = lines = words[_SHIFT_LINES]
    if lines:
        single.shift_table = record.shift_table
    own = ptr32(int(own) + 4 * (_ENTRIES + _ENTRY_WORDS))
    entry = ptr32(int(words) + 4 * _ENTRIES)
    last = int(entry) + 4 * _ENTRY_WORDS * (words[_ENTRY_COUNT] - 1)
    while last - int(entry):
        entry = ptr32(int(entry) + 4 * _ENTRY_WORDS)
        seen = area[_VIEW_TOP] + _BIAS - entry[_ENTRY_BOTTOM]
        seen &= entry[_ENTRY_TOP] - _BIAS - area[_VIEW_BOTTOM]
        seen &= area[_VIEW_LEFT] - entry[_ENTRY_RIGHT] & entry[_ENTRY_LEFT] - area[_VIEW_RIGHT]
        if not (seen >> 30 or lines and entry[_ENTRY_BOTTOM]):
            continue
        for word in range(_ENTRY_STAMP):
            own[word] = entry[word]
        source = record.sheets[entry[_ENTRY_SHEET]]
        if entry[_ENTRY_STAMP] & _PAGED:
            if source.is_cut:
                single.draw_parts(pixels, view, source)
                continue
            own[_ENTRY_OFFSET] = int(source.fetch(own[_ENTRY_OFFSET] // int(source.part_bytes)))
            source = source.pixels
        single.sheets[0] = source
        single.draw(pixels, view, single)
        single.sheets[0] = None

"""Gets what is about to be drawn into a `FrameCache`, and points the renderer at its slots."""

from tilebeam.kernels import layout
from tilebeam.kernels.layout import BIAS, CHANGED, ENTRIES, ENTRY_WORDS, NO_TILE, PAGED
from tilebeam.kernels.slots import LOSSES, NO_SLOT, TICK, TICKS, USED_AT
from tilebeam.kernels.tiles import cell_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.paging.cache import FrameCache
    from tilebeam.record import Record, Viewpoint, Words

SINGLE = ENTRIES + ENTRY_WORDS  # the entry of a record that has one sprite

# Words of a `MapPager`, in place of those that only a shown record needs.
CALM_X = layout.SHOWN_X  # `follow` needs no help while the origin is within a tile of this
CALM_FLAGS = layout.STAMP  # and the layer has these flags
BINDS = layout.OWNER  # 1 if its tiles are in a cache
BOUND_AT = layout.VERSION  # 1 + the cache's LOSSES when all round the screen was bound; or 0


def follow(record: "Record", x: int, y: int, viewpoint: "Viewpoint") -> None:
    """Give a layer's pager the origin for a picture."""
    pager = record.pager
    words = pager.words
    outer = record.words
    if (
        0 <= x + BIAS - words[CALM_X] < words[layout.MAP_TILE_WIDTH]
        and 0 <= y + BIAS - words[CALM_X + 1] < words[layout.MAP_TILE_HEIGHT]
        and outer[layout.FLAGS] == words[CALM_FLAGS]
        and outer[layout.LOG_COUNT] == words[layout.LOG_COUNT]
        and not outer[layout.SHIFT_LINES]
        and viewpoint is pager.viewpoint
        and words[CALM_X]
    ):
        words[layout.ORIGIN_X] = x + BIAS
        words[layout.ORIGIN_Y] = y + BIAS
    else:
        pager.catch_up(x, y, viewpoint)


def survey_paged(view: "Words", record: "Record", wanted: int) -> int:
    gaps: int = record.pager.survey(view, record.pager, wanted)
    record.words[layout.SEEN] = record.pager.words[layout.SEEN]
    return gaps


def draw_paged(pixels: bytearray, view: "Words", record: "Record") -> None:
    """What the cache cannot hold at once is drawn a row of tiles at a time, in runs that it can."""
    pager = record.pager
    words = pager.words
    if words[layout.SHIFT_LINES]:
        pager.draw_shifted(pixels, view)
        return
    if not words[BINDS] or words[BOUND_AT] == 1 + pager.cache.words[LOSSES]:
        pager.draw(pixels, view, pager)
        return
    if words[BOUND_AT]:
        words[BOUND_AT] = words[CALM_X] = 0
    height = words[layout.MAP_TILE_HEIGHT]
    base, stride, left, top, right, bottom = view[: layout.VIEW_SLACK]
    run = view[:]
    x, y = left, top
    while y < bottom:
        run[layout.VIEW_BASE] = base + (y - top) * stride + x - left
        run[layout.VIEW_LEFT], run[layout.VIEW_TOP], run[layout.VIEW_RIGHT] = x, y, right
        x = bind_tiles(run, pager, pager.cache, BIAS)
        row_end = y + height - (y + BIAS - words[layout.ORIGIN_Y]) % height
        if x < right and run[layout.VIEW_BOTTOM] > row_end:
            x, run[layout.VIEW_BOTTOM] = left, row_end
            continue
        run[layout.VIEW_RIGHT] = x
        pager.draw(pixels, run, pager)
        if x == right:
            x, y, run[layout.VIEW_BOTTOM] = left, run[layout.VIEW_BOTTOM], bottom


def relook(
    looks: "Words",
    shown: "Words",
    entries: "Words",
    count: int,
    classes: bytearray,
    parts: int,
    patterns: "Words",
) -> None:
    """Give each entry the look of its class and flips, with slot 0. `shown` gets the entries."""
    for value in range(count):
        entry = entries[value]
        look = (
            patterns[min(classes[entry & NO_TILE], 2) << 2 | entry >> 14]
            if entry & NO_TILE < parts
            else 0
        )
        looks[value] = look | (CHANGED if entry != shown[value] else 0)
        shown[value] = entry


def bind_tiles(view: "Words", record: "Record", cache: "FrameCache", line_bias: int) -> int:
    """Put slots in the looks of the cells in the view's mask.

    Returns the left edge of the first tile that does not fit, or else the view's right edge.
    `line_bias` makes the view's top and bottom biased.
    """
    words = record.words
    origin_x, origin_y, _, width, height = words[: layout.MAP_TILE_COUNT]
    left, top, right, bottom, _, mask, grid_left, shift = view[layout.VIEW_LEFT :]
    loops = words[layout.FLAGS] & layout.LOOPS_X, words[layout.FLAGS] & layout.LOOPS_Y
    columns = []
    for column in range((left - origin_x) // width, (right - 1 - origin_x) // width + 1):
        first = max(origin_x + column * width, left) - grid_left >> shift
        last = min(origin_x + (column + 1) * width, right) - 1 - grid_left >> shift
        if mask & (2 << last) - (1 << first):
            columns.append(column)
    cache.words[TICK] = cache.words[TICK] + 1 & TICKS
    top += line_bias - origin_y
    bottom += line_bias - origin_y
    for row in range(top // height, (bottom - 1) // height + 1):
        for column in columns:
            value = cell_of(record, column, row, *loops)
            if 0 <= value < words[layout.MAP_LOOK_COUNT] and record.looks[value] & layout.INK:
                slot = _use(cache, record.entries[value] & NO_TILE)
                if slot == NO_SLOT:
                    return origin_x + column * width
                record.looks[value] = record.looks[value] & ~(NO_TILE << 8) | slot << 8
    return right


def _use(cache: "FrameCache", part: int) -> int:
    slot = cache.slot_of[part]
    if slot == NO_SLOT:
        slot = cache.load(part)
    if slot != NO_SLOT:
        cache.words[USED_AT + slot] = cache.words[TICK]
    return slot


def draw_singly(pixels: bytearray, view: "Words", record: "Record") -> None:
    """Draw each sprite in the view through `record.single`. A paged one's sheet is its cache."""
    words, single = record.words, record.single
    lines = single.words[layout.SHIFT_LINES] = words[layout.SHIFT_LINES]
    if lines:
        single.shift_table = record.shift_table
    for number in range(1, words[layout.ENTRY_COUNT]):
        at = ENTRIES + number * ENTRY_WORDS
        top, bottom, left, right, offset, _, stamp, sheet = words[at : at + layout.ENTRY_SHOWN]
        seen = top - BIAS < view[layout.VIEW_BOTTOM] and bottom - BIAS > view[layout.VIEW_TOP]
        seen = seen and left < view[layout.VIEW_RIGHT] and right > view[layout.VIEW_LEFT]
        if bottom and (seen or lines):
            single.words[SINGLE : SINGLE + layout.ENTRY_STAMP] = words[at : at + layout.ENTRY_STAMP]
            source = record.sheets[sheet]
            if stamp & PAGED and source.is_cut:
                single.draw_parts(pixels, view, source)
                continue
            if stamp & PAGED:
                single.words[SINGLE + layout.ENTRY_OFFSET] = source.fetch(
                    offset // source.part_bytes
                )
                source = source.pixels
            single.sheets[0] = source
            single.draw(pixels, view, single)
    single.sheets[0] = None

"""Draws a layer of sprites of which some are paged, one sprite at a time."""

from array import array

from tilebeam import kernels
from tilebeam.kernels import layout
from tilebeam.kernels.binding import SINGLE
from tilebeam.kernels.layout import BIAS, ENTRY_WORDS
from tilebeam.linking import needs
from tilebeam.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.paging.cache import FrameCache
    from tilebeam.record import Words


class Single(Record):
    """A record of one sprite, into which each of a layer's is copied in turn."""

    def __init__(self, layer_record: Record) -> None:
        super().__init__(layer_record.draw, layout.HAS_SPRITES)
        self.words += array("i", bytes(4 * ENTRY_WORDS))
        self.words[layout.ENTRY_COUNT] = 2
        self.sheets = [None]

    def draw_parts(self, pixels: bytearray, view: "Words", cache: "FrameCache") -> None:
        """Draw a frame that is cut into parts, as one sprite for each part in the view."""
        if needs("sprites in parts"):
            words = self.words
            top, left = words[SINGLE + layout.ENTRY_TOP], words[SINGLE + layout.ENTRY_LEFT]
            bottom, right = words[SINGLE + layout.ENTRY_BOTTOM], words[SINGLE + layout.ENTRY_RIGHT]
            frame = words[SINGLE + layout.ENTRY_OFFSET] // ((right - left) * (bottom - top))
            style = words[SINGLE + layout.ENTRY_STYLE]
            width, height = cache.width, cache.height
            across, down = cache.across, cache.down
            # The last parts may overhang, and a flip puts them first.
            if style & 1:
                left = right - across * width
            if style & 2:
                top = bottom - down * height
            first_row = first_column = 0
            end_row, end_column = down, across
            if not words[layout.SHIFT_LINES]:  # with line shifts, any place may be in view
                first_row = max((view[layout.VIEW_TOP] + BIAS - top) // height, 0)
                end_row = min((view[layout.VIEW_BOTTOM] + BIAS - top - 1) // height + 1, down)
                first_column = max((view[layout.VIEW_LEFT] - left) // width, 0)
                end_column = min((view[layout.VIEW_RIGHT] - left - 1) // width + 1, across)
            words[SINGLE + layout.ENTRY_STYLE] = style & 2047 | width << 11
            self.sheets[0] = cache.pixels
            for row in range(first_row, end_row):
                words[SINGLE + layout.ENTRY_TOP] = top + row * height
                words[SINGLE + layout.ENTRY_BOTTOM] = top + (row + 1) * height
                for column in range(first_column, end_column):
                    part = cache.part_of(
                        frame,
                        across - 1 - column if style & 1 else column,
                        down - 1 - row if style & 2 else row,
                    )
                    if cache.classes[part]:
                        words[SINGLE + layout.ENTRY_LEFT] = left + column * width
                        words[SINGLE + layout.ENTRY_RIGHT] = left + (column + 1) * width
                        words[SINGLE + layout.ENTRY_OFFSET] = cache.fetch(part)
                        self.draw(pixels, view, self)


def draw_through_caches(record: Record) -> None:
    record.single = Single(record)
    record.draw = kernels.load("binding").draw_singly

"""The large graphics of a level's tile objects, which stay in flash and share one cache."""

from tilebeam.checks import checked_int, sized_buffer
from tilebeam.graphics.graphic import MAX_BYTES, MAX_SIDE, Graphic
from tilebeam.kernels.layout import NO_TILE, PAGED
from tilebeam.paging.cache import FrameCache
from tilebeam.paging.graphic import PagedGraphic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.record import Record


class SharedParts(FrameCache):
    """One graphic's view of a cache. Its last parts are clear where they overhang its edges."""

    is_cut = True

    def __init__(self, cache: FrameCache, graphic: Graphic, parts: bytearray) -> None:
        self.width, self.height = cache.width, cache.height
        self.across = (graphic._width - 1) // cache.width + 1
        self.down = (graphic._height - 1) // cache.height + 1
        self._parts = sized_buffer("parts", parts, 2 * graphic._frames * self.across * self.down)
        self.pixels, self.classes, self.reader = cache.pixels, cache.classes, cache.reader
        self._shared = cache
        self._size = graphic._width, graphic._height

    def fetch(self, part: int) -> int:
        return self._shared.fetch(part)

    def unpack_frame(self, frame: int, pixels: bytearray, at: int) -> None:
        cache, (stride, lines) = self._shared, self._size
        for y in range(0, lines, self.height):
            for x in range(0, stride, self.width):
                piece = cache._piece_of(self.part_of(frame, x // self.width, y // self.height))
                width, height = min(self.width, stride - x), min(self.height, lines - y)
                corner = at + y * stride + x
                if not cache.unpack(pixels, piece, len(piece), corner, stride, width, height):
                    self.reader.refuse()


class SharedGraphic(PagedGraphic):
    """Only plain sprites draw it from the cache. Having no `_cache`, all else loads it whole."""

    def __init__(
        self, entry: "dict[str, Any]", buffers: "list[bytearray]", cache: FrameCache
    ) -> None:
        x, y = entry["anchor"]
        Graphic.__init__(self, 1, 1, None, entry["key"], x, y)
        self._width = checked_int("width", entry["width"], 1, MAX_SIDE)
        self._height = checked_int("height", entry["height"], 1, MAX_SIDE)
        self._frames = checked_int("frames", entry["frames"], 1, NO_TILE)
        checked_int("the pixels", self._width * self._height * self._frames, 1, MAX_BYTES)
        self._sheet = SharedParts(cache, self, buffers[entry["parts"]])
        self._path = cache.reader.pieces.path
        self._stamp |= PAGED

    @property
    def _pixels(self) -> bytearray:
        if self._stamp & PAGED:
            self._load_whole(self._sheet)
        return self._whole

    @_pixels.setter
    def _pixels(self, pixels: bytearray) -> None:
        self._whole = pixels

    def sheet_for(self, record: "Record") -> FrameCache:
        PagedGraphic.sheet_for(self, record)
        return self._sheet

"""The frames of one graphic that are in RAM."""

from array import array

from tilebeam import kernels
from tilebeam.checks import checked_int, sized_buffer
from tilebeam.kernels.layout import NO_TILE
from tilebeam.kernels.slots import FIRST_OFFSET, NO_SLOT, RECENT_TICKS, TICK, TICKS, USED_AT
from tilebeam.packing import slots_buffer
from tilebeam.paging.reader import make_reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.assets.pieces import Pieces


class FrameCache:
    """Slots of equal size, each for one part. A frame is one part, or `across` x `down` if large.

    A slot that was used in the current tick is being drawn from, and is never given away.
    """

    def __init__(
        self, entry: "dict[str, Any]", buffers: "list[bytearray]", pieces: "Pieces"
    ) -> None:
        paged = entry["paged"]
        self.frames = checked_int("frames", paged["frames"], 1, NO_TILE)
        self.width = checked_int("a part's width", paged["part_size"][0], 1, entry["width"])
        self.height = checked_int("a part's height", paged["part_size"][1], 1, entry["height"])
        self.across: int = entry["width"] // self.width
        self.down: int = entry["height"] // self.height
        self.is_cut = self.across * self.down > 1
        self.part_bytes: int = self.width * self.height
        self.classes = buffers[paged["classes"]]
        count = checked_int("parts", len(self.classes), 1, NO_TILE)
        # Where each part's piece starts, in units.
        self.starts = array("H", sized_buffer("starts", buffers[paged["starts"]], 2 * count + 2))
        if self.is_cut:  # two bytes for each part of each frame
            size = 2 * self.frames * self.across * self.down
            self._parts = sized_buffer("parts", buffers[paged["parts"]], size)
        remainder = entry["width"] % self.width or entry["height"] % self.height
        if remainder or not self.is_cut and count != self.frames:
            raise ValueError("the parts do not make up the frames")
        self.pixels = slots_buffer(checked_int("slots", paged["slots"], 1, count), self.part_bytes)
        self.slots = len(self.pixels) // self.part_bytes
        # A range, unlike zeros, needs no second buffer, which would leave a hole in the heap.
        self.slot_of = array("H", range(count))
        for part in range(count):
            self.slot_of[part] = NO_SLOT
        self.reader = make_reader(pieces, paged)
        offset = checked_int("an offset", paged["offset"], 0, pieces.size)
        # The first tick is late, so that the empty slots are long unused.
        words = [1 << 20, 0, 0, self.slots, self.width, self.height, offset, self.reader.unit_bytes]
        self.words = array("i", words + [0] * (USED_AT - len(words) + 2 * self.slots))
        self.unpack = kernels.load("unpack").unpack_pixels
        FrameCache.load = kernels.load("slots").load_part  # type: ignore[method-assign]

    def part_of(self, frame: int, column: int, row: int) -> int:
        if not self.is_cut:
            return frame
        at = 2 * ((frame * self.down + row) * self.across + column)
        part = self._parts[at] | self._parts[at + 1] << 8
        if part >= len(self.classes):
            self.reader.refuse()
        return part

    if TYPE_CHECKING:

        def load(self, part: int) -> int:
            """The kernel `load_part`."""

    def holds_two_frames(self) -> bool:
        """Whether a frame that was fetched is sure to stay while the next is."""
        return self.slots > 1 and not self.is_cut and not self.words[RECENT_TICKS]

    def fetch(self, part: int) -> int:
        """Where a part is in `pixels`, until the next one is read."""
        words = self.words
        words[TICK] = words[TICK] + 1 & TICKS
        slot = self.slot_of[part]
        if slot == NO_SLOT:
            slot = self.load(part)
        words[USED_AT + slot] = words[TICK]
        return slot * self.part_bytes

    def unpack_frame(self, frame: int, pixels: bytearray, at: int) -> None:
        stride = self.across * self.width
        for row in range(self.down):
            for column in range(self.across):
                corner = at + row * self.height * stride + column * self.width
                piece = self._piece_of(self.part_of(frame, column, row))
                size = len(piece)
                if not self.unpack(pixels, piece, size, corner, stride, self.width, self.height):
                    self.reader.refuse()

    def _piece_of(self, part: int) -> memoryview:
        start = self.starts[part]
        offset = self.words[FIRST_OFFSET] + start * self.reader.unit_bytes
        return self.reader.read(offset, self.starts[part + 1] - start)

"""From a palette to the few greys of a monochrome screen, so that a colour game stays readable."""

from tilebeam.graphics.palette import BLACK, WHITE, YELLOW

_FIRST_NAMED = YELLOW
# Art is brightened to fill the range only down to here, so that a fade still ends in black.
_DIMMEST_WHITE = 64
_DIMMEST_INK = 32
_ART_TONES = 24
# From YELLOW to WHITE. Each has a tone to itself, so that it shows on every other.
_INK_TONES = b"\x1e\x1a\x1d\x1b\x1c\x00\x1f"


class Greys:
    """`table[index]` is the entry's code, `tone << 3 | grey`, as `kernels.mono` takes it.

    A grey runs from 0, black, to `levels - 1`. Half of it is the entry's share of the brightest
    colour, which lifts dark art. The other half is its rank among the colours, which parts those
    of nearly one brightness. An art colour's tone is the same in finer steps. The named colours,
    which are for text, have the tones above those.
    """

    def __init__(self, levels: int) -> None:
        self.table = bytearray(256)
        self._top_grey = levels - 1
        self._lumas = bytearray(256)
        self._ranks = bytearray(256)

    def update(self, rgb: bytearray, changed: bytearray) -> bool:
        """Take new colours. Flags in `changed` the entries whose code moved; True if any did."""
        lumas = self._lumas
        for index in range(256):
            at = 3 * index
            lumas[index] = (77 * rgb[at] + 150 * rgb[at + 1] + 29 * rgb[at + 2]) >> 8
        white = lumas[WHITE]
        # A palette such as RGB332 has art in the place of the named colours.
        art_count = _FIRST_NAMED if 2 * lumas[BLACK] < white else 256
        brightest = self._rank(art_count)
        ranks = self._ranks
        last_rank = ranks[brightest] or 1
        whole = 2 * last_rank * max(brightest, _DIMMEST_WHITE)
        moved = False
        for index in range(256):
            luma = lumas[index]
            if index < art_count:
                share = luma * last_rank + ranks[luma] * brightest
                grey = (share * self._top_grey + whole // 2) // whole
                tone = (share * _ART_TONES + whole // 2) // whole
            else:
                grey = (luma * self._top_grey + 127) // 255
                tone = _INK_TONES[index - _FIRST_NAMED] if luma >= _DIMMEST_INK else 0
            # White art on a WHITE background has no edge.
            if art_count < 256 and luma >= _DIMMEST_INK and abs(luma - white) <= white >> 5:
                tone = _INK_TONES[-1]
            changed[index] = tone << 3 | grey != self.table[index]
            if changed[index]:
                self.table[index] = tone << 3 | grey
                moved = True
        return moved

    def _rank(self, art_count: int) -> int:
        """Fill in the rank above black of each luma that the art has. Returns the highest."""
        ranks = self._ranks
        for luma in range(256):
            ranks[luma] = 0
        for index in range(art_count):
            ranks[self._lumas[index]] = 1
        ranks[0] = rank = brightest = 0
        for luma in range(1, 256):
            if ranks[luma]:
                rank += 1
                ranks[luma] = rank
                brightest = luma
        return brightest

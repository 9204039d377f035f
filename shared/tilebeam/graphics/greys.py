"""From a palette to the few greys of a monochrome screen, so that a colour game stays readable."""

from tilebeam.graphics.palette import GREY, YELLOW

_FIRST_NAMED = YELLOW
# Art is brightened to fill the range only down to here, so that a fade still ends in black.
_DIMMEST_WHITE = 64


class Greys:
    """`table[index]` runs from 0, black, to `levels - 1`, white.

    Half of an entry's grey is its share of the brightest colour, which lifts dark art. The other
    half is its rank among the colours, which parts those of nearly one brightness.
    """

    def __init__(self, levels: int) -> None:
        self.table = bytearray(256)
        self._white = levels - 1
        self._lumas = bytearray(256)
        self._ranks = bytearray(256)

    def update(self, rgb: bytearray, changed: bytearray) -> bool:
        """Take new colours. Flags in `changed` the entries whose grey moved; True if any did."""
        brightest = self._measure(rgb)
        ranks = self._ranks
        last_rank = ranks[brightest] or 1
        whole = 2 * last_rank * max(brightest, _DIMMEST_WHITE)
        white = self._white
        moved = False
        for index in range(256):
            luma = self._lumas[index]
            if index < _FIRST_NAMED:
                share = luma * last_rank + ranks[luma] * brightest
                grey = (share * white + whole // 2) // whole
            elif index == GREY:
                grey = (luma * white + 127) // 255
            else:
                # Named colours are for text, whose thin strokes do not survive a dither.
                peak = max(rgb[3 * index], rgb[3 * index + 1], rgb[3 * index + 2])
                grey = (min(2 * peak, 255) * white + 127) // 255
            changed[index] = grey != self.table[index]
            if changed[index]:
                self.table[index] = grey
                moved = True
        return moved

    def _measure(self, rgb: bytearray) -> int:
        """Fill in each entry's luma and each luma's rank above black. Returns the art's highest."""
        lumas = self._lumas
        ranks = self._ranks
        for index in range(256):
            at = 3 * index
            lumas[index] = (77 * rgb[at] + 150 * rgb[at + 1] + 29 * rgb[at + 2]) >> 8
            ranks[index] = 0
        for index in range(_FIRST_NAMED):
            ranks[lumas[index]] = 1
        ranks[0] = rank = brightest = 0
        for luma in range(1, 256):
            if ranks[luma]:
                rank += 1
                ranks[luma] = rank
                brightest = luma
        return brightest

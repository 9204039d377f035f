"""Which of the Appletini's 16 colours shows each of the engine's 256 palette entries."""

import numpy as np
from numpy.typing import NDArray

from tilebeam_host.mirror import Pixels

SLOTS = 16

# How much the eye minds an error in red, green and blue.
_CHANNEL_WEIGHTS = np.array([0.3, 0.5, 0.2])
# Regrouping rewrites pixels, so it has to halve the error and win a visible amount besides.
_WORTH_RATIO = 2.0
_WORTH_ERROR = 12.0**2 / SLOTS
# An entry moves to another slot, as after a dark spell, only to win this much.
_VISIBLE = 24.0**2
# An entry this far from the colour that shows it is plainly the wrong colour.
_GLARING = 80.0**2

Floats = NDArray[np.float64]
Entries = NDArray[np.intp]


class Reduction:
    """Each slot shows its leading entry's colour, and every other entry borrows a slot.

    Up to 16 entries on the screen have a slot each, and entries 0 to 15 keep their own numbers
    unless another needs the room. Beyond 16, slots go to the colours that serve the picture best.
    """

    def __init__(self) -> None:
        self.leaders: Entries = np.arange(SLOTS)
        self.slot_of: Pixels = (np.arange(256) % SLOTS).astype(np.uint8)
        self._on_screen = np.zeros(256, bool)
        self._last_seen = np.zeros(256, np.int64)
        self._updates = 0

    def update(self, rgb: Pixels, counts: Entries) -> None:
        """Follow a picture with `counts[i]` pixels of entry i, whose colour is `rgb[i]`."""
        first = not self._on_screen.any()
        self._updates += 1
        used = np.flatnonzero(counts)
        self._last_seen[used] = self._updates
        self._lead_from_idle_slots(used[np.argsort(-counts[used], kind="stable")])
        if len(used) > SLOTS:
            self._share_slots(rgb, used, np.sqrt(counts[used]), first)
        self.slot_of[self.leaders] = np.arange(SLOTS)
        self._on_screen = counts > 0

    def _lead_from_idle_slots(self, used: Entries) -> None:
        for entry in used[~np.isin(used, self.leaders)]:
            seen = self._last_seen[self.leaders]
            idle = np.flatnonzero(seen < self._updates)
            if not len(idle):
                return
            own = entry if entry < SLOTS else self.slot_of[entry]
            if own not in idle or not (entry < SLOTS or self._on_screen[entry]):
                own = min(idle[::-1], key=lambda slot: seen[slot])
            self.leaders[own] = entry

    def _share_slots(self, rgb: Pixels, used: Entries, weights: Floats, first: bool) -> None:
        colors = rgb[used].astype(float)
        distances = (colors[:, None] - colors[None]) ** 2 @ _CHANNEL_WEIGHTS
        weights = weights / weights.sum()
        # With over 16 entries in use, every leader is one of them.
        leading = np.searchsorted(used, self.leaders)
        to_leaders = distances[:, leading]
        kept = to_leaders[np.arange(len(used)), self.slot_of[used]]
        stays = self._on_screen[used] & (kept <= _WORTH_RATIO * to_leaders.min(axis=1) + _VISIBLE)
        slots = np.where(stays, self.slot_of[used], to_leaders.argmin(axis=1))
        slots[leading] = np.arange(SLOTS)
        errors = distances[np.arange(len(used)), leading[slots]]
        if first or errors @ weights > _WORTH_ERROR or errors.max() > _GLARING:
            chosen = _choose_leaders(distances, weights)
            least = distances[:, chosen].min(axis=1)
            much_better = errors @ weights > _WORTH_RATIO * (least @ weights) + _WORTH_ERROR
            mends_glaring = errors.max() > _GLARING > _WORTH_RATIO * least.max()
            if first or much_better or mends_glaring:
                # A leader that stays keeps its slot, and its pixels need no rewriting.
                leading[~np.isin(leading, chosen)] = chosen[~np.isin(chosen, leading)]
                self.leaders = used[leading]
                slots = distances[:, leading].argmin(axis=1)
        self.slot_of[used] = slots


def _choose_leaders(distances: Floats, weights: Floats) -> Entries:
    """The 16 colours that leave the least weighted error: picked greedily, then each tried anew."""
    chosen: list[int] = []
    for turn in range(3 * SLOTS):
        if turn >= SLOTS:
            chosen.pop(0)
        least = distances[:, chosen].min(axis=1, initial=np.inf)
        left = weights @ np.minimum(distances, least[:, None])
        left[chosen] = np.inf
        chosen.append(int(left.argmin()))
    return np.array(chosen)

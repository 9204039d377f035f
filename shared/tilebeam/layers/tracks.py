"""A remap table for a level with many animated tiles, which share a few timings."""

from array import array

from tilebeam.graphics.animation import Animation
from tilebeam.layers.remap import Remap, _moved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Track(Animation):
    """Its frames are columns of `rows`. Each row starts with its cell value, or 0 if stopped."""

    shown = 0  # the column that is in the table, if any

    def __init__(self, rows: bytearray, count: int, durations_ms: "Any", loop: bool) -> None:
        Animation.__init__(self, range(1, count + 1), durations_ms, loop)
        self.rows = array("H", rows)


class TrackedRemap(Remap):
    """The tracks lie among the animations, under negative numbers."""

    def add_track(self, track: Track) -> None:
        self._animations[-1 - len(self._animations)] = track
        self._show(track, 1)

    def __setitem__(self, cell: int, entry: int) -> None:
        Remap.__setitem__(self, cell, entry)
        track: Any
        for number in self._animations:
            if number < 0:  # an animated cell is put back, as in any table
                track = self._animations[number]
                track.shown = 0

    def animate(self, cell: int, animation: "Animation | None") -> None:
        Remap.animate(self, cell, animation)
        track: Any
        for number in self._animations:
            if number < 0:
                track = self._animations[number]
                at = 0
                while at < len(track.rows):
                    if track.rows[at] == cell:
                        track.rows[at] = 0
                    at += len(track.frames) + 1

    def _animate(self, cell: int) -> None:
        if cell >= 0:
            Remap._animate(self, cell)
        else:
            track: Any = self._animations[cell]
            self._show(track, track.frame_at(self._time_ms))

    def _show(self, track: Track, column: int) -> None:
        if column != track.shown:
            track.shown = column
            rows, at = track.rows, 0
            while at < len(rows):
                if rows[at]:
                    self._put(rows[at], _moved(rows[at + column], self.theme))
                at += len(track.frames) + 1

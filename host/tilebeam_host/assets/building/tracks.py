"""Groups a sheet's animations by their timing, for `tilebeam.layers.tracks`."""

from typing import Any, NamedTuple

import numpy as np

_MANY_ANIMATIONS = 24  # fewer take less RAM than the code of tracks


class Track(NamedTuple):
    rows: bytes
    frames: int
    durations_ms: int | tuple[int, ...]
    loop: bool


def tracks_of(sheet: dict[str, Any]) -> list[Track]:
    """None, if its animations are better stored one by one."""
    rows: dict[tuple[Any, ...], list[list[int]]] = {}
    for cell, entries, durations_ms, loop in sheet["animations"]:
        durations = durations_ms if isinstance(durations_ms, int) else tuple(durations_ms)
        rows.setdefault((len(entries), durations, loop), []).append([cell, *entries])
    if len(sheet["animations"]) - len(rows) < _MANY_ANIMATIONS:
        return []
    return [Track(np.array(each, "<u2").tobytes(), *timing) for timing, each in rows.items()]

"""Holding the virtual clock to real time."""

# A PC that falls further behind than this forgets the debt, so that the game never races.
_MOST_LAG_S = 0.1


class Pacer:
    def __init__(self) -> None:
        self._start_s: float | None = None  # the real time at which the virtual clock read 0

    def reset(self) -> None:
        """Start from the next frame, after a pause or a restart."""
        self._start_s = None

    def due_s(self, time_ms: float, now_s: float) -> float:
        """The real time at which the virtual clock should read `time_ms`."""
        if self._start_s is None or now_s - (self._start_s + time_ms / 1000) > _MOST_LAG_S:
            self._start_s = now_s - time_ms / 1000
        return self._start_s + time_ms / 1000

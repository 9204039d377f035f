"""Follows a console through each step, and says what that step would cost on its board."""

from collections import Counter
from pathlib import Path

from tilebeam.console import Console
from tilebeam.io.events import OPENED, SHOW_BEGINS, SHOW_ENDED, STEP_ENDED
from tilebeam_host.boards import Board
from tilebeam_host.mirror import StepCost
from tilebeam_host.runtime.timing.bus import Queue, blocking_ms, wire_ms
from tilebeam_host.runtime.timing.meter import Meter
from tilebeam_host.runtime.timing.prices import INSTRUCTIONS_A_MS


class StepTimer:
    def __init__(self, board: Board, code_dir: Path) -> None:
        self.meter = Meter(code_dir)
        self._dma = False
        self._held_ms = 0.0
        self._board = board
        self._in_show = False
        self.begin_step()

    def begin_step(self) -> None:
        self._functions: Counter[str] = Counter()
        self._show = self._bytes_sent = self._transfers = 0
        self._passed_ms = self._waited_ms = 0.0
        self._queue = Queue(self._held_ms)

    def observe(self, console: Console, event: int) -> int:
        """Returns the nanoseconds that the board's clock has still to move on by."""
        if event == OPENED:
            self._held_ms = wire_ms(self._board, len(getattr(console.display, "_ring", ())))
            self._queue = Queue(self._held_ms)
        spent = self.meter.take()
        if self._in_show:
            self._show += spent.total()
        else:
            self._functions += spent
        if event in (SHOW_BEGINS, SHOW_ENDED, STEP_ENDED):
            self._in_show = event == SHOW_BEGINS
        if event not in (SHOW_ENDED, STEP_ENDED):
            return 0
        self._bytes_sent, self._transfers = console.display.bytes_sent, console.display.transfers
        self._dma = bool(getattr(console.display, "dma", False))
        self._waited_ms = self._queue.drain(self._worked_ms())
        before_ms, self._passed_ms = self._passed_ms, self.cost().whole_ms
        return max(0, round((self._passed_ms - before_ms) * 1e6))

    def note_transfer(self, duration_ns: int) -> None:
        if not self.meter.is_ignoring:
            self._queue.add(self._worked_ms(), duration_ns / 1e6)

    def _worked_ms(self) -> float:
        return (self._functions.total() + self._show + self.meter.peek()) / INSTRUCTIONS_A_MS

    def cost(self) -> StepCost:
        """Of the step so far."""
        functions = {name: n / INSTRUCTIONS_A_MS for name, n in self._functions.items()}
        loop_ms = functions.pop("", 0)
        show_ms = self._show / INSTRUCTIONS_A_MS
        sent = self._board, self._bytes_sent, self._transfers
        return StepCost(
            sum(functions.values()),
            loop_ms,
            show_ms,
            self._waited_ms if self._dma else blocking_ms(*sent),
            self._bytes_sent,
            functions,
        )

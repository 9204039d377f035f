"""The one verdict on whether a game fits a board: start it, linked, on the virtual one."""

import io
import re
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tilebeam_host.assets.building import Built, budget, build_game
from tilebeam_host.assets.building.budget import kilobytes
from tilebeam_host.boards import Board
from tilebeam_host.errors import GameError, UserError
from tilebeam_host.mirror import Controls, Frame, Program
from tilebeam_host.runtime.launch import ram_of, run_linked
from tilebeam_host.runtime.ram.model import BoardRam
from tilebeam_host.runtime.ram.report import RamReport
from tilebeam_host.runtime.session import ran_out
from tilebeam_host.toolchain.game_code import check_game_code
from tilebeam_host.toolchain.linker import Linked, link_game
from tilebeam_host.toolchain.micropython import find_micropython

STEPS = 30
_PAGING_BYTES = 12_000  # about what its code takes
# What a board may have and this PC lacks: a module, a device, a file or a server.
_PERHAPS_THE_PCS_FAULT = re.compile(r"^(OSError|TimeoutError|ImportError: no module)", re.MULTILINE)


@dataclass(frozen=True)
class Verdict:
    linked: Linked
    summary: str
    fits: bool = True
    measured: RamReport | None = None  # when the heap was fullest; None for an estimate
    notes: list[str] = field(default_factory=list)

    def insist(self) -> None:
        if not self.fits:
            raise UserError(self.summary)


def build_to_fit(game_dir: Path, board: Board) -> tuple[Built, Verdict]:
    """The build pages assets by an estimate. If the game then runs out, it pages more."""
    built = build_game(game_dir, board)
    verdict = judge(game_dir, board, built)
    for attempt in range(2):
        if verdict.fits or not verdict.measured or not may_page_more(built):
            break
        room_bytes = built.ram_bytes + min(0, verdict.measured.spare_bytes) - _PAGING_BYTES
        built = build_game(game_dir, board, 0 if attempt else max(0, room_bytes))
        verdict = judge(game_dir, board, built)
    return built, verdict


def may_page_more(built: Built) -> bool:
    return built.ram_bytes > 2 * _PAGING_BYTES


def judge(game_dir: Path, board: Board, built: Built) -> Verdict:
    """A game that fails at its start for another reason than RAM raises GameError."""
    code = check_game_code(game_dir, board.arch)
    linked = link_game(code.sources, board, built.needs)
    notes = [*code.notes, *linked.notes]
    if misfit := budget.flash_misfit(built.costs, board):
        return Verdict(linked, _refusal(game_dir, board, misfit), False, None, notes)
    try:
        find_micropython()
    except UserError:
        return _estimate(game_dir, board, built, linked, "This PC has no MicroPython", notes)
    ram = ram_of(linked, board)
    fault = _start(game_dir, built, linked, ram)
    if ran_out(fault):
        return _measure_need(game_dir, built, linked, ram, fault, notes)
    if fault and (code.uses_hardware or _PERHAPS_THE_PCS_FAULT.search(fault)):
        why = f"The virtual board cannot start the game ({fault.splitlines()[-1]})"
        return _estimate(game_dir, board, built, linked, why, notes)
    if fault:
        raise GameError(f"{fault}\nThe game fails at its start, on the virtual {board.name}.")
    report = ram.fullest
    assert report
    summary = (
        f"It fits the board {board.name}: in its first {STEPS} steps, "
        f"{kilobytes(report.spare_bytes)} of RAM stays free."
    )
    later = budget.loaded_together(built.costs)
    held_bytes = built.shared_bytes + sum(report.holders.get("assets", {}).values())
    more_bytes = built.ram_bytes - held_bytes
    if more_bytes > report.spare_bytes:
        notes.append(
            f"It may run out later: the assets that it has yet to load could take "
            f"{kilobytes(more_bytes)} more. If so, shrink:\n{budget.advice(later)}"
        )
    return Verdict(linked, summary, True, report, notes)


def _start(game_dir: Path, built: Built, linked: Linked, ram: BoardRam) -> str:
    """The traceback, if it fails. It has no keys pressed, no saves and no network."""

    def observe(frame: Frame) -> Controls | None:
        return Controls() if frame.number < STEPS else None

    with TemporaryDirectory(prefix="tilebeam-") as saves, redirect_stdout(io.StringIO()):
        program = Program(game_dir, built.assets_dir, Path(saves), built.needs)
        try:
            run_linked(program, linked, ram, observe, offline=True)
        except GameError as error:
            return str(error)
    return ""


def _measure_need(
    game_dir: Path, built: Built, linked: Linked, ram: BoardRam, fault: str, notes: list[str]
) -> Verdict:
    """Start it again with no limit, to see all that it wants."""
    roomy = ram_of(linked, ram.board, limits=False)
    _start(game_dir, built, linked, roomy)
    traceback = fault[: fault.index("\nThe game ran out")]
    if roomy.fullest and roomy.fullest.unplaced:
        report, reason = roomy.fullest, roomy.fullest.shortfall()
    else:
        report = ram.at_failure
        reason = report.shortfall(traceback)
    reason += f". It ran out here:\n{traceback}\nThe heap would hold:\n{report.table()}"
    if held := [cost for cost in built.costs if cost.name in report.holders.get("assets", {})]:
        reason += f"\nShrink:\n{budget.advice(held)}"
    return Verdict(linked, _refusal(game_dir, ram.board, reason), False, report, notes)


def _estimate(
    game_dir: Path, board: Board, built: Built, linked: Linked, why: str, notes: list[str]
) -> Verdict:
    room_bytes = budget.room_beside(linked, board)
    caveat = f"{why}, so this is an estimate, without what the game makes as it plays."
    if misfit := budget.ram_misfit(built.costs, room_bytes - built.shared_bytes):
        return Verdict(linked, f"{_refusal(game_dir, board, misfit)}\n{caveat}", False, None, notes)
    spare_bytes = room_bytes - built.ram_bytes
    summary = f"About {kilobytes(spare_bytes)} of RAM stays free on the board {board.name}."
    return Verdict(linked, f"{summary} {caveat}", True, None, notes)


def _refusal(game_dir: Path, board: Board, reason: str) -> str:
    return f"{game_dir} does not fit the board {board.name}: {reason}"

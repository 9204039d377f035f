"""The three ways to run: a game on a display, a game on a board, a script on a board."""

import traceback
from collections.abc import Callable
from contextlib import chdir, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tilebeam.console import Quit
from tilebeam.linking import forgone
from tilebeam_host.boards import Board
from tilebeam_host.displays.base import SimulatedDisplay
from tilebeam_host.errors import UserError
from tilebeam_host.files import BOARDS_DIR
from tilebeam_host.mirror import Frame, Observer, Program
from tilebeam_host.runtime.child import run_child
from tilebeam_host.runtime.guest import on_board, on_display
from tilebeam_host.runtime.guest.standin.world import world
from tilebeam_host.runtime.guest.whereabouts import report_if_unstarted
from tilebeam_host.runtime.in_process import chip_of, stand_ins
from tilebeam_host.runtime.ram.model import BoardRam
from tilebeam_host.runtime.screen import ScreenDevice
from tilebeam_host.runtime.session import Session
from tilebeam_host.runtime.timing.timer import StepTimer
from tilebeam_host.toolchain.compiler import compiled_tree
from tilebeam_host.toolchain.footprint import modules_in
from tilebeam_host.toolchain.game_code import check_game_code
from tilebeam_host.toolchain.linker import Linked, link_game
from tilebeam_host.toolchain.linker.features import forgone_features
from tilebeam_host.toolchain.linker.library import compiled_engine
from tilebeam_host.toolchain.micropython import PC_ARCH
from tilebeam_host.virtual.board import VirtualBoard
from tilebeam_host.virtual.models.part import BoardFault

Job = dict[str, Any]

_DISPLAY_HEAP_BYTES = 8 * 1024 * 1024


def run_on_display(
    program: Program,
    display: SimulatedDisplay,
    observer: Observer,
    runtime: str = "cpython",
    paced: bool = False,
) -> Frame:
    """Run a game until it or the observer ends it, and return the last frame.

    Time is virtual. With `paced`, wire time passes on the clock too, so pictures may be skipped.
    A game's fault raises GameError.
    """
    assets_bytes = sum(path.stat().st_size for path in program.assets_dir.rglob("*"))
    heap_bytes = _DISPLAY_HEAP_BYTES + 4 * assets_bytes
    note = (
        f"The game ran out of memory. It had {heap_bytes >> 20} MB, more than any board has. "
        "Look for a list that grows at every step, or a very large buffer."
    )
    session = Session(ScreenDevice(display), observer, lambda traceback: note)
    job = _game_job(program, runtime) | {"paced": paced}
    if runtime == "micropython":
        _run_there(job | {"heap_bytes": heap_bytes}, session, None)
    else:
        _run_here(lambda: on_display.run(job, display, None), job, session)
    return session.outcome()


def run_on_board(
    program: Program,
    board: Board,
    observer: Observer,
    runtime: str = "cpython",
    paced: bool = False,
    timer: StepTimer | None = None,
) -> Frame:
    """As `run_on_display`, with the real firmware on the virtual board, from power-on.

    Under CPython a `timer` gives each frame its `cost`, and that is then the time that paces.
    """
    if runtime == "micropython":
        linked = link_program(program, board)
        return run_linked(program, linked, ram_of(linked, board), observer, paced)
    job = _game_job(program, runtime) | {"paced": paced, "board": board.data}
    modules: set[str] = set()
    with suppress(UserError):  # CPython also runs what a board would refuse
        modules = check_game_code(program.code_dir, board.arch).modules
    # As the linker does, so that the wire and the time are a board's.
    forgone.update(forgone_features(modules, board, program.needs))
    try:
        return _run_on_chip(job, board, observer, None, timer)
    finally:
        forgone.clear()


def link_program(program: Program, board: Board) -> Linked:
    return link_game(check_game_code(program.code_dir, board.arch).sources, board, program.needs)


def ram_of(linked: Linked, board: Board, limits: bool = True) -> BoardRam:
    folders = [linked.compiled_engine(board.arch), linked.compiled_game(board.arch)]
    folders += [compiled_engine(board.arch)] if linked.unlinked_because else []
    return BoardRam(
        board,
        modules_in(*folders),
        linked.shares,
        linked.code_bytes,
        limits,
        linked.compiled_rare(board.arch),
    )


def run_linked(
    program: Program,
    linked: Linked,
    ram: BoardRam,
    observer: Observer,
    paced: bool = False,
    offline: bool = False,
) -> Frame:
    """Run under MicroPython what `deploy` would send, compiled for this PC."""
    job = _game_job(program, "cpython") | {
        "paced": paced,
        "offline": offline,
        "code_dir": str(linked.compiled_game(PC_ARCH)),
        "path": [str(linked.compiled_engine(PC_ARCH))],
        "linked": not linked.unlinked_because,
    }
    return _run_on_chip(job, ram.board, observer, ram)


def run_script(script: Path, board: Board, observer: Observer, runtime: str = "cpython") -> Frame:
    """Run any script on the virtual board, in its own folder, which may hold a `lib`."""
    folder = script.resolve().parent
    job = {"script": script.name, "path": [str(folder), str(folder / "lib")], "paced": False}
    ram = None
    if runtime == "micropython":
        ram = BoardRam(board, modules_in(compiled_engine(board.arch)), {}, None)
    with chdir(folder):
        return _run_on_chip(job, board, observer, ram)


def _run_on_chip(
    job: Job, board: Board, observer: Observer, ram: BoardRam | None, timer: StepTimer | None = None
) -> Frame:
    """With `ram` it runs under MicroPython."""
    virtual = VirtualBoard(board)
    session = Session(virtual, observer, ram.explain if ram else lambda traceback: "")
    job |= {"chip": chip_of(virtual), "boards_dir": str(BOARDS_DIR)}
    if ram:
        _run_there(job, session, ram)
    else:
        _run_here(lambda: on_board.run(job, None, _run_file), job, session, timer)
    return session.outcome()


def _game_job(program: Program, runtime: str) -> Job:
    code_dir = program.code_dir.resolve()
    if runtime == "micropython":
        code_dir = compiled_tree(check_game_code(program.code_dir, PC_ARCH).sources, PC_ARCH)
    return {
        "code_dir": str(code_dir),
        "path": [str(code_dir)],
        "assets_dir": str(program.assets_dir.resolve()),
        "save_dir": str(program.save_dir.resolve()),
    }


def _run_there(job: Job, session: Session, ram: BoardRam | None) -> None:
    try:
        with TemporaryDirectory(prefix="tilebeam-") as scratch:
            if ram:
                job = job | ram.attach(session.device.handlers, Path(scratch))
            if job.get("linked"):
                run_child(job, session, Path(scratch), [])
                return
            engine = compiled_engine(PC_ARCH)
            if "script" in job:
                run_child(job, session, Path.cwd(), [engine])
            else:
                # A board has none of the files beside game.py, so the game starts elsewhere. Each
                # module keeps its path on the heap, so the engine's is as short as on a board.
                Path(scratch, "lib").symlink_to(engine)
                run_child(job, session, Path(scratch), [Path("lib")])
    except BoardFault as fault:  # the child has run on since, so there is no line to name
        session.fault(str(fault))


def _run_here(
    run: Callable[[], None], job: Job, session: Session, timer: StepTimer | None = None
) -> None:
    with stand_ins(session.device, [Path(folder) for folder in job["path"]], job["paced"]):
        session.timer = world.timer = timer
        try:
            with session.watchdog.watching_this_thread(job["path"]):
                with timer.meter.running() if timer else nullcontext():
                    run()
        except Quit as stop:
            report_if_unstarted(stop)
        except SystemExit:
            pass
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not session.watchdog.barks:
                raise
            session.fault("".join(traceback.format_exception(error)))


def _run_file(path: str) -> None:
    exec(compile(Path(path).read_bytes(), path, "exec"), {"__name__": "__main__"})

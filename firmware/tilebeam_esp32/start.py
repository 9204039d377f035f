"""Starting and stopping on a board."""

import gc
import sys

from tilebeam import kernels
from tilebeam.console import Console
from tilebeam.io.events import LOAD_BEGINS, LOAD_ENDED, OUT_OF_MEMORY
from tilebeam.linking import forgone
from tilebeam.packing import begin_packing, spares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tilebeam.assets.store import Assets

    Board = str | dict[str, Any]

_FIRST_KERNELS = "tiles sprites send text compose damage records effects rgb565 windows"
_ROOMY_KB = 250
_BAND_ROOM_BYTES = 9000

# The hardware in use. A board has one set, so a new console first closes what is here.
_open_parts: "list[Any]" = []
_last_console: "list[Console]" = []


def make_console(
    board: "Board", assets_dir: "str | None" = None, save_dir: "str | None" = None
) -> "Console":
    """The console of a board, given by its name, its file's path or its data."""
    begin_packing(Console.call_room)
    # Machine code comes first, since the heap grows into the RAM that it needs.
    try:
        for group in _FIRST_KERNELS.split() if sys.implementation.name == "micropython" else ():
            kernels.load(group)
    except MemoryError:
        # Only a soft reset frees a stopped game's machine code, and a plain one starts it again.
        then = "begin with gc.threshold(8192)" if __file__.endswith(".py") else "try again"
        raise MemoryError("no RAM for the engine. Press Ctrl-A, Ctrl-D, Ctrl-B, and " + then)
    if _last_console:
        # In `console = make_console(...)` the old one lives on meanwhile, and two do not fit.
        _retire(_last_console.pop())
    _close_parts()
    before = set(sys.modules)
    try:
        _last_console.append(_assembled(board, assets_dir, save_dir, before))
        return _last_console[0]
    finally:
        spares.clear()
        _forget([name for name in sys.modules if name not in before and _only_starts(name)])


def _retire(console: "Any") -> None:
    """Take its large buffers for the next console."""
    band = console.renderer.band if hasattr(console, "renderer") else None
    for holder, name in (band, "pixels"), (band, "sums"), (console.display, "_ring"):
        if hasattr(holder, name):
            spares.append(getattr(holder, name))
    console._scene = console.renderer = None


def _assembled(
    board: "Board", assets_dir: "str | None", save_dir: "str | None", before: "set[str]"
) -> "Console":
    fields = _checked(board)
    _forget([name for name in sys.modules if name not in before])
    is_source = sys.implementation.name == "micropython" and __file__.endswith(".py")
    room = []
    if is_source and fields["heap_kb"] < _ROOMY_KB:
        # Compiled on the board, what only adds speed would not fit.
        forgone.add("thrifty sending")
        if fields["display"].get("dma") == "auto":
            fields["display"]["dma"] = False
        # Compiling the drivers leaves only small holes, and the renderer's band comes after it.
        if not spares:
            room.append(bytearray(_BAND_ROOM_BYTES))
    from tilebeam_esp32.assembly import assemble

    return assemble(fields, open_assets(assets_dir), save_dir, _open_parts, room.clear)


def _only_starts(name: str) -> bool:
    """A driver's module of bare functions holds no state, so it can be read again if need be."""
    module = sys.modules[name]
    if not name.startswith(("tilebeam_esp32.", "tilebeam.boards.")) or ".kernels" in name:
        return False
    classes = [value for value in module.__dict__.values() if isinstance(value, type)]
    return not hasattr(module, "__path__") and name not in [
        getattr(kind, "__module__", "") for kind in classes
    ]


def open_assets(folder: "str | None") -> "Assets | None":
    if folder is None:
        return None
    from tilebeam.assets.store import Assets

    return Assets(folder)


def _checked(board: "Board") -> "dict[str, Any]":
    from tilebeam_esp32.board_file import load_board

    return load_board(board)


def _forget(names: "list[str]") -> None:
    for name in names:
        module = sys.modules.pop(name)
        package, _, last = name.rpartition(".")
        if getattr(sys.modules.get(package), last, None) is module:
            delattr(sys.modules[package], last)
    gc.collect()


def _close_parts() -> None:
    # Last opened first, which is the speaker.
    while _open_parts:
        _close(_open_parts.pop())
    gc.collect()


def _close(part: "Any") -> None:
    while True:
        try:
            part.close()
            return
        except KeyboardInterrupt:
            pass  # a second Ctrl-C must not leave a tone sounding
        except OSError:
            return  # a part that no longer answers must not keep the others open


def play(main: "Callable[[Console], object]", console: "Console") -> None:
    """Run `main(console)`, then close the console, also on Ctrl-C.

    A crash is drawn on the screen, which stays lit, and is raised again for the serial port.
    """
    parts: list[Any] = [console]
    try:
        console.run(main)
    except SystemExit:
        pass  # out of main.py it would soft-reset the board, and so start the game again for ever
    except Exception as error:
        console.speaker.stop()
        _show_crash(console, error)
        parts = [console.speaker] + list(console.leds) + list(console.inputs)
        raise
    finally:
        for part in parts:
            _close(part)


def _show_crash(console: "Console", error: Exception) -> None:
    try:
        # It may be a MemoryError, so first let go of all that the game held.
        console.services.clear()
        console.palette.fade = None
        console.forget_scene()
        gc.collect()
        from tilebeam_esp32.crash import show_crash

        show_crash(console, error)
    except Exception as second:
        print("The screen cannot show the error below:", second)
    console.display.release_bus()


def run_game(
    board: "Board", code_dir: str, assets_dir: "str | None", save_dir: "str | None"
) -> None:
    """Play the game.py in `code_dir`. Its modules are read afresh each time."""
    sys.modules.pop("game", None)
    play_game(make_console(board, assets_dir, save_dir), code_dir)


def play_game(console: "Console", code_dir: str) -> None:
    def is_the_games(name: str) -> bool:
        return (
            name not in before
            # Never the engine: a kernel's machine code is not freed, so it would leak.
            and not name.startswith("tilebeam")
            and (getattr(sys.modules[name], "__file__", None) or "").startswith(code_dir)
        )

    def main(console: "Console") -> None:
        try:
            console.tell(LOAD_BEGINS)
            import game  # type: ignore[import-not-found]

            console.tell(LOAD_ENDED)
            if not hasattr(game, "main"):
                raise AttributeError("game.py has no main. Add `def main(console):`")
            console.run(game.main)
        except MemoryError:
            console.tell(OUT_OF_MEMORY)
            # There may be no room even for the list below, until the game's globals let go.
            for name in sys.modules:
                if is_the_games(name):
                    held = sys.modules[name].__dict__
                    for key in held:
                        if key != "__file__":
                            held[key] = None
            raise
        finally:
            _forget([name for name in sys.modules if is_the_games(name)])

    before = list(sys.modules)
    sys.path.insert(0, code_dir)
    gc.collect()
    try:
        play(main, console)
    finally:
        sys.path.pop(sys.path.index(code_dir))  # the name `remove` would link `Scene.remove`

"""Starting and stopping on a board."""

import gc
import sys

from tilebeam.console import Console
from tilebeam_esp32.chip import use_top_clock
from tilebeam_esp32.clock import BoardClock
from tilebeam_esp32.modules import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Board = str | dict[str, Any]
    Part = TypeVar("Part")

_NEEDED_ONLY_TO_START = (
    "tilebeam.boards.chips",
    "tilebeam.boards.fields",
    "tilebeam_esp32.assembly",
    "tilebeam_esp32.displays.controllers",
)

# The hardware in use. A board has one set, so a new console first closes what is here.
_open_parts: "list[Any]" = []


def make_console(
    board: "Board", assets_dir: "str | None" = None, save_dir: "str | None" = None
) -> Console:
    """The console of a board, given by its name, its file's path or its data."""
    from tilebeam_esp32.board_file import load_board

    _close_parts()
    console = _assemble(load_board(board), assets_dir, save_dir)
    unload(_NEEDED_ONLY_TO_START)
    return console


def _opened(part: "Part") -> "Part":
    _open_parts.append(part)
    return part


def _assemble(board: "dict[str, Any]", assets_dir: "str | None", save_dir: "str | None") -> Console:
    from tilebeam_esp32 import assembly

    use_top_clock(board["chip"])
    clock = BoardClock()
    # The backlight goes off first of all. Then come the large buffers, while the heap is whole.
    backlight = board["backlight"] and _opened(assembly.make_backlight(board["backlight"]))
    assembly.power_up(board, clock)
    display = _opened(assembly.make_display(board["display"], clock))
    if not backlight and hasattr(display, "dim"):
        backlight = _opened(assembly.make_brightness(display))
    touch = board["touch"] and assembly.make_touch(
        board["touch"], display.width, display.height, board["display"]["rotation"]
    )
    inputs = [_opened(device) for device in assembly.make_inputs(board)]
    leds = [_opened(assembly.make_led(fields, clock)) for fields in board["leds"]]
    speaker = board["speaker"] and _opened(assembly.make_speaker(board["speaker"]))
    assets = None
    if assets_dir is not None:
        from tilebeam.assets.store import Assets

        assets = Assets(assets_dir)
    return Console(display, inputs, touch, backlight, leds, speaker, clock, assets, save_dir)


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


def play(main: "Callable[[Console], object]", console: Console) -> None:
    """Run `main(console)`, then close the console, also on Ctrl-C.

    A crash is drawn on the screen, which stays lit, and is raised again for the serial port.
    """
    parts: list[Any] = [console]
    try:
        main(console)
    except SystemExit:
        pass  # out of main.py it would soft-reset the board, and so start the game again for ever
    except Exception as error:
        parts = [console.speaker] + list(console.leds) + list(console.inputs)
        console.speaker.stop()
        _show_crash(console, error)
        raise
    finally:
        for part in parts:
            _close(part)


def _show_crash(console: Console, error: Exception) -> None:
    try:
        # It may be a MemoryError, so first let go of all that the game held.
        console.services.clear()
        console.renderer.forget()
        gc.collect()
        from tilebeam_esp32.crash import show_crash

        show_crash(console, error)
    except Exception as second:
        print("The screen cannot show the error below:", repr(second))


def run_game(
    board: "Board",
    code_dir: str,
    assets_dir: "str | None",
    save_dir: "str | None",
    before_step: "Callable[[], None] | None" = None,
) -> None:
    """Play the game.py in `code_dir`. Its modules are read afresh each time."""

    def main(console: Console) -> None:
        try:
            game = __import__("game")
            if not hasattr(game, "main"):
                raise AttributeError("game.py has no main. Add `def main(console):`")
            game.main(console)
        finally:
            unload(
                [
                    name
                    for name, module in sys.modules.items()
                    if name not in before
                    and (getattr(module, "__file__", None) or "").startswith(code_dir)
                ]
            )

    console = make_console(board, assets_dir, save_dir)
    console.before_step = before_step
    unload(["game"])
    before = set(sys.modules)
    sys.path.insert(0, code_dir)
    try:
        play(main, console)
    finally:
        sys.path.remove(code_dir)

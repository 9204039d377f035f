"""The benchmark's scenes on a plugged-in board."""

from tilebeam_host.bench.guest.scenes import NAMES
from tilebeam_host.bench.timings import GUEST
from tilebeam_host.device.parts import BOARD_FILE
from tilebeam_host.device.session import open_engine
from tilebeam_host.errors import UserError

_FRAMES = 60


def board_figures(port: str) -> dict[str, float]:
    figures: dict[str, float] = {}
    with open_engine(port) as (link, board):
        if board is None:
            raise UserError(
                f"{link.device}: Tilebeam has not been told which board this is. "
                "Run `tilebeam flash --board NAME` first."
            )
        if min(board.width, board.height) <= 16:
            raise UserError(
                f"{link.device}: the scenes do not fit a screen of {board.width}x{board.height}. "
                "Use a board with a larger one."
            )
        link.run("from tilebeam_esp32.start import make_console")
        link.run(f"console = make_console({BOARD_FILE!r})")
        for module in ("scenes.py", "stopwatch.py"):
            link.run((GUEST / module).read_text("utf-8"))
        for name in NAMES:
            link.run("console.renderer.forget()")
            spent_us, sent = link.value(f"time_scene(console, Stage(console, {name!r}), {_FRAMES})")
            figures[f"board_ms_{name}"] = spent_us / 1000
            figures[f"board_bytes_{name}"] = sent
        link.run("console.close()")
    return figures

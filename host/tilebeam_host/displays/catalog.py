"""The names that `--display` takes."""

import re
from collections.abc import Callable

from tilebeam.io.display import MAX_SIDE
from tilebeam.planes.screen import TI89, TI92
from tilebeam_host.displays.appletini import Appletini
from tilebeam_host.displays.base import SimulatedDisplay
from tilebeam_host.displays.rgb import RgbDisplay
from tilebeam_host.displays.ti import GreyLcd, Ti84
from tilebeam_host.errors import UserError

DEFAULT = "320x240"

NAMED: dict[str, Callable[[], SimulatedDisplay]] = {
    "appletini": Appletini,
    "appletini-turbo": lambda: Appletini("turbo-f122"),
    "ti84": Ti84,
    "ti89": lambda: GreyLcd(*TI89),
    "ti92": lambda: GreyLcd(*TI92),
    "v200": lambda: GreyLcd(*TI92),
}


def make_display(name: str) -> SimulatedDisplay:
    """A new display, from a name in `NAMED` or a size such as 320x240."""
    plain = re.sub(r"[\s-]", "", name.lower())
    for known, make in NAMED.items():
        if plain == known.replace("-", ""):
            return make()
    size = re.fullmatch(r"([0-9]{1,9})[x×]([0-9]{1,9})", name.lower().replace(" ", ""))
    if size is None:
        raise UserError(
            f"--display {name}: there is no such display. Use {', '.join(NAMED)} or a size "
            f"such as {DEFAULT}. For an ESP32 board, use --board."
        )
    width, height = int(size[1]), int(size[2])
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise UserError(f"--display {name}: use a width and a height from 1 to {MAX_SIDE}.")
    return RgbDisplay(width, height)

"""`tilebeam flash`"""

from pathlib import Path
from typing import Annotated

import typer

from tilebeam_host.cli.device_options import PortOption, YesOption


def flash(
    board: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="Which board this is; see `tilebeam boards`.")
    ],
    port: PortOption = None,
    firmware: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this image, and download nothing.")
    ] = None,
    reflash: Annotated[
        bool, typer.Option("--reflash", help="Replace even a MicroPython that is suitable.")
    ] = False,
    baud: Annotated[
        int, typer.Option(min=9600, max=3_000_000, metavar="N", help="The speed of flashing.")
    ] = 460_800,
    yes: YesOption = False,
) -> None:
    """Put MicroPython and the engine on a board. Once is enough."""
    from tilebeam_host.boards import load_board
    from tilebeam_host.device.flash import flash_board

    flash_board(load_board(board), port, firmware, reflash, yes, baud)

"""The options of the commands that talk to a board."""

from typing import Annotated

import typer

PortOption = Annotated[
    str | None,
    typer.Option(metavar="PORT", help="The board's serial port.  [default: the one found]"),
]
RememberedBoardOption = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="The board file.  [default: the one last used there]"),
]
YesOption = Annotated[
    bool, typer.Option("--yes", help="Agree to losing what is in the way on the board.")
]
WatchOption = Annotated[
    float | None,
    typer.Option(
        min=0,
        metavar="SECONDS",
        help="Show the output for this long.  [default: until Ctrl-C; 5 with no terminal]",
    ),
]

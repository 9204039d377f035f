"""`tilebeam deploy`"""

from pathlib import Path
from typing import Annotated

import typer

from tilebeam_host.cli.device_options import (
    PortOption,
    RememberedBoardOption,
    WatchOption,
    YesOption,
)


def deploy(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A game's folder.")] = Path(),
    board: RememberedBoardOption = None,
    port: PortOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Only check the code and the assets; needs no board.")
    ] = False,
    watch: WatchOption = None,
    yes: YesOption = False,
) -> None:
    """Put a game on a board and start it. It then starts at every power-on."""
    from tilebeam_host.boards import load_board
    from tilebeam_host.device.deploy import check_game, deploy_game

    given = load_board(board) if board else None
    folder = game.parent if game.name == "game.py" and game.is_file() else game
    if check:
        check_game(folder, given)
        print(f"{folder.resolve().name}: nothing stands in the way of a deploy.")
        if given is None:
            print("Add --board NAME to check its size too.")
    else:
        deploy_game(folder, given, port, yes, watch)

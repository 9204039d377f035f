"""`tilebeam build`"""

from pathlib import Path
from typing import Annotated

import typer

from tilebeam_host.cli.options import as_typed, say
from tilebeam_host.errors import UserError


def build(
    game: Annotated[Path, typer.Argument(help="A game's folder.", metavar="GAME")] = Path(),
    board: Annotated[
        str | None, typer.Option(help="Check that it fits this board.", metavar="NAME|FILE")
    ] = None,
) -> None:
    """Build a game's assets, and show the RAM and flash that they take."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from tilebeam_host.assets.building import build_game
    from tilebeam_host.assets.building.budget import kilobytes
    from tilebeam_host.boards import load_board
    from tilebeam_host.runtime.fitting import build_to_fit

    target = load_board(board) if board else None
    game = game.parent if game.name == "game.py" else game
    if not (game / "game.py").is_file() and not (game / "assets").is_dir():
        raise UserError(
            f"{game}: this is not a game. Name a folder with game.py and assets/; "
            "`tilebeam new` makes one."
        )
    if target and (game / "game.py").is_file():
        built, verdict = build_to_fit(game, target)
    else:
        built, verdict = build_game(game, target), None
    for note in built.notes:
        say(note)
    table = Table("asset", "kind", "RAM", "flash", "", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    table.columns[2].justify = table.columns[3].justify = "right"
    for cost in built.costs:
        sizes = kilobytes(cost.ram_bytes), kilobytes(cost.flash_bytes)
        state = "built" if cost.imported else "unchanged"
        if not cost.loadable:
            state += ", in case it is loaded"
        if cost.paged:
            state += f", {' and '.join(cost.paged)} in flash".replace("data", "pixels")
        table.add_row(Text(cost.name), cost.kind, *sizes, state)
    for name in built.left_out:
        table.add_row(Text(name), "", "", "", "left out, never loaded")
    if built.shared_bytes:
        table.add_row("", "cache", kilobytes(built.shared_bytes), "", "for what stays in flash")
    ram = built.ram_bytes
    flash = sum(cost.flash_bytes for cost in built.costs)
    table.add_row("at most at once", "", kilobytes(ram), kilobytes(flash), style="bold")
    Console(highlight=False).print(table)
    if verdict is None:
        return
    for note in verdict.notes:
        say(note)
    verdict.insist()
    if verdict.measured:
        print(f"\nThe heap when it was fullest:\n{verdict.measured.table()}\n")
    print(verdict.summary)
    print("To check the rest of the game, play it through with:")
    print(f"  tilebeam run {as_typed(game)} --board {as_typed(str(board))} --runtime micropython")

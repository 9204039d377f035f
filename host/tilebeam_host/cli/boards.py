"""`tilebeam boards`"""

import json
from typing import Annotated

import typer


def boards(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List the boards that --board knows by name."""
    from tilebeam.io.keys import KEY_NAMES
    from tilebeam_host.boards import all_boards

    rows = [
        {
            "name": board.name,
            "width": board.width,
            "height": board.height,
            "chip": board.chip,
            "keys": [name for bit, name in enumerate(KEY_NAMES) if board.keys >> bit & 1],
        }
        for board in all_boards()
    ]
    print(json.dumps(rows, indent=2))

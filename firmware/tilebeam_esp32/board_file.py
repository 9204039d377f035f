"""Finding and checking a board file, on the board."""

import json

from tilebeam_esp32.chip import running_firmware
from tilebeam_esp32.modules import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = __file__.rpartition("/")[0] + "/boards"


def load_board(board: "str | dict[str, Any]") -> "dict[str, Any]":
    """Check a board, given by its name, its file's path or its data, and fill in the defaults."""
    try:
        return _check(_read(board) if isinstance(board, str) else board)
    except ValueError as error:
        raise ValueError("%s: %s." % (board if isinstance(board, str) else "board", error))
    finally:
        unload("tilebeam.boards." + name for name in ("check", "schema"))


def _check(data: "Any") -> "dict[str, Any]":
    from tilebeam.boards.check import check_board
    from tilebeam.boards.chips import FIRMWARES

    board = check_board(data, _read)
    running = running_firmware()
    if running is None or running == board["firmware"]:
        return board
    if FIRMWARES[running] != board["chip"]:
        raise ValueError(
            "chip: this is an %s, not an %s. Use this board's own file"
            % (FIRMWARES[running], board["chip"])
        )
    # Another image for the same chip will do, unless it takes pins that the board needs.
    board["firmware"] = running
    return check_board(board, _read)


def _read(name: str) -> "Any":
    is_path = "/" in name or "." in name
    path = name if is_path else "%s/%s.json" % (FOLDER, name.strip().lower().replace("_", "-"))
    try:
        with open(path, "rb") as file:
            text = file.read().decode()
    except OSError:
        raise ValueError("there is no file %s. Check the name, or copy the file there" % path)
    try:
        return json.loads(text.lstrip("\ufeff"))
    except ValueError:
        raise ValueError("it is not JSON. `tilebeam run --board FILE` on the PC names the line")

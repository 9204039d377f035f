"""From a name or a path to a checked Board."""

import json
from pathlib import Path
from typing import Any

from tilebeam.boards.check import check_board
from tilebeam_host.boards.board import Board
from tilebeam_host.errors import UserError
from tilebeam_host.files import BOARDS_DIR

MAX_FILE_BYTES = 64 * 1024


def load_board(name_or_path: str | Path) -> Board:
    """A shipped board by its name, or a user's own file."""
    path = _shipped().get(_plain(str(name_or_path))) or Path(name_or_path)
    if not path.suffix and len(path.parts) < 2 and not path.is_file():
        raise UserError(
            f"There is no board {str(name_or_path)!r}. "
            f"Use one of {', '.join(_shipped())}, or your own board file's path, such as mine.json."
        )
    try:
        return Board(path.stem, check_board(_read(path), _read_base), path)
    except ValueError as error:
        raise UserError(f"{path}: {error}.") from error


def board_from_data(data: Any, name: str) -> Board:
    """Check what a board file would hold. Messages start with `name`."""
    try:
        return Board(name, check_board(data, _read_base))
    except ValueError as error:
        raise UserError(f"{name}: {error}.") from error


def all_boards() -> list[Board]:
    return [load_board(name) for name in _shipped()]


def _shipped() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in BOARDS_DIR.glob("*.json")))


def _plain(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _read_base(name: str) -> Any:
    path = _shipped().get(_plain(name))
    if path is None:
        raise ValueError(f"base: there is no board {name!r}. Use one of {', '.join(_shipped())}")
    return _read(path)


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"a board file has at most {MAX_FILE_BYTES} bytes. Name another file")
        return json.loads(path.read_text("utf-8-sig"), object_pairs_hook=_without_repeats)
    except OSError as error:
        raise ValueError(f"cannot read it ({error.strerror}). Check the path") from error
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8 text. Save it as UTF-8") from error
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {error.lineno}, column {error.colno}: {error.msg}. Correct the JSON there or "
            'just before. It has plain " quotes; true, false and null in lower case; numbers in '
            "digits alone; a comma between items but none after the last; and no comments"
        ) from error
    except RecursionError as error:
        raise ValueError("it is nested far deeper than a board file. Name another file") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last, and the user's edit may be the first."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{key} is given twice in one table. Remove one")
        table[key] = value
    return table

"""Data that outlasts a power cut and the next deploy."""

import json

from tilebeam import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.console import Console


def _files() -> "Any":
    """That module, which nothing keeps: its code would take a board's RAM all through the game."""
    import tilebeam.kit.saved_files

    files = tilebeam.kit.saved_files
    heap.unload(files.__name__)
    return files


class Saved:
    """Named values that a game keeps. A console with no `save_dir` keeps them until it stops."""

    def __init__(self, console: "Console") -> None:
        self._folder = console.save_dir and str(console.save_dir)
        self._text = _files().newest(self._folder)[2] if self._folder else b"{}"

    def get(self, name: str, default: "Any" = None) -> "Any":
        """A copy of the value saved as `name`, or `default`."""
        return json.loads(self._text).get(name, default)

    def save(self, **values: "Any") -> None:
        """Store all of `values` or, if the power fails, none. Other names keep their values."""
        files = _files()
        text = files.merge(self._text, values)
        if self._folder:
            files.write(self._folder, text)
        self._text = text

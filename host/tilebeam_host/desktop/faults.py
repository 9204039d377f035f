"""Makes a game's traceback read well. It works on the text, which is all that MicroPython sends."""

import linecache
import re
from pathlib import Path

import tilebeam
from tilebeam_host.desktop import hints

_ENGINE_DIR = Path(tilebeam.__file__).parent
# A call, with the lines that CPython quotes under it.
_CALL = re.compile(r'^  File "(.+?)", line (\d+)(?:, in (.+))?\n((?:    .*\n)*)', re.MULTILINE)
_ERROR = re.compile(r"^(\w+Error): (.*)", re.MULTILINE)
_CHAIN = "\nDuring handling of the above exception, another exception occurred:\n\n"


def explained(traceback: str, code_dir: Path) -> str:
    """The traceback, with the game's lines quoted, and a remedy if one is known."""
    traceback = _without_inner_causes(traceback)
    calls = list(_CALL.finditer(traceback))
    error = _ERROR.match(traceback, calls[-1].end()) if calls else None
    if error is None:
        return traceback
    kind, message = error.groups()

    def tidied(call: re.Match[str]) -> str:
        if _engine_file(call[1]):
            # A ValueError names its cause, so the game's own line can stand right above it.
            if kind == "ValueError":
                return ""
            # The compiled engine has no line numbers, and says 1 for all.
            return call[0].replace(", line 1,", ",", 1)
        line = _source_line(call, code_dir)
        return f"{call[0]}    {line}\n" if line and not call[4] else call[0]

    hint = ""
    inside = len(calls)
    while inside and _engine_file(calls[inside - 1][1]):
        inside -= 1
    if kind in ("TypeError", "AttributeError") and 0 < inside < len(calls):
        file = _engine_file(calls[inside][1])
        assert file is not None
        hint = hints.usage(file, calls[inside][3], _source_line(calls[inside - 1], code_dir))
    hint = hint or hints.right_import(message) or hints.right_attribute(message, _ENGINE_DIR)
    text = _CALL.sub(tidied, traceback)
    return f"{text.rstrip()}\n{hint}" if hint else text


def _without_inner_causes(traceback: str) -> str:
    """CPython also prints an error that the engine caught in order to raise a clearer one."""
    *causes, last = traceback.split(_CHAIN)
    kept = [text for text in causes if not all(_engine_file(c[1]) for c in _CALL.finditer(text))]
    return _CHAIN.join([*kept, last])


def _engine_file(name: str) -> Path | None:
    """The source of a call in the core. MicroPython gives the module's name for its file."""
    if Path(name).is_relative_to(_ENGINE_DIR):
        return Path(name)
    package, *parts = name.split(".")
    path = _ENGINE_DIR.joinpath(*parts)
    files = [path / "__init__.py", path.with_suffix(".py")] if package == "tilebeam" else []
    return next(filter(Path.is_file, files), None)


def _source_line(call: re.Match[str], code_dir: Path) -> str:
    path = str(code_dir / call[1])
    linecache.checkcache(path)
    return linecache.getline(path, int(call[2])).strip()

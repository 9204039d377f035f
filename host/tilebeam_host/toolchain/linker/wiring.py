"""Turns a board file into the calls that make its drivers.

The firmware's own `assemble` runs here, among stand-ins that write down what is done to them.
"""

import builtins
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from tilebeam_host.boards import Board
from tilebeam_host.toolchain.linker.modules import NOT_CONSTANT, Engine, Symbol

_ASSEMBLY = "tilebeam_esp32.assembly"


def _operator(form: str) -> Callable[["_Recorded", object], "_Recorded"]:
    return lambda self, other: _Recorded(form.format(self, other), self._lines)


class _Recorded:
    """Stands for what `text` will give on the board."""

    def __init__(self, text: str, lines: list[str], is_made: bool = False) -> None:
        self._text = text
        self._lines = lines
        self._is_made = is_made

    def __repr__(self) -> str:
        return self._text

    def __getattr__(self, name: str) -> "_Recorded":
        return _Recorded(f"{self}.{name}", self._lines)

    def __call__(self, *given: object, **named: object) -> "_Recorded":
        arguments = [repr(list(part) if isinstance(part, Iterator) else part) for part in given]
        arguments += [f"{name}={value!r}" for name, value in named.items()]
        result = f"part_{len(self._lines)}"
        self._lines.append(f"{result} = {self}({', '.join(arguments)})")
        return _Recorded(result, self._lines, is_made=True)

    def __bool__(self) -> bool:
        assert self._is_made, f"{_ASSEMBLY} branches on {self}, which only a board knows"
        return True

    __add__ = _operator("({} + {})")
    __sub__ = _operator("({} - {})")
    __mul__ = __rmul__ = _operator("({} * {})")
    __floordiv__ = _operator("({} // {})")


def _without_lamps(data: dict[str, Any]) -> dict[str, Any]:
    """A lamp that a high pin switches off needs no driver to stay dark."""
    dark = [led for led in data["leds"] if led.get("active_low")]
    pins = [led[name] for led in dark for name in ("pin", "red", "green", "blue") if name in led]
    others = [led for led in data["leds"] if led not in dark]
    return data | {"leds": others, "hold_high": [*data["hold_high"], *pins]}


def wiring_source(engine: Engine, board: Board, uses_lamps: bool) -> str:
    """A module whose `make_console(assets_dir, save_dir)` makes this board's console."""
    imports: set[str] = set()
    lines: list[str] = []

    def imported(module: str, name: str) -> object:
        symbol = engine.resolve(Symbol(module, name))
        assert symbol, f"{module} has no {name}"
        if (value := engine.constant(symbol)) is not NOT_CONSTANT:
            return value
        if symbol.module.startswith("tilebeam.") and symbol.name.isupper():
            return getattr(__import__(module, fromlist=[name]), name)
        imports.add(f"from {module} import {name}")
        return _Recorded(name, lines)

    def record_import(module: str, _: Any, __: Any, names: Any, level: int) -> object:
        if names:
            return SimpleNamespace(**{name: imported(module, name) for name in names})
        imports.add(f"import {module}")
        return _Recorded(module, lines)

    assembly: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": record_import}}
    exec(engine.sources[_ASSEMBLY], assembly)
    open_assets: Any = imported("tilebeam_esp32.start", "open_assets")
    folders = open_assets(_Recorded("assets_dir", lines)), _Recorded("save_dir", lines)
    data = board.data if uses_lamps else _without_lamps(board.data)
    console = assembly["assemble"](data, *folders, [])
    # What lasts then fills the holes that loading left, and does not lie among garbage.
    imports.add("import gc")
    body = [f"    {line}" for line in ["gc.collect()", *lines, f"return {console}"]]
    return "\n".join([*sorted(imports), "def make_console(assets_dir, save_dir):", *body, ""])

"""Collects a game's modules for a board, and finds what MicroPython would refuse in them."""

import ast
import os
import re
import warnings
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tilebeam_host.errors import GameError, UserError
from tilebeam_host.toolchain.compiler import (
    compile_module,
    engine_sources,
    module_name,
    read_source,
)

MAX_MODULES = 500
# Built into the official ESP32 images, or frozen in them. These reach beyond the console's parts.
_HARDWARE = """
    aioespnow apa106 bluetooth dht ds18x20 esp esp32 espnow flashbdev machine mip neopixel network
    ntptime onewire requests socket ssl tls umqtt umqtt.robust umqtt.simple vfs webrepl websocket
    ubluetooth umachine urequests usocket uwebsocket
""".split()
_BUILT_IN = (
    _HARDWARE
    + """
    _thread array asyncio binascii btree builtins cmath collections cryptolib deflate errno framebuf
    gc hashlib heapq io json math micropython os platform random re select struct sys time uctypes
    upysh uarray uasyncio ubinascii ucollections ucryptolib uerrno uhashlib uheapq uio ujson uos
    uplatform urandom ure uselect ustruct usys utime
""".split()
)
_TYPING_REMEDY = "Import it under `if TYPE_CHECKING:`, after a line `TYPE_CHECKING = False`."
_REMEDIES = {
    "typing": _TYPING_REMEDY,
    "collections.abc": _TYPING_REMEDY,
    "__future__": "Delete the line, and put such annotations in quotes.",
}
_REMEDY = "Do without it, or copy a MicroPython version of it into the game's folder."
_CATCHES_IMPORT_ERROR = {"ImportError", "Exception", "BaseException"}
_COMPUTES_IMPORTS = re.compile(r"\b(__import__|exec|eval|importlib)\b")
_NOT_ON_A_BOARD = {"TYPE_CHECKING", "typing.TYPE_CHECKING", "False", "__name__ == '__main__'"}


@dataclass(frozen=True)
class GameCode:
    sources: dict[str, Path]  # by their paths in the game's folder
    notes: list[str]
    modules: set[str]  # all that it imports

    @property
    def uses_hardware(self) -> bool:
        return uses_hardware(self.modules)


def check_game_code(game_dir: Path, arch: str) -> GameCode:
    """A fault in a module that game.py imports is refused. If the game may import by a computed
    name, any other module goes along too, unless it has a fault."""
    sources = find_sources(game_dir)
    if "game.py" not in sources:
        raise UserError(
            f"{game_dir}: there is no game.py here. "
            "Name a game's folder, or make one with `tilebeam new DIR`."
        )
    own = {module_name(name): name for name in sources}
    known = {*_BUILT_IN, *_with_packages([*own, *map(module_name, engine_sources())])}
    faults: dict[str, list[str]] = {}
    needed, queue = {"game.py"}, ["game.py"]
    modules: set[str] = set()
    for name in queue:
        faults[name], imported = _examine(sources[name], name, arch, known)
        modules.update(imported)
        more = {own[module] for module in _with_packages(imported) if module in own} - needed
        needed |= more
        queue += sorted(more)
    if any(faults.values()):
        listing = "\n".join(fault for found in faults.values() for fault in found)
        raise UserError(f"This game would not run on a board:\n{listing}")
    notes = []
    if not any(_COMPUTES_IMPORTS.search(read_source(sources[name])) for name in needed):
        sources = {name: sources[name] for name in sorted(needed)}
    for name in sorted(sources.keys() - needed):
        if _examine(sources[name], name, arch, known)[0]:
            notes.append(f"Left out {name}: nothing imports it, and MicroPython could not.")
            del sources[name]
    return GameCode(sources, notes, modules)


def uses_hardware(modules: Iterable[str]) -> bool:
    return any(name in _HARDWARE or name.startswith("tilebeam_esp32") for name in modules)


def find_sources(game_dir: Path) -> dict[str, Path]:
    """Every importable module but the game's tests and virtual environments."""
    sources = {}
    for folder, subfolders, names in os.walk(game_dir, followlinks=True):
        subfolders[:] = [
            name
            for name in subfolders
            if name.isidentifier()
            and name not in ("tests", "__pycache__")
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        for path in (Path(folder, name) for name in sorted(names)):
            is_test = path.stem.startswith("test_") or path.stem == "conftest"
            if path.suffix == ".py" and path.stem.isidentifier() and not is_test:
                sources[path.relative_to(game_dir).as_posix()] = path
        if len(sources) > MAX_MODULES:
            raise UserError(
                f"{game_dir}: there are more than {MAX_MODULES} Python files here. "
                "Give the game a folder of its own."
            )
    return sources


def _with_packages(modules: list[str]) -> set[str]:
    return {name.rsplit(".", up)[0] for name in modules for up in range(name.count(".") + 1)}


def _examine(
    path: Path, name: str, arch: str, known: Container[str]
) -> tuple[list[str], list[str]]:
    """A module's faults, and every name in it that may be a module to import."""
    try:
        compile_module(path, arch, name)
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_text("utf-8-sig"))
    except UserError as error:
        return [str(error)], []
    except GameError as error:
        line = re.search(r", line (\d+)", str(error))
        place = f"{path}:{line[1]}" if line else str(path)
        cause = str(error).splitlines()[-1]
        return [f"{place}: MicroPython cannot compile this ({cause}). Write it another way."], []
    except SyntaxError as error:
        return [f"{path}:{error.lineno}: this is not Python ({error.msg}). Correct it."], []
    faults, imported = [], []
    for node, optional in _imports(tree.body, False):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        else:
            package = PurePosixPath(name).parts[: -node.level] if node.level else ()
            modules = [".".join(filter(None, (*package, node.module)))]
            if node.level and not package:
                modules = ["." * node.level + modules[0]]
            imported += [f"{modules[0]}.{alias.name}" for alias in node.names]
        imported += modules
        faults += [
            f"{path}:{node.lineno}: a board has no module `{module}`. "
            + _REMEDIES.get(module, _REMEDY)
            for module in modules
            if module not in known and not optional
        ]
    return faults, imported


def _imports(
    nodes: Iterable[ast.AST], optional: bool
) -> Iterator[tuple[ast.Import | ast.ImportFrom, bool]]:
    """Each import that a board can reach, and whether the code is ready for it to fail."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield node, optional
        elif isinstance(node, ast.If) and ast.unparse(node.test) in _NOT_ON_A_BOARD:
            yield from _imports(node.orelse, optional)
        elif isinstance(node, ast.If) and re.search(
            r"platform|implementation", ast.unparse(node.test)
        ):
            yield from _imports(node.body + node.orelse, True)
        elif isinstance(node, ast.Try) and any(map(_catches_import_error, node.handlers)):
            # A handler often holds the desktop's import, in place of the board's.
            yield from _imports([*node.body, *node.handlers, *node.orelse], True)
            yield from _imports(node.finalbody, optional)
        elif not isinstance(node, ast.expr):
            yield from _imports(ast.iter_child_nodes(node), optional)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or any(
        isinstance(node, ast.Name) and node.id in _CATCHES_IMPORT_ERROR
        for node in ast.walk(handler.type)
    )

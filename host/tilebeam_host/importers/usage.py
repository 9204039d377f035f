"""What a game's code may ask of its assets, as far as reading the code can tell."""

import ast
import contextlib
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Usage:
    strings: set[str] = field(default_factory=set)  # literals, and texts in the maps
    tile_ids: set[int] = field(default_factory=set)  # numbers that may reach `.tile(...)`
    tile_classes: set[str] = field(default_factory=set)
    tile_sets: set[str] = field(default_factory=set)
    computes_tiles: bool = False  # some `.tile(...)` is not given a literal
    loads: set[str] = field(default_factory=set)  # literals given to `.load(...)`
    computes_loads: bool = False
    computes_levels: bool = False  # the kit loads levels by names that the game works out


def scan_code(modules: list[ast.Module]) -> Usage:
    usage = Usage()
    nodes = [node for tree in modules for node in ast.walk(tree)]
    docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    assigned: dict[str, list[ast.AST]] = {}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if id(node) not in docstrings:
                usage.strings.add(node.value)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                _bind(assigned, target, node.value)
        elif isinstance(node, ast.AnnAssign) and node.value:
            _bind(assigned, node.target, node.value)
        elif isinstance(node, ast.For | ast.comprehension):
            _bind(assigned, node.target, node.iter)
    plain_loads = 0
    for node in nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
            first = node.args[0]
            if node.func.attr == "tile":
                usage.computes_tiles |= not isinstance(first, ast.Constant)
                found = _literals(first, assigned)
                usage.tile_ids.update(value for value in found if type(value) is int)
                usage.tile_classes.update(value for value in found if type(value) is str)
                for other in (*node.args[1:], *node.keywords):
                    usage.tile_sets.update(map(str, _literals(other, assigned)))
            elif node.func.attr == "load" and isinstance(first, ast.Constant):
                usage.loads.add(str(first.value))
                plain_loads += 1
    names = [_name(node) for node in nodes]
    usage.computes_loads = names.count("load") > plain_loads  # also `load = console.load`
    usage.computes_levels = "play_levels" in names
    return usage


def game_modules(sources: Mapping[str, Path]) -> list[ast.Module]:
    """game.py and the modules that it may import, so not a script that makes the art."""
    trees = {}
    for name, path in sources.items():
        # Running or deploying the game reports faults in its code, with the line.
        with contextlib.suppress(SyntaxError, ValueError, OSError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            trees[name] = ast.parse(path.read_bytes())
    reached = ["game.py"] if "game.py" in trees else list(trees)
    for name in reached:
        words = _imported_words(trees[name])
        for other in trees:
            stem = Path(other.removesuffix("/__init__.py")).stem
            if other not in reached and words & {stem, "__import__"}:
                reached.append(other)
    return [trees[name] for name in reached]


def _imported_words(tree: ast.Module) -> set[str]:
    words: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            words.update(node.name.split("."))
        elif isinstance(node, ast.ImportFrom):
            words.update((node.module or "").split("."))
        elif _name(node) in ("__import__", "exec"):
            words.add("__import__")
    return words


def _name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.alias):
        return node.name
    return node.id if isinstance(node, ast.Name) else None


def _bind(assigned: dict[str, list[ast.AST]], target: ast.AST, value: ast.AST) -> None:
    for part in target.elts if isinstance(target, ast.Tuple) else [target]:
        if name := _name(part):
            assigned.setdefault(name, []).append(value)


def _literals(argument: ast.AST, assigned: dict[str, list[ast.AST]]) -> list[object]:
    """The literals in an argument, and in what was assigned to the names in it."""
    values = [value for node in ast.walk(argument) for value in assigned.get(_name(node) or "", [])]
    found: list[object] = []
    for node in (node for tree in (argument, *values) for node in ast.walk(tree)):
        if isinstance(node, ast.Constant):
            found.append(node.value)
        elif isinstance(node, ast.Call) and _name(node.func) == "range":
            parts = [part.value for part in node.args if isinstance(part, ast.Constant)]
            ends = [end for end in parts if type(end) is int and end < 1 << 16]
            if len(node.args) == len(ends) in (1, 2):
                found += range(*ends)
    return found

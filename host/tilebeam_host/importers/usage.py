"""What a game's code may ask of its assets, as far as reading the code can tell."""

import ast
import contextlib
import warnings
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


def scan_code(game_dir: Path) -> Usage:
    usage = Usage()
    nodes = [node for tree in game_modules(game_dir) for node in ast.walk(tree)]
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
            elif node.func.attr == "load":
                usage.computes_loads = True
    return usage


def game_modules(game_dir: Path) -> list[ast.Module]:
    packages = [path.parent for path in game_dir.glob("*/__init__.py")]
    trees = []
    for path in [*game_dir.glob("*.py"), *(p for top in packages for p in top.rglob("*.py"))]:
        # Running or deploying the game reports faults in its code, with the line.
        with contextlib.suppress(SyntaxError, ValueError, OSError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            trees.append(ast.parse(path.read_bytes()))
    return trees


def _name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Attribute):
        return node.attr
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

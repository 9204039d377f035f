"""Remedies for a slip in using the engine, read from its source: checks would cost a board RAM."""

import ast
import difflib
import re
import textwrap
from pathlib import Path

import tilebeam
from tilebeam import kit

_HOMES = {name: package.__name__ for package in (tilebeam, kit) for name in package.__all__}
# As CPython and MicroPython word them.
_NOT_IMPORTED = re.compile(r"name '(\w+)' (?:is not|isn't) defined")
_NOT_THERE = re.compile(
    r"cannot import name '(\w+)' from 'tilebeam(?:\.kit)?'"
    r"|module 'tilebeam' has no attribute '(\w+)'|the kit has no (\w+)"
)
_NO_ATTRIBUTE = re.compile(r"'(\w+)' object has no attribute '(\w+)'")


def usage(file: Path, function: str, caller: str) -> str:
    """How to call the function of `file` that failed when the line `caller` called it."""
    module = ast.parse(file.read_text("utf-8"))
    owners: list[ast.Module | ast.ClassDef] = [module]
    owners += [node for node in module.body if isinstance(node, ast.ClassDef)]
    for owner in owners:
        for node in owner.body:
            if not isinstance(node, ast.FunctionDef) or node.name != function:
                continue
            maker = owner if isinstance(owner, ast.ClassDef) and function == "__init__" else node
            # What fails in `show` is something in the scene, not the argument.
            if maker.name == "show" or not re.search(rf"\b{maker.name}\(", caller):
                continue
            lines = [f"Check the arguments, and their order: {maker.name}({_arguments(node)})"]
            lines += textwrap.wrap(" ".join((ast.get_docstring(maker) or "").split()), 96)
            return "\n  ".join(lines)
    return ""


def _arguments(function: ast.FunctionDef) -> str:
    """As the manual writes them: no `self`, no quotes around a type, and no `Any`."""
    text = re.sub(r"^self,? ?|: 'Any'", "", ast.unparse(function.args))
    return re.sub(r": '(.+?)'", r": \1", text).replace("=", " = ")


def right_import(message: str) -> str:
    """The import that gives a name which the game forgot, misspelt, or sought elsewhere."""
    name = None
    if found := _NOT_IMPORTED.match(message):
        name = found[1]
    elif found := _NOT_THERE.match(message):
        name = _nearest("".join(found.groups("")), set(_HOMES))
    return f"Write: from {_HOMES[name]} import {name}" if name in _HOMES else ""


def right_attribute(message: str, engine_dir: Path) -> str:
    """The attribute of an engine's class that the game most likely meant."""
    found = _NO_ATTRIBUTE.match(message)
    name = found and _nearest(found[2], _attributes(found[1], engine_dir))
    return f"Did you mean {name!r}?" if found and name and name != found[2] else ""


def _nearest(name: str, names: set[str]) -> str | None:
    by_lower = {each.lower(): each for each in names}
    close = difflib.get_close_matches(name.lower(), by_lower, 1, cutoff=0.7)
    return by_lower[close[0]] if close else None


def _attributes(class_name: str, engine_dir: Path) -> set[str]:
    names = set()
    for file in engine_dir.rglob("*.py"):
        source = file.read_text("utf-8")
        for node in ast.parse(source).body if f"class {class_name}" in source else []:
            if isinstance(node, ast.ClassDef) and node.name == class_name:
                # Methods, declarations, and what the methods store.
                found = re.findall(r"(?:def |self\.|^    (?=\w+:))(\w+)", ast.unparse(node), re.M)
                names |= {name for name in found if not name.startswith("_")}
                for base in node.bases:
                    names |= _attributes(ast.unparse(base), engine_dir)
    return names

"""What a game's code may ask of its assets.

An argument is either spelt out, or it may be anything. Values are not followed through the code,
so a user can tell what is kept, and no way of writing a game can mislead the build.
"""

import ast
import contextlib
import re
import string
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tilebeam.assets.objects import MOST_SEARCHES

ANY = "\0"  # stands for a computed value, or for the computed rest of a text

_NUMERALS = string.digits + " -.?"
_ASCII = bytes(range(0x20, 0x7F)).decode()
_LATIN_1 = bytes(range(0xA0, 0x100)).decode("latin-1")
_TEXT_MAKERS = {"chr", "decode", "input", "loads", "open"}

Value = int | str


@dataclass
class Usage:
    strings: set[str] = field(default_factory=set)  # literals, and all texts in the maps
    names: set[str] = field(default_factory=set)  # literals, and the maps' objects and properties
    starts: set[str] = field(default_factory=set)  # of the texts that the code puts together
    loads: set[str] = field(default_factory=set)  # the names that `.load` is given, spelt out
    load_starts: set[str] = field(default_factory=set)  # of its computed names; "" if unknown
    plays_levels: bool = False  # the kit loads whichever level the game asks for
    tiles: set[tuple[Value, Value]] = field(default_factory=set)  # what `.tile` is given
    makes_text: bool = False  # from numbers, bytes or files
    draws_objects: bool = True  # it may ask for the picture of a tile object
    shows_layers: bool = True  # it may draw a layer that its map hides
    objects: set[Value] = field(default_factory=lambda: {ANY})  # names, classes and IDs it asks for
    adds_sprites: bool = False  # for all of a level's tile objects

    def characters(self, only_named: bool) -> set[str]:
        """Those that a font keeps."""
        text = "".join(self.strings)
        unnamed = _NUMERALS if only_named else _ASCII + _LATIN_1 * self.makes_text
        return set(text + text.upper() + text.lower() + unnamed)


def scan_code(modules: list[ast.Module]) -> Usage:
    code = _Code(modules)
    usage = Usage(set(code.literals), set(code.literals))
    usage.starts = {start for node in code.nodes if (start := _start(code.spelling(node)))}
    for arguments in code.calls("load", "name"):
        for name in map(str, code.choices(arguments.get("name"))):
            if name.endswith(ANY):
                usage.load_starts.add(_start(name))
            else:
                usage.loads.add(name)
    for arguments in code.calls("tile", "id_or_class", "tileset"):
        for tile_set in code.choices(arguments["tileset"]) if "tileset" in arguments else [""]:
            tiles = code.choices(arguments.get("id_or_class"))
            usage.tiles.update((tile, tile_set) for tile in tiles)
    usage.plays_levels = "play_levels" in code.words
    usage.makes_text = bool(code.words & _TEXT_MAKERS)
    if usage.loads or usage.load_starts or usage.plays_levels:
        usage.draws_objects = any(map(code.may_read, ("add_sprites", "sprite", "graphic")))
        usage.shows_layers = code.may_turn_on("visible") or "TurnedMap" in code.words
        usage.adds_sprites = code.may_read("add_sprites")
        usage.objects = {ANY} if usage.adds_sprites else _objects_asked_for(code)
    return usage


def _objects_asked_for(code: "_Code") -> set[Value]:
    """A `find` of a computed name is left out, as it makes few."""

    def searches(method: str) -> set[Value]:
        calls = code.calls(method, "name_or_class")
        return {value for call in calls for value in code.choices(call.get("name_or_class"))}

    def computed(values: set[Value]) -> set[Value]:
        return {value for value in values if str(value).endswith(ANY)}

    singly, in_bulk = searches("find"), searches("find_all")
    wanted = singly - computed(singly) | in_bulk
    if code.may_read("objects") or computed(in_bulk) or len(wanted) > MOST_SEARCHES:
        return {ANY}
    return wanted


def _start(value: Value) -> str:
    return value[:-1] if isinstance(value, str) and value.endswith(ANY) else ""


class _Code:
    def __init__(self, modules: list[ast.Module]) -> None:
        self.nodes = [node for tree in modules for node in ast.walk(tree)]
        self.words = set(map(name_of, self.nodes))
        docstrings = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        self.literals = {
            node.value if isinstance(node.value, str) else node.value.decode(errors="ignore")
            for node in self.nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
            if node not in docstrings
        }
        self._constants = _constants(self.nodes)

    def calls(self, method: str, *parameters: str) -> Iterator[dict[str, ast.expr | None]]:
        """The arguments of each call that may be of this method. None is one that is not seen."""
        unseen: dict[str, ast.expr | None] = dict.fromkeys(parameters)
        if self._goes_by_text(method, "getattr"):
            yield unseen
        calls = {node.func: node for node in self.nodes if isinstance(node, ast.Call)}
        for node in self.nodes:
            if not isinstance(node, ast.Attribute) or node.attr != method:
                continue
            call = calls.get(node)
            if call is None:  # it is handed on, as in `map(console.load, names)`
                if isinstance(node.ctx, ast.Load) and name_of(node.value) != "self":
                    yield unseen
            elif any(isinstance(each, ast.Starred) for each in call.args) or any(
                each.arg is None for each in call.keywords
            ):
                yield unseen
            elif 0 < len(call.args) + len(call.keywords) <= len(parameters):  # not `Canvas.tile`
                named = {str(each.arg): each.value for each in call.keywords}
                yield {**dict(zip(parameters, call.args, strict=False)), **named}

    def may_read(self, attribute: str) -> bool:
        return self._goes_by_text(attribute, "getattr") or any(self._uses(attribute, ast.Load))

    def may_turn_on(self, attribute: str) -> bool:
        turned_off = {
            target
            for node in self.nodes
            if isinstance(node, ast.Assign)
            if isinstance(node.value, ast.Constant) and not node.value.value
            for target in node.targets
        }
        stores = set(self._uses(attribute, ast.Store))
        return self._goes_by_text(attribute, "setattr") or bool(stores - turned_off)

    def _goes_by_text(self, attribute: str, builtin: str) -> bool:
        runs_text = bool(self.words & {"eval", "exec"})
        return runs_text or (builtin in self.words and attribute in self.literals)

    def _uses(self, attribute: str, context: type[ast.expr_context]) -> Iterator[ast.Attribute]:
        """But for those on `self`, which is never something that was loaded."""
        for node in self.nodes:
            if isinstance(node, ast.Attribute) and node.attr == attribute:
                on_self = isinstance(node.value, ast.Name) and node.value.id == "self"
                if isinstance(node.ctx, context) and not on_self:
                    yield node

    def choices(self, node: ast.AST | None) -> list[Value]:
        if isinstance(node, ast.IfExp):
            return self.choices(node.body) + self.choices(node.orelse)
        return [self.spelling(node)]

    def spelling(self, node: ast.AST | None) -> Value:
        """A literal's or a constant's value; or else how a text starts, followed by ANY."""
        more = ""
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            node, more = node.left, ANY
        match node:
            case ast.Constant(value=int() | str() as value):
                pass
            case ast.Name(id=name) | ast.Attribute(attr=name):
                value = self._constants.get(name, ANY)
            case ast.JoinedStr(values=[ast.Constant(value=str(value)), *_]):
                more = ANY
            case (
                ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod())
                | ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format"))
            ):
                value, more = re.split("[%{}]", text)[0], ANY
            case _:
                return ANY
        if not more:
            return value
        return value.removesuffix(ANY) + ANY if isinstance(value, str) else ANY


def _constants(nodes: list[ast.AST]) -> dict[str, Value]:
    """Names in capitals that the whole game binds just once, to a literal."""
    bindings = Counter[str | None]()
    values: dict[str, Value] = {}
    for node in nodes:
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                bindings[name_of(node)] += 1
            case ast.arg(arg=name) | ast.alias(asname=name):
                bindings[name] += 1
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=given)
                | ast.AnnAssign(target=ast.Name(id=name), value=given)
            ):
                if isinstance(given, ast.Call) and name_of(given.func) == "const" and given.args:
                    given = given.args[0]
                if isinstance(given, ast.Constant) and isinstance(given.value, Value):
                    values[name] = given.value
    return {name: value for name, value in values.items() if name.isupper() and bindings[name] == 1}


def name_of(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.alias):
        return node.name
    return node.id if isinstance(node, ast.Name) else ""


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
        elif name_of(node) in ("__import__", "import_module", "exec"):
            words.add("__import__")
    return words

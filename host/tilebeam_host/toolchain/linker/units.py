"""Cuts the engine into the smallest pieces that the linker keeps or drops."""

import ast
import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field

from tilebeam_host.toolchain.linker.binding import bound_statements, symbol_of
from tilebeam_host.toolchain.linker.modules import Engine, Symbol, bound_names
from tilebeam_host.toolchain.linker.rarities import owner_of
from tilebeam_host.toolchain.linker.tidying import Function, children, is_machine_code

_LIST_OF_NAMES = re.compile(r"[\w ]+")
_OUTLASTING = Function | ast.Lambda | ast.Yield | ast.YieldFrom | ast.GeneratorExp
_CHECKS = ("tilebeam.checks:checked_int", "tilebeam.checks:sized_buffer")
_KEYWORDS_BECOME_TEXT = {"dict", "format", "update"}
_ONLY_NAMES_A_CLASS = {"isinstance": 1, "super": 0}  # in the argument at this place

Condition = Symbol | frozenset[str]


@dataclass(eq=False)
class Guard:
    """A branch that is never taken until a class has objects, or until code has certain names.

    Its test starts with `isinstance(x, condition)`, or with `mentions` of those.
    """

    condition: Condition
    node: ast.If
    uses: "Uses"


@dataclass
class Uses:
    """What some code refers to. An attribute is known by name, and on `self` by class too."""

    symbols: set[Symbol] = field(default_factory=set)
    made: set[Symbol] = field(default_factory=set)  # called, or handed on
    touched: set[Symbol] = field(default_factory=set)  # asked for an attribute
    kept: set[Symbol] = field(default_factory=set)  # used as a value, which may outlast the code
    attributes: set[str] = field(default_factory=set)
    kept_attributes: set[str] = field(default_factory=set)
    own_attributes: set[tuple[Symbol, str]] = field(default_factory=set)
    extending: set[Symbol] = field(default_factory=set)  # classes that call `super().__init__`
    kept_own_attributes: set[tuple[Symbol, str]] = field(default_factory=set)
    words: set[str] = field(default_factory=set)  # texts that could be names
    keywords: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)  # locals and built-ins
    guards: set[Guard] = field(default_factory=set)  # what these use is not counted above
    has_closure: bool = False
    sets_globals: bool = False

    def add(self, other: "Uses") -> None:
        for name, value in vars(other).items():
            vars(self)[name] |= value

    def scan(self, nodes: Iterable[ast.AST], called: bool = False) -> "Uses":
        for node in nodes:
            if isinstance(node, ast.Call):
                self._scan_call(node)
                continue
            if isinstance(node, ast.If) and (condition := _condition(node)):
                self.guards.add(Guard(condition, node, Uses().scan([node.test, *node.body])))
                self.scan(node.orelse)
                continue
            if isinstance(node, ast.Name):
                self._scan_name(node.id, called)
            elif isinstance(node, ast.Attribute) and hasattr(node, "extends"):
                self.extending.add(node.extends)
            elif isinstance(node, ast.Attribute) and hasattr(node, "owner"):
                self.own_attributes.add((node.owner, node.attr))
                self.kept_own_attributes.update(() if called else [(node.owner, node.attr)])
            elif isinstance(node, ast.Attribute):
                self._scan_attribute(node.attr, called)
                owner = symbol_of(getattr(node.value, "id", ""))
                if owner:
                    self.symbols.add(owner)
                    (self.made if node.attr == "__init__" else self.touched).add(owner)
                    continue
            elif isinstance(node, ast.Constant) and str(node.value).isidentifier():
                self.words.add(str(node.value))
                self._scan_attribute(str(node.value), False)
            elif isinstance(node, ast.Constant) and _LIST_OF_NAMES.fullmatch(str(node.value)):
                self.words.update(str(node.value).split())
            self.has_closure |= isinstance(node, _OUTLASTING)
            self.sets_globals |= isinstance(node, ast.Global)
            self.scan(children(node))
        return self

    def _scan_name(self, name: str, called: bool) -> None:
        if symbol := symbol_of(name):
            self.symbols.add(symbol)
            self.made.add(symbol)
            if not called:
                self.kept.add(symbol)
        else:
            self.names.add(name)

    def _scan_attribute(self, name: str, called: bool) -> None:
        if name != "__init__":  # it lives with its class
            self.attributes.add(name)
        if name == "__class__":
            self.attributes.add("__init__")
        if not called:
            self.kept_attributes.add(name)

    def _scan_call(self, node: ast.Call) -> None:
        self.scan([node.func], called=True)
        self.keywords |= {keyword.arg or "**" for keyword in node.keywords}
        if getattr(node.func, "id", getattr(node.func, "attr", "")) in _KEYWORDS_BECOME_TEXT:
            self.words |= {keyword.arg for keyword in node.keywords if keyword.arg}
        if isinstance(node.func, ast.Call) or getattr(node.func, "id", None) == "cls":
            self.attributes.add("__init__")  # such as `type(self)()`, which may make any class
        arguments = node.args
        if getattr(node.func, "id", None) in _CHECKS and isinstance(arguments[0], ast.Constant):
            arguments = arguments[1:]  # a label for a message
        at = _ONLY_NAMES_A_CLASS.get(getattr(node.func, "id", ""), len(arguments))
        if at < len(arguments) and (symbol := symbol_of(getattr(arguments[at], "id", ""))):
            self.symbols.add(symbol)
            arguments = arguments[:at] + arguments[at + 1 :]
        # A generator expression that is handed straight to a call is taken to be used up there.
        for argument in [*arguments, *node.keywords]:
            self.scan(children(argument) if isinstance(argument, ast.GeneratorExp) else [argument])


def _condition(branch: ast.If) -> Condition | None:
    """A call of `mentions` becomes True, since it holds wherever its branch is kept."""
    parts = [branch.test]
    if isinstance(branch.test, ast.BoolOp) and isinstance(branch.test.op, ast.And):
        parts = branch.test.values
    for at, part in enumerate(parts):
        match part:
            case ast.Call(ast.Name("isinstance"), [ast.Name(), ast.Name(kind)]):
                return symbol_of(kind)
            case ast.Call(ast.Name("tilebeam.linking:mentions"), [ast.Constant(str(names))]):
                parts[at] = ast.Constant(True)
                branch.test = parts[0] if len(parts) == 1 else branch.test
                return frozenset(names.split())
        if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(part)):
            break
    return None


@dataclass(eq=False)
class Unit:
    """A top-level statement, a class without its methods, or one of those methods."""

    module: str
    position: int
    node: ast.stmt
    uses: Uses
    defines: list[Symbol] = field(default_factory=list)
    owner: "Unit | None" = None  # a method's class
    methods: "list[Unit]" = field(default_factory=list)
    bases: list[Symbol] = field(default_factory=list)

    def open_guards(self, can_hold: Callable[[Condition], bool]) -> bool:
        """Count the branches that can be taken. Returns whether there were more."""
        opened = {guard for guard in self.uses.guards if can_hold(guard.condition)}
        self.uses.guards -= opened
        for guard in opened:
            self.uses.add(guard.uses)
        return bool(opened)

    def cut_guarded(self) -> None:
        for guard in self.uses.guards:
            guard.node.test, guard.node.body = ast.Constant(False), []

    @property
    def name(self) -> str:
        return getattr(self.node, "name", "")

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    @property
    def is_machine_code(self) -> bool:
        return is_machine_code(self.node)


class Units:
    """Cuts each module when something first refers to it."""

    def __init__(self, engine: Engine, needs: Container[str]) -> None:
        self.engine = engine
        self._needs = needs
        self._modules: dict[str, list[Unit]] = {}

    def defining(self, symbol: Symbol) -> list[Unit]:
        """The statements that give `symbol` its value, and those that define nothing but act."""
        if symbol.module not in self.engine or not symbol.name:
            return []
        if symbol.module not in self._modules:
            statements = bound_statements(self.engine, symbol.module, self._needs)
            self._modules[symbol.module] = [
                _cut(symbol.module, position, node) for position, node in enumerate(statements)
            ]
        return [
            unit
            for unit in self._modules[symbol.module]
            if symbol in unit.defines or not unit.defines
        ]


def _note_owner(method: Function, owner: Symbol) -> Function:
    """Mark each `self.name` and `super().name` with the class."""
    for node in ast.walk(method):
        if isinstance(node, ast.Attribute):
            receiver = node.value.func if isinstance(node.value, ast.Call) else node.value
            expected = "super" if isinstance(node.value, ast.Call) else "self"
            if getattr(receiver, "id", None) != expected:
                continue
            if node.attr == "__init__" and expected == "super":
                vars(node)["extends"] = owner
            elif not node.attr.startswith("__"):
                vars(node)["owner"] = owner
    return method


def _cut(module: str, position: int, node: ast.stmt) -> Unit:
    defines = [symbol_of(name) or Symbol(module, name) for name in bound_names([node])]
    unit = Unit(module, position, node, Uses(), defines)
    if isinstance(node, ast.ClassDef):
        methods = [part for part in node.body if isinstance(part, Function)]
        data = [part for part in node.body if not isinstance(part, Function)]
        unit.uses.scan([*node.decorator_list, *data])
        # A class's own statements call its methods by their bare names.
        unit.uses.attributes |= unit.uses.names
        unit.uses.kept_attributes |= unit.uses.names
        unit.bases = sorted(Uses().scan(node.bases).symbols)
        unit.uses.symbols |= set(unit.bases)
        unit.methods = [
            Unit(
                module,
                position,
                method,
                Uses().scan(children(_note_owner(method, defines[0]))),
                owner=unit,
            )
            for method in methods
        ]
    else:
        if isinstance(node, Function) and (owner := owner_of(defines[0])):
            _note_owner(node, owner)
        unit.uses.scan(children(node) if isinstance(node, Function) else [node])
    return unit

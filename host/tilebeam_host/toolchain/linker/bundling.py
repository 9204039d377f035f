"""Writes the units that a program reaches as one resident module and its overlays."""

import ast
import builtins
import copy
from collections import Counter
from collections.abc import Container, Iterable, Mapping

from tilebeam_host.toolchain.linker.messages import Messages
from tilebeam_host.toolchain.linker.modules import Engine, Symbol
from tilebeam_host.toolchain.linker.naming import Names
from tilebeam_host.toolchain.linker.overlays import reader_source
from tilebeam_host.toolchain.linker.rarities import is_rare
from tilebeam_host.toolchain.linker.reach import Layout, Stay
from tilebeam_host.toolchain.linker.tidying import Function, as_source, name_the_class
from tilebeam_host.toolchain.linker.units import Unit, Uses

RESIDENT = "tilebeam_linked"
# Bytecode refers to a module's first 128 names by one byte, and to the others by two.
_SHORT_NAMES = 120
_CLASS_LABELS = {"__module__", "__qualname__"}
_MESSAGE_READER = Symbol("", "message")
_OVERLAY_READER = Symbol("", "overlay")
_OVERLAY_FOLDER = Symbol("", "overlays")


# An overlay's entry. The methods that it lends to resident classes go again after the call.
# MicroPython's table keeps the value of a deleted attribute alive, so each is replaced first.
# The entry gives up all that it holds, since a stale pointer to it may stay on the C stack.
_ENTRY = """
def __call__(*args, function=[{entry}], lent=[{lent}]):
    del __import__("sys").modules[__name__]
    lent[:] = [args for args in lent if args[1] not in args[0].__dict__]
    try:
        for self in lent:
            setattr(*self)
        return function.pop()(*args)
    finally:
        while lent:
            self = lent.pop()
            setattr(self[0], self[1], None)
            delattr(self[0], self[1])
        globals().clear()
"""
_LASTING_ENTRY = """
for args in ({lent}):
    setattr(*args)
__call__ = {entry}
"""


class _EntryCalls(ast.NodeTransformer):
    def __init__(self, fetches: Mapping[Symbol, str]) -> None:
        self._fetches = {str(entry): code for entry, code in fetches.items()}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        code = self._fetches.get(node.id)
        return ast.parse(code, mode="eval").body if code else node


class Bundler:
    """The resident module gets `aliases` as further names. `games` are the game's modules."""

    def __init__(
        self,
        engine: Engine,
        layout: Layout,
        names: Names,
        aliases: Mapping[str, Symbol],
        games: Container[str],
    ) -> None:
        self._engine = engine
        self._layout = layout
        self._names = names
        self._aliases = aliases
        self._games_modules = games
        self._resident = layout.resident.units
        self.messages = Messages(names.of_global(_MESSAGE_READER))
        self._rare = sorted(filter(is_rare, layout.overlays))
        self._files = {
            entry: f"tilebeam_{entry.module.rpartition('.')[2]}"
            for entry in sorted(layout.overlays)
            if not is_rare(entry)
        }
        # The code that gives each overlay's entry.
        self._fetches = {
            entry: f"__import__({name!r}).__call__" for entry, name in self._files.items()
        }
        for number, entry in enumerate(self._rare):
            self._fetches[entry] = f"{names.of_global(_OVERLAY_READER)}({number})"
        self._order: dict[str, int] = {}
        self._used = {unit.module for unit in layout.units}
        self._visited: set[str] = set()
        for module in sorted(self._used):
            self._put_in_order(module)

    def sources(self) -> dict[str, str]:
        """By module name."""
        found = {name: self._overlay_source(entry) for entry, name in self._files.items()}
        return found | {RESIDENT: self._resident_source()}

    def rare_sources(self) -> list[str]:
        """Of the overlays that share a file, in their order there."""
        return list(map(self._overlay_source, self._rare))

    def _put_in_order(self, module: str) -> None:
        """After those that it imports at its top, as it would have been run."""
        if module in self._engine and module not in self._visited:
            self._visited.add(module)
            for symbol in self._engine[module].imports.values():
                if (found := self._engine.resolve(symbol)) and found.module in self._used:
                    self._put_in_order(found.module)
            self._order[module] = len(self._order)

    def _resident_source(self) -> str:
        of_global, members = self._names.of_global, self._layout.members
        symbols = sorted(self._layout.resident.uses.symbols)
        head = self._foreign_imports(symbols)
        # A module that is used as a value becomes a class, which takes less RAM.
        for module in symbols:
            if not module.name and module.module in self._engine:
                head += ["class module: pass", f"{of_global(module)} = module; del module"]
        waiting = [
            (member, f"{of_global(module)}.{self._names.of_attribute(name)} = {of_global(member)}")
            for module, found in sorted(members.items())
            for name, member in sorted(found.items())
        ]
        body = _parsed(head) + self._names.statements(
            self.messages.definition(), self.messages.reader
        )
        if self._rare:
            reader, folder = map(of_global, (_OVERLAY_READER, _OVERLAY_FOLDER))
            body += ast.parse(reader_source(reader, folder)).body
        for unit in self._sorted(unit for unit in self._resident if not unit.owner):
            body += self._statements(unit, self._resident)
            body += _parsed(line for member, line in waiting if member in unit.defines)
        defined = {symbol for unit in self._resident for symbol in unit.defines}
        body += _parsed(line for member, line in waiting if member not in defined)
        for name, symbol in self._aliases.items():
            value = f"lambda *args: __import__({self._files.get(symbol)!r}).__call__(*args)"
            body += _parsed([f"{name} = {value if symbol in self._files else of_global(symbol)}"])
        return as_source([*_common_names_first(body), *_own_builtins(body), *body])

    def _overlay_source(self, entry: Symbol) -> str:
        of_global, overlay = self._names.of_global, self._layout.overlays[entry]
        uses = Uses()
        for unit in overlay.units:
            uses.add(unit.uses)
            uses.symbols.update(unit.owner.defines if unit.owner else ())
        symbols = uses.symbols - self._fetches.keys()
        shared = symbols & self._layout.resident.uses.symbols
        if entry in {symbol for unit in self._resident for symbol in unit.defines}:
            shared.add(entry)  # it could not wait
        shared |= {_MESSAGE_READER, _OVERLAY_READER} if self._rare else {_MESSAGE_READER}
        imported = ", ".join(map(of_global, sorted(shared)))
        body = _parsed([f"from {RESIDENT} import {imported}"])
        body += _parsed(self._foreign_imports(sorted(symbols - shared)))
        lent = ""
        for number, unit in enumerate(self._sorted(overlay.units)):
            if not unit.owner:
                body += self._statements(unit, overlay.units)
            elif unit.owner in self._resident:
                owner, method = unit.owner.defines[0], copy.deepcopy(unit.node)
                assert isinstance(method, Function)
                name_the_class(method, str(owner))
                body += self._names.statements(self._finished(method), f"METHODS[{number}]")
                name = self._names.of_attribute(unit.name)
                lent += f"({of_global(owner)}, {name!r}, METHODS[{number}]), "
        form = _LASTING_ENTRY if overlay.stay is Stay.FOR_GOOD else _ENTRY
        ending = form.format(entry=of_global(entry), lent=lent)
        return as_source([*_parsed(["METHODS = {}"]), *body, *_parsed([ending])])

    def _finished(self, node: ast.stmt) -> ast.stmt:
        done: ast.stmt = self._names.renamed(_EntryCalls(self._fetches).visit(node))
        self.messages.visit(done)
        return done

    def _sorted(self, units: Iterable[Unit]) -> list[Unit]:
        return sorted(
            units,
            key=lambda unit: (
                not unit.is_machine_code,
                self._order[unit.module],
                unit.position,
                unit.node.lineno,
            ),
        )

    def _statements(self, unit: Unit, present: set[Unit]) -> list[ast.stmt]:
        node = copy.copy(unit.node)
        if isinstance(node, ast.ClassDef):
            absent = [method.node for method in unit.methods if method not in present]
            node.body = [part for part in node.body if part not in absent]
        node = self._finished(node if present is self._resident else copy.deepcopy(node))
        if isinstance(node, ast.ClassDef):
            # Every class has these two. Its members take their places.
            unread = sorted(_CLASS_LABELS - self._layout.uses.attributes)
            node.body[:0] = _parsed(f"del {name}" for name in unread)
        if isinstance(node, Function | ast.ClassDef):
            return self._names.statements(node, self._names.of_global(unit.defines[0]))
        return [node]

    def _foreign_imports(self, symbols: Iterable[Symbol]) -> list[str]:
        """Each module is imported once, since each import searches the file system."""
        lines = []
        modules: dict[str, list[Symbol]] = {}
        for symbol in symbols:
            if symbol.module not in self._engine:
                modules.setdefault(symbol.module, []).append(symbol)
        for module, wanted in modules.items():
            # A leading u asks for the firmware's own, which a game's namesake would hide.
            lines.append(f"import {'u' * (module in self._games_modules)}{module} as module")
            for symbol in wanted:
                value = f"module.{symbol.name}" if symbol.name else "module"
                lines.append(f"{self._names.of_global(symbol)} = {value}")
        return [*lines, "del module"] if lines else []


def _parsed(lines: Iterable[str]) -> list[ast.stmt]:
    return ast.parse("\n".join(lines)).body


def _in_functions(body: list[ast.stmt]) -> Iterable[ast.AST]:
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            yield from _in_functions(statement.body)
        elif isinstance(statement, Function):
            yield from ast.walk(statement)


def _own_builtins(body: list[ast.stmt]) -> list[ast.stmt]:
    """A built-in is found only after a search of all the globals, unless it is one of them."""
    called = {
        node.func.id
        for node in _in_functions(body)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    names = sorted(name for name in called & set(dir(builtins)) if name.islower())
    return _parsed(f"{name} = {name}" for name in names if name not in ("super", "__import__"))


def _common_names_first(body: list[ast.stmt]) -> list[ast.stmt]:
    """Names are numbered as they are met, so meet the commonest in code that never runs."""
    counts = Counter(
        node.attr if isinstance(node, ast.Attribute) else node.id
        for node in _in_functions(body)
        if isinstance(node, ast.Attribute)
        or (isinstance(node, ast.Name) and (node.id[0].isupper() or node.id in dir(builtins)))
    )
    common = [name for name, _ in counts.most_common(_SHORT_NAMES) if name.isidentifier()]
    return _parsed(["if not __name__: " + ".".join(["__name__", *common])])

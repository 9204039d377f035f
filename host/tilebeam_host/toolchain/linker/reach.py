"""Finds the code that a program can reach, and when: in play, or only from an overlay's entry."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from enum import Enum, auto

from tilebeam_host.toolchain.linker.modules import Symbol
from tilebeam_host.toolchain.linker.rarities import is_rare
from tilebeam_host.toolchain.linker.tidying import Function
from tilebeam_host.toolchain.linker.units import Condition, Unit, Units, Uses


class Stay(Enum):
    """How long an overlay, which is read from flash when its entry is called, is in RAM."""

    ONE_CALL = auto()  # and there is never a second
    EACH_CALL = auto()
    FOR_GOOD = auto()


class Reach:
    """A method is reached when its class has objects and reached code has its name.

    With `every_method`, the name is not asked for. A symbol that `is_left` is not followed.
    """

    def __init__(self, units: Units, every_method: bool, is_left: Callable[[Symbol], bool]) -> None:
        self.uses = Uses()
        self.units: set[Unit] = set()
        self.with_objects: set[Unit] = set()
        self.members: dict[Symbol, dict[str, Symbol]] = {}  # of modules that are used as values
        self._all = units
        self._every_method = every_method
        self._is_left = is_left
        self._followed: set[Symbol] = set()

    @property
    def extent(self) -> list[int]:
        """It only ever grows."""
        uses = self.uses
        parts: list[Sized] = [self.units, self.with_objects, uses.symbols, uses.attributes]
        parts += [uses.made, uses.touched, uses.own_attributes, uses.extending]
        return list(map(len, parts))

    def beyond(self, entry: Symbol) -> "Reach":
        """All this, and what `entry` adds."""
        reach = Reach(self._all, self._every_method, self._is_left)
        reach.units |= self.units
        reach.with_objects |= self.with_objects
        reach._followed |= self._followed
        reach.uses.add(self.uses)
        for unit in self._all.defining(entry):
            reach.take(unit)
        reach.grow()
        return reach

    def take(self, unit: Unit) -> None:
        if unit not in self.units:
            self.units.add(unit)
            self.uses.add(unit.uses)
            self.uses.symbols |= set(unit.defines)

    def grow(self) -> None:
        extent = None
        while extent != (extent := self.extent):
            while waiting := self.uses.symbols - self._followed:
                self._followed |= waiting
                for symbol in waiting:
                    for unit in () if self._is_left(symbol) else self._all.defining(symbol):
                        self.take(unit)
            for symbol in self.uses.made | self.uses.touched:
                self._make(symbol)
            for owner in self.with_objects:
                lineage = list(self._lineage(owner))
                for method in (m for base in lineage for m in base.methods if m not in self.units):
                    if self._is_called(method, lineage):
                        self.take(method)

    def _lineage(self, unit: Unit) -> Iterator[Unit]:
        yield unit
        for base in unit.bases:
            for parent in self._all.defining(base):
                yield from self._lineage(parent) if parent.is_class else ()

    def _make(self, symbol: Symbol) -> None:
        engine = self._all.engine
        if not symbol.name and symbol.module in engine:
            module = engine[symbol.module]
            names = self.uses.attributes | set(module.public_names if self._every_method else ())
            for name in names:
                if name[:2] != "__" and (member := engine.resolve(Symbol(module.name, name))):
                    self.members.setdefault(symbol, {})[name] = member
                    for used in self.uses.symbols, self.uses.made, self.uses.kept:
                        used.add(member)
        for unit in self._all.defining(symbol):
            if unit.is_class:
                self.with_objects.add(unit)
                self.uses.touched |= set(unit.bases)
                inherits = all(method.name != "__init__" for method in unit.methods)
                if symbol in (self.uses.made if inherits else self.uses.extending):
                    self.uses.made |= set(unit.bases)

    def _is_called(self, method: Unit, lineage: list[Unit]) -> bool:
        owner, own = method.owner, self.uses.own_attributes
        assert owner
        if method.name in self.uses.attributes:
            return True
        if any((unit.defines[0], method.name) in own for unit in lineage):
            return True
        if method.name == "__init__":
            return owner.defines[0] in self.uses.made
        # The firmware calls special methods, and may call any of a class that extends its own.
        foreign = any(base.module not in self._all.engine for base in owner.bases)
        return self._every_method or foreign or method.name.startswith("__")


@dataclass
class Overlay:
    stay: Stay
    units: set[Unit]  # those that it needs beyond the resident ones


@dataclass
class Layout:
    resident: Reach
    overlays: dict[Symbol, Overlay]  # by their entries
    uses: Uses  # of them all
    members: dict[Symbol, dict[str, Symbol]]

    @property
    def units(self) -> set[Unit]:
        return self.resident.units.union(*(overlay.units for overlay in self.overlays.values()))


def lay_out(units: Units, play: Uses, entries: Mapping[Symbol, Stay], every_method: bool) -> Layout:
    """`entries` are functions that become overlays, beside those that are marked as rare."""
    resident = Reach(units, every_method, lambda symbol: symbol in entries or is_rare(symbol))
    resident.uses.add(play)
    any_name = every_method or "**" in play.keywords
    while True:
        resident.grow()
        before = resident.extent
        reaches = _reaches_beyond(resident, entries)
        layout = Layout(resident, {}, Uses(), dict(resident.members))
        for entry, reach in reaches.items():
            stay = entries.get(entry, Stay.EACH_CALL)
            layout.overlays[entry] = Overlay(stay, reach.units - resident.units)
            layout.uses.add(reach.uses)
            for module, found in reach.members.items():
                layout.members[module] = layout.members.get(module, {}) | found
        for entry, overlay in layout.overlays.items():
            if overlay.stay is not Stay.FOR_GOOD:
                _keep_what_lasts(resident, reaches[entry], overlay.units, units)
            for unit in overlay.units:
                if not _can_wait(unit, overlay, layout):
                    resident.take(unit)
        for module, found in layout.members.items():
            resident.uses.symbols |= {module, *found.values()}
        if (
            not _open_guards(layout, reaches.values(), units, any_name)
            and resident.extent == before
        ):
            for unit in layout.units:
                unit.cut_guarded()
            layout.uses.add(resident.uses)
            return layout


def _reaches_beyond(resident: Reach, entries: Iterable[Symbol]) -> dict[Symbol, Reach]:
    reaches: dict[Symbol, Reach] = {}
    seen = [resident]
    for reach in seen:
        for symbol in sorted(reach.uses.symbols - reaches.keys()):
            if symbol in entries or is_rare(symbol):
                reaches[symbol] = resident.beyond(symbol)
                seen.append(reaches[symbol])
    return reaches


def _open_guards(layout: Layout, others: Iterable[Reach], units: Units, any_name: bool) -> bool:
    resident, uses = layout.resident, layout.uses
    with_objects = resident.with_objects.union(*(reach.with_objects for reach in others))
    names = {*uses.attributes, *uses.keywords, *(name for _, name in uses.own_attributes)}

    def can_hold(condition: Condition) -> bool:
        if not isinstance(condition, Symbol):
            return any_name or bool(condition & names)
        classes = {unit for unit in units.defining(condition) if unit.is_class}
        return not classes or bool(classes & with_objects)

    opened = [unit for unit in layout.units if unit.open_guards(can_hold)]
    for unit in resident.units.intersection(opened):
        resident.uses.add(unit.uses)
    return bool(opened)


def _keep_what_lasts(resident: Reach, reach: Reach, extra: set[Unit], units: Units) -> None:
    """An overlay leaves behind objects, closures, and functions that it handed to someone."""
    resident.with_objects |= reach.with_objects
    for unit in reach.with_objects:
        resident.take(unit)
    for unit in extra:
        if unit.uses.has_closure:
            assert not any(map(is_rare, unit.defines)), f"a closure would outlast {unit.defines[0]}"
            resident.take(unit)
        resident.uses.attributes |= unit.uses.kept_attributes
        resident.uses.own_attributes |= unit.uses.kept_own_attributes
        for symbol in unit.uses.kept:
            code = (isinstance(u.node, Function | ast.ClassDef) for u in units.defining(symbol))
            if not symbol.name or any(code):
                resident.uses.symbols.add(symbol)
                resident.uses.made.add(symbol)


def _can_wait(unit: Unit, overlay: Overlay, layout: Layout) -> bool:
    # Executable RAM comes out of what the heap grows into, so machine code has to come first.
    if unit.is_machine_code or unit.uses.sets_globals:
        return False
    if not isinstance(unit.node, Function):
        # Only what cannot change may be made more than once.
        copies = sum(unit in other.units for other in layout.overlays.values())
        is_fixed = isinstance(unit.node, ast.Assign) and _is_fixed(unit.node.value)
        return is_fixed or (copies == 1 and overlay.stay is not Stay.EACH_CALL)
    if unit.owner in layout.resident.units:
        # MicroPython notes properties and special methods when it makes a class, and not later.
        special = unit.name.startswith("__") and unit.name != "__init__"
        return not special and not unit.node.decorator_list
    return True


def _is_fixed(value: ast.expr) -> bool:
    return isinstance(value, ast.Constant | ast.Name) or (
        isinstance(value, ast.Tuple) and all(map(_is_fixed, value.elts))
    )

"""The steps of linking, and their cache."""

import ast
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilebeam_host.boards import Board
from tilebeam_host.toolchain.cache import cached_folder
from tilebeam_host.toolchain.compiler import (
    compile_into,
    compile_text,
    compiled_texts,
    digest,
    engine_texts,
    read_source,
)
from tilebeam_host.toolchain.linker.binding import NotLinkable
from tilebeam_host.toolchain.linker.bundling import RESIDENT, Bundler
from tilebeam_host.toolchain.linker.features import (
    THRIFTY_SENDING,
    USUAL_FEATURES,
    forgone_features,
    shares_ram_with_wifi,
)
from tilebeam_host.toolchain.linker.games import Game, computes_an_import
from tilebeam_host.toolchain.linker.library import WATCHERS, linker_texts
from tilebeam_host.toolchain.linker.messages import MESSAGES_FILE
from tilebeam_host.toolchain.linker.modules import KERNEL_LOADER, Engine, Symbol, bound_names
from tilebeam_host.toolchain.linker.naming import Names
from tilebeam_host.toolchain.linker.overlays import OVERLAYS_FILE, RARE_MODULE, pack_overlays
from tilebeam_host.toolchain.linker.reach import Layout, Stay, lay_out
from tilebeam_host.toolchain.linker.starter import (
    CODE_SLACK_BYTES,
    STARTER,
    WIFI_ROOM_BYTES,
    may_grow_heap,
    starter_source,
)
from tilebeam_host.toolchain.linker.units import Unit, Units, Uses
from tilebeam_host.toolchain.linker.wiring import wiring_source
from tilebeam_host.toolchain.mpy import Mpy

_NATIVE = re.compile(r"^ *@micropython\.native\n", re.MULTILINE)
_WIRING = Symbol("tilebeam_esp32.wiring", "make_console")
# The bundle's names for those who start a game and watch it.
_ALIASES = {
    "make_console": _WIRING,
    "play_game": Symbol("tilebeam_esp32.start", "play_game"),
    "Console": Symbol("tilebeam.console", "Console"),
    "Quit": Symbol("tilebeam.console", "Quit"),
}
# Beside the functions that are marked as rare.
_OVERLAYS = {_WIRING: Stay.ONE_CALL, Symbol("tilebeam_esp32.crash", "show_crash"): Stay.FOR_GOOD}
# A game that is not linked starts in the same way, on the whole engine.
_UNLINKED = """
from tilebeam_esp32.start import make_console as _make_console, play_game
from tilebeam.console import Console, Quit
def make_console(assets_dir, save_dir):
    return _make_console({board!r}, assets_dir, save_dir)
"""


@dataclass(frozen=True)
class Linked:
    """A linked game as source, which is the same for every processor."""

    engine: dict[str, str]  # by module name
    messages: str  # the texts of its errors
    game: dict[str, str]  # by file name
    shares: dict[str, int]  # how much of the resident code each module of the engine makes up
    code_bytes: int | None = None  # if the heap grows at once: what it leaves for code and Wi-Fi
    unlinked_because: str = ""  # if so, the game needs the whole engine beside it
    rare: Sequence[str] = ()  # the modules that share a file

    @property
    def notes(self) -> list[str]:
        if not self.unlinked_because:
            return []
        return [
            f"The game is not linked, and so has far less RAM, since {self.unlinked_because}. "
            "To have it linked, use the engine through plain imports alone."
        ]

    def compiled_engine(self, arch: str) -> Path:
        texts = {f"{name}.py": text for name, text in self.engine.items()}
        texts[MESSAGES_FILE] = self.messages

        def fill(folder: Path) -> None:
            compile_into(folder, texts, arch, 3)
            if self.rare:
                (folder / OVERLAYS_FILE).write_bytes(pack_overlays(self.compiled_rare(arch)))

        return cached_folder(f"mpy/bundles/{digest(arch, json.dumps([texts, self.rare]))}", fill)

    def compiled_rare(self, arch: str) -> list[bytes]:
        return [compile_text(text, arch, RARE_MODULE, 3) for text in self.rare]

    def compiled_game(self, arch: str) -> Path:
        return compiled_texts(self.game, arch)


def link_game(sources: Mapping[str, Path], board: Board, needs: Collection[str]) -> Linked:
    """`sources` are the game's modules, and `needs` the features that its assets need."""
    return link_texts(
        {name: read_source(path) for name, path in sorted(sources.items())}, board, needs
    )


def link_texts(texts: dict[str, str], board: Board, needs: Collection[str]) -> Linked:
    """The bundle is cached by what the game uses, so most edits of a game leave it as it is."""
    try:
        game = Game(Engine(engine_texts()), texts)
        inputs = [game.summary(), board.data, sorted(needs), engine_texts(), linker_texts()]

        def fill(folder: Path) -> None:
            (folder / "linked.json").write_text(json.dumps(_link(game, board, needs)))

        folder = cached_folder(f"linked/{digest(json.dumps(inputs))}", fill)
    except NotLinkable as reason:
        starter = {
            RESIDENT: _UNLINKED.format(board=board.data),
            STARTER: starter_source(None, True),
        }
        return Linked(starter, "", texts, {}, unlinked_because=str(reason))
    fields = json.loads((folder / "linked.json").read_text())
    return Linked(game=game.linked_texts(fields.pop("exports")), **fields)


def _engine(game: Game, board: Board, with_native: bool) -> Engine:
    texts = engine_texts()
    if not with_native:
        texts = {name: _NATIVE.sub("", text) for name, text in texts.items()}
    engine = Engine(texts)
    uses_lamps = game.computes_names or bool({"led", "leds"} & game.uses.attributes)
    engine.sources[_WIRING.module] = wiring_source(engine, board, uses_lamps)
    return engine


def _link(game: Game, board: Board, needs: Collection[str]) -> dict[str, object]:
    features = USUAL_FEATURES - forgone_features(game.foreign_modules, board, needs)
    engine = _engine(game, board, with_native=THRIFTY_SENDING in features)
    layout = _lay_out(engine, game, {*needs, *features})
    units = layout.units
    own = {name for unit in units for name in _defined_names(unit.node)}
    own |= {name for found in layout.members.values() for name in found}
    layout.uses.words |= Uses().scan(ast.parse(path.read_bytes()) for path in WATCHERS).attributes
    layout.uses.words |= {*_ALIASES, "call_room"}
    exported = [symbol for symbol in game.uses.symbols if symbol.name not in _ALIASES]
    names = Names(layout.uses, game.uses, exported, {*own, *_ALIASES}, game.computes_names)
    shares: Counter[str] = Counter()
    for unit in layout.resident.units:
        if not unit.is_machine_code and not unit.is_class:
            shares[unit.module] += len(list(ast.walk(unit.node)))
    saves = game.computes_names or "save_dir" in game.uses.attributes or any(map(_saves, units))
    bundler = Bundler(engine, layout, names, _ALIASES, game.own_modules)
    rare, bundle = bundler.rare_sources(), bundler.sources()
    code_bytes = None
    if may_grow_heap(game, board):
        resident = compile_text(bundle[RESIDENT], board.arch, RESIDENT, 3)
        code_bytes = sum(Mpy(resident).machine_code_sizes) + CODE_SLACK_BYTES
        code_bytes += WIFI_ROOM_BYTES if shares_ram_with_wifi(game.foreign_modules, board) else 0
    bundle[STARTER] = starter_source(code_bytes, saves)
    return {
        "engine": bundle,
        "rare": rare,
        "messages": bundler.messages.text,
        "shares": shares,
        "code_bytes": code_bytes,
        "exports": {str(symbol): names.of_global(symbol) for symbol in game.uses.symbols},
    }


def _saves(unit: Unit) -> bool:
    reads = (node for node in ast.walk(unit.node) if isinstance(getattr(node, "ctx", 0), ast.Load))
    return any(getattr(node, "attr", "") == "save_dir" for node in reads)


def _defined_names(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from bound_names(node.body)


def _lay_out(engine: Engine, game: Game, needs: Collection[str]) -> Layout:
    play = Uses(symbols=set(_ALIASES.values()))
    play.add(game.uses)
    play.names.clear()
    needs = {*needs, *(f"the {module} module" for module in game.foreign_modules)}
    if game.is_async:
        needs = {*needs, "asyncio"}
    # The board file's pins were checked here. Those of a game's own drivers were not.
    if any(symbol.module.startswith("tilebeam_esp32") for symbol in game.uses.symbols):
        needs = {*needs, "pin guards"}
    layout = lay_out(Units(engine, needs), play, _OVERLAYS, game.computes_names)
    for unit in layout.units:
        finds_kernels = KERNEL_LOADER in unit.uses.symbols
        if (
            finds_kernels
            or "__file__" in unit.uses.names
            or any(map(computes_an_import, ast.walk(unit.node)))
        ):
            raise NotLinkable(f"it uses {unit.module}, which finds other files as it runs")
    return layout

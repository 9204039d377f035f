"""The steps of a build: import, colour, check against the board, and only then write."""

import ast
import contextlib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tilebeam.assets.container import SUFFIX
from tilebeam.assets.store import PALETTE_FILE, file_name
from tilebeam_host.assets.building import budget
from tilebeam_host.assets.building.colors import plan_colors
from tilebeam_host.assets.building.drafting import Drafted, draft_assets
from tilebeam_host.assets.building.paging.plan import page_assets
from tilebeam_host.assets.building.settings import Settings, read_settings
from tilebeam_host.assets.building.shelf import Shelf, Shelved
from tilebeam_host.assets.building.storing import Stored
from tilebeam_host.assets.importers import catalog
from tilebeam_host.assets.importers.source import Source, folded
from tilebeam_host.assets.importers.usage import Usage, game_modules, scan_code
from tilebeam_host.boards import Board
from tilebeam_host.errors import UserError
from tilebeam_host.mirror import Pixels
from tilebeam_host.toolchain.game_code import find_sources

BUILD_FOLDER = ".tilebeam"
_LOADING_BYTES = 14_000  # for the code that loads, and what it reads


@dataclass
class Built:
    assets_dir: Path
    notes: list[str]  # what was approximated, a line each
    sources: list[Path]  # every file that was read
    costs: list[budget.Cost]
    rgba: Pixels  # 256 x 4: the palette, with the alpha that a lone map's colours have
    needs: set[str]  # for `tilebeam.linking.needs`
    left_out: list[str]  # assets that the game cannot ask for
    width: int = 0  # of a lone map's picture
    height: int = 0
    shared_bytes: int = 0  # of RAM for all paged assets: the packed cache, and a longer queue

    @property
    def ram_bytes(self) -> int:
        """The most that the assets take at once."""
        return self.shared_bytes + budget.total_ram_bytes(self.costs)


def build_game(
    game_dir: Path, board: Board | None = None, ram_room_bytes: int | None = None
) -> Built:
    """Build GAME/assets into GAME/.tilebeam/assets.

    What does not fit the RAM that `board` has for assets, or `ram_room_bytes`, is paged.
    """
    if not os.path.isdir(game_dir) or not os.access(game_dir, os.R_OK | os.X_OK):
        raise UserError(f"{game_dir}: there is no such game. Name the folder that holds game.py.")
    top = game_dir / BUILD_FOLDER
    modules = game_modules(find_sources(game_dir))
    settings, usage = read_settings(game_dir), scan_code(modules)
    with Shelf() as shelf:
        drafted = draft_assets(game_dir, top / "cache", settings, usage, shelf)
        built, stored = _store(drafted, settings, usage, top / "assets", alone=False)
        built.notes += drafted.notes
        if board:
            kept_bytes = _kept_bytes(modules, settings)
            _page(built, stored, board, _room(board, game_dir, kept_bytes, ram_room_bytes))
        files = _pack(built, stored)
        if board:
            _drop_spare_parts(built, files, board)
        _write(top, {".gitignore": b"*\n"})
        _write(top / "cache", drafted.to_cache)
    _write(built.assets_dir, files)
    return built


def build_map(
    map_path: Path, out_dir: Path, board: Board | None = None, level: str | None = None
) -> Built:
    """Build a lone map as the asset "level": the picture that its editor exports, from (0, 0)."""
    source = Source(map_path, alone=True, level=level)
    draft = catalog.importer("level")(source)
    drafted = Drafted({"level": draft}, {"level": "level"}, set(map(Path, source.digests)))
    drafted.expected.add("level")
    built, stored = _store(drafted, Settings(), Usage(objects=set()), out_dir, alone=True)
    built.width, built.height = draft.description["width"], draft.description["height"]
    if board:
        _page(built, stored, board, _room(board, None, _LOADING_BYTES, None))
    files = _pack(built, stored)
    _write(out_dir, files)
    return built


def _store(
    drafted: Drafted, settings: Settings, usage: Usage, folder: Path, alone: bool
) -> tuple[Built, dict[str, Stored]]:
    """Colour the drafts. Returns them by file name, with the palette."""
    drafts = dict(sorted(drafted.drafts.items()))
    notes = [note for draft in drafts.values() for note in draft.notes]
    plans = plan_colors(drafts, settings, alone, notes)
    files = {PALETTE_FILE: Stored({}, [plans[None].packed()])}
    costs = []
    needs: set[str] = set()
    for key, draft in drafts.items():
        name, group = drafted.names[key], settings.groups.get(key)
        index = plans[group].index
        buffers = [
            index(part) if isinstance(part, np.ndarray) else part for part in draft.contents()
        ]
        description = draft.description | {"kind": draft.kind}
        if group is not None:
            description["palette"] = [group, len(buffers)]
            buffers.append(plans[group].packed())
        if file_name(name) in files:
            raise UserError(f"The asset {name!r} has a name too like another's. Rename its file.")
        stored = files[file_name(name)] = Stored(description, buffers)
        needs |= stored.needs()
        costs.append(
            budget.Cost(
                name=name,
                kind=draft.kind,
                group=group,
                parts=budget.ram_parts(description, buffers, usage),
                largest_buffer_bytes=max(map(len, buffers), default=0),
                flash_bytes=0,
                flash_parts=budget.ram_parts(description, buffers, Usage()),
                loadable=key in drafted.expected,
                imported=key in drafted.imported,
                is_spare_part=key in drafted.spare_parts,
            )
        )
    sources = sorted(drafted.sources | ({settings.path.resolve()} if settings.path else set()))
    return Built(folder, notes, sources, costs, plans[None].rgba(), needs, drafted.left_out), files


def _kept_bytes(modules: Iterable[ast.Module], settings: Settings) -> int:
    """Room to load, which then goes to what the game makes: about as much as its code's text."""
    made_bytes = settings.keep_free_bytes or sum(len(ast.unparse(module)) for module in modules)
    return max(_LOADING_BYTES, made_bytes)


def _room(
    board: Board, game_dir: Path | None, kept_bytes: int, given_bytes: int | None
) -> Callable[[set[str]], int]:
    """The RAM for assets, by what they need of the engine."""
    if given_bytes is not None:
        return lambda _: given_bytes
    return lambda needs: budget.asset_room_bytes(board, game_dir, needs) - kept_bytes


def _page(
    built: Built, stored: dict[str, Stored], board: Board, room: Callable[[set[str]], int]
) -> None:
    assets = {cost.name: stored[file_name(cost.name)] for cost in built.costs}
    paged = page_assets(assets, built.costs, board, lambda more: room(built.needs | more))
    built.costs, built.shared_bytes = paged.costs, paged.packed_cache_bytes + paged.queue_bytes
    if paged.packed_cache_bytes:
        stored[PALETTE_FILE].description["packed_cache_bytes"] = paged.packed_cache_bytes
    if crowded := [cost.name for cost in built.costs if cost.is_crowded]:
        built.notes.append(
            f"The board {board.name} lacks the RAM for all that a screen may show of "
            f"{', '.join(crowded)}. Such screens are drawn right, but more slowly."
        )
    built.needs = built.needs.union(paged.needs, *(asset.needs() for asset in assets.values()))


def _pack(built: Built, stored: dict[str, Stored]) -> dict[str, bytes]:
    """Empties `stored` as it goes, so that no asset is in RAM twice."""
    files = {name: stored.pop(name).packed() for name in list(stored)}
    built.costs = [
        replace(cost, flash_bytes=budget.in_flash(len(files[file_name(cost.name)])))
        for cost in built.costs
    ]
    return files


def _drop_spare_parts(built: Built, files: dict[str, bytes], board: Board) -> None:
    """Images that are kept only in case never cost a game its place on a board."""
    excess = sum(cost.flash_bytes for cost in built.costs) - budget.flash_room_bytes(board)
    dropped = []
    for cost in sorted(built.costs, key=lambda cost: -cost.flash_bytes):
        if excess > 0 and cost.is_spare_part:
            excess -= cost.flash_bytes
            built.costs.remove(cost)
            del files[file_name(cost.name)]
            dropped.append(cost.name)
    if dropped:
        built.notes.append(
            f"The board {board.name} lacks the flash for {', '.join(dropped)}, which maps or "
            "sheets are made from. If the game also loads one, name it in assets.toml."
        )


def _write(folder: Path, files: Mapping[str, bytes | Shelved | None]) -> None:
    """Replace the files that differ, all or none, and remove the assets that are gone."""
    drafts: dict[Path, Path] = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, given in files.items():
            path, data = folder / name, given() if callable(given) else given
            if data is not None and not (path.is_file() and path.read_bytes() == data):
                drafts[path] = folder / f".{len(drafts)}.{os.getpid()}.part"
                drafts[path].write_bytes(data)
        for path, draft in drafts.items():
            draft.replace(path)
        kept = {folded(name) for name in files}
        for path in folder.glob("*" + SUFFIX):
            if folded(path.name) not in kept:
                path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"{folder}: cannot write the build there ({error.strerror}). "
            "Make room, or use a folder that you may write to."
        ) from error
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()

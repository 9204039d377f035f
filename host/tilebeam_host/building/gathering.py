"""Finds a game's assets, and gets a draft of each."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tilebeam.assets.store import file_name
from tilebeam_host.building import cache, naming
from tilebeam_host.building.settings import Settings
from tilebeam_host.errors import UserError
from tilebeam_host.importers import catalog
from tilebeam_host.importers.options import Options
from tilebeam_host.importers.source import Draft, Source, composed, folded, locate
from tilebeam_host.importers.usage import Usage

# Maps come first, to claim their images and to give fonts their texts.
_ORDER = {"level": 0, "aseprite": 0, "graphic": 2, "font": 3}


@dataclass
class Gathered:
    drafts: dict[str, Draft] = field(default_factory=dict)  # by folded name
    names: dict[str, str] = field(default_factory=dict)  # as the file spells each
    sources: set[Path] = field(default_factory=set)
    to_cache: dict[str, bytes | None] = field(default_factory=dict)  # None: it is there already
    imported: set[str] = field(default_factory=set)


def gather(game_dir: Path, cache_dir: Path, settings: Settings, usage: Usage) -> Gathered:
    folder = _assets_folder(game_dir)
    files = sorted(_files(folder))
    gathered = Gathered()
    paths: dict[str, Path] = {}
    claimed: set[Path] = set()
    for name, path, kind in _candidates(folder, files, settings):
        key = folded(name)
        listed = key in settings.assets or key in settings.groups
        if path.resolve() in claimed:
            levels = [each for each, draft in gathered.drafts.items() if draft.kind == "level"]
            if key in paths or not (listed or naming.is_asked_for(key, levels, usage)):
                continue
        if key in paths:
            raise UserError(
                f"{paths[key]} and {path} would both be the asset {name!r}. Rename or remove one."
            )
        options = settings.assets.get(key) or Options(where=f"{path}, in assets.toml")
        source = Source(path, options, usage)
        paths[key], gathered.names[key] = path, name
        draft = gathered.drafts[key] = _draft(source, kind, key, cache_dir, gathered)
        gathered.sources.update(map(Path, source.digests))
        claimed.update(Path(file) for file in source.digests if Path(file) != path.resolve())
        if draft.kind == "level":
            naming.note_level(draft.description, usage)
    binaries = [path for path in files if path.suffix.lower() in catalog.ASEPRITE_SUFFIXES]
    exported = {folded(path.stem) for path in {*files} - {*binaries}}
    for path in binaries:
        # Aseprite offers to call the export of "hero" "hero-Sheet".
        if not any(stem.startswith(folded(path.stem)) for stem in exported):
            raise catalog.refuse_aseprite(path)
    for key in sorted({*settings.assets, *settings.groups} - set(paths)):
        raise UserError(
            f"{settings.path}: there is no asset {key!r}. Name a file in {folder} without its "
            f"suffix: {', '.join(gathered.names.values()) or 'there are none'}."
        )
    return gathered


def _assets_folder(game_dir: Path) -> Path:
    found = [path for path in sorted(game_dir.iterdir()) if folded(path.name) == "assets"]
    return found[-1] if found else game_dir / "assets"


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        above = {path.resolve() for path in (Path(parent), *Path(parent).parents)}
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__")) and Path(parent, name).resolve() not in above
        ]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _candidates(folder: Path, files: list[Path], settings: Settings) -> list[tuple[str, Path, str]]:
    """The name, file and kind of all that may be an asset, in the order to import them."""
    named = {
        key: locate(options.text("file"), options.where, folder)
        for key, options in settings.assets.items()
        if options.text("file")
    }
    entries = [(settings.names[key], path, True) for key, path in named.items()]
    for path in files:
        name = composed(path.relative_to(folder).with_suffix("").as_posix())
        if folded(name) not in named and path not in named.values():
            entries.append((name, path, False))
    documents = {folded(name) for name, path, _ in entries if catalog.is_map(path)}
    found = []
    for name, path, by_setting in entries:
        options = settings.assets.get(folded(name), Options())
        kind = catalog.kind_of(path)
        # The settings of a map or an export are not those of an image of the same name.
        shadowed = kind == "graphic" and folded(name) in documents
        if by_setting or (kind and not shadowed):
            kind = options.text("kind", kind or "")
            if kind not in catalog.BY_KIND:
                options.refuse("kind", f"one of {', '.join(catalog.BY_KIND)}")
        if kind:
            found.append((name, path, kind))
    return sorted(found, key=lambda entry: _ORDER.get(entry[2], 1))


def _draft(source: Source, kind: str, name: str, cache_dir: Path, gathered: Gathered) -> Draft:
    key, file = cache.cache_key(source, kind), file_name(name)
    draft = cache.recall_draft(cache_dir / file, source, key)
    gathered.to_cache[file] = None
    if draft is None:
        draft = catalog.importer(kind)(source)
        source.options.finish()
        gathered.to_cache[file] = cache.pack_draft(draft, source, key)
        gathered.imported.add(name)
    return draft

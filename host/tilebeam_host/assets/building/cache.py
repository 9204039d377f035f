"""Drafts kept between builds, so that only an asset whose inputs changed is imported again."""

import contextlib
import functools
import io
import json
from pathlib import Path
from typing import Any

import numpy as np
import PIL
import zstandard

from tilebeam_host.assets import importers
from tilebeam_host.assets.building.shelf import Shelved
from tilebeam_host.assets.importers.source import Draft, Source, digest
from tilebeam_host.errors import UserError
from tilebeam_host.mirror import Pixels


def cache_key(source: Source, kind: str) -> str:
    """Stands for all that goes into a draft, but for the files that the importer reads."""
    usage = source.usage
    asked: list[Any] = []
    if kind == "font":
        asked = [sorted(usage.strings), usage.makes_text]
    elif kind == "level":
        asked = [
            sorted(map(repr, usage.tiles)),
            usage.draws_objects,
            usage.shows_layers,
            source.name,
            [(path, path.resolve()) for path in source.worlds],
        ]
    file = source.path.absolute(), source.path.resolve(), source.level
    inputs = _importers_digest(), file, kind, source.options.values, asked
    return digest(ascii(inputs).encode())


@functools.cache
def _importers_digest() -> str:
    files = sorted(Path(importers.__file__).parent.rglob("*.py"))
    return digest(b"".join(path.read_bytes() for path in files)) + PIL.__version__


def pack_draft(draft: Draft, source: Source, key: str) -> bytes:
    """A line of JSON and then the buffers, compressed."""
    head = {
        "key": key,
        "digests": source.digests,
        "located": list(source.located.items()),
        "listed": list(source.listed.items()),
        "kind": draft.kind,
        "description": draft.description,
        "fixed_colors": list(draft.fixed_colors.items()),
        "spare_colors": list(draft.spare_colors),
        "notes": draft.notes,
        "buffers": [
            (part.size, True) if isinstance(part, np.ndarray) else (len(part), False)
            for part in draft.buffers
        ],
    }
    data = b"".join([json.dumps(head).encode(), b"\n", *map(bytes, draft.buffers)])
    return zstandard.ZstdCompressor(1, write_checksum=True).compress(data)


def recall_draft(path: Path, source: Source, key: str) -> bytes | None:
    """The packed draft kept at `path`, unless it is missing, damaged or out of date."""
    try:
        packed = path.read_bytes()
        kept = json.loads(io.BytesIO(zstandard.decompress(packed)).readline())
    except (OSError, ValueError, MemoryError, zstandard.ZstdError):
        return None
    if kept["key"] != key or not _inputs_are_the_same(kept, source.path):
        return None
    source.digests = kept["digests"]
    return packed


def shelved_draft(packed: Shelved) -> Draft:
    """Its buffers are unpacked each time that they are wanted."""

    def opened() -> io.BufferedReader:
        return io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(packed()))

    def buffers() -> list[bytes | Pixels]:
        data = opened()
        return [
            np.frombuffer(data.read(size), np.uint8).reshape(-1, 4) if is_art else data.read(size)
            for size, is_art in json.loads(data.readline())["buffers"]
        ]

    kept = json.loads(opened().readline())
    return Draft(
        kept["kind"],
        kept["description"],
        [],
        dict(kept["fixed_colors"]),
        kept["notes"],
        spare_colors=set(kept["spare_colors"]),
        shelved=buffers,
    )


def _inputs_are_the_same(kept: dict[str, Any], path: Path) -> bool:
    """Whether each reference still means the same file, and each file holds the same."""
    now = Source(path)
    for (reference, folder), _ in kept["located"]:
        with contextlib.suppress(UserError):
            now.locate(reference, path, Path(folder))
    for (folder, suffix), _ in kept["listed"]:
        now.listing(Path(folder), suffix)
    for file in kept["digests"]:
        with contextlib.suppress(UserError):
            now.read(Path(file))
    answers = [answer for _, answer in kept["located"] + kept["listed"]]
    return [*now.located.values(), *now.listed.values()] == answers and now.digests == kept[
        "digests"
    ]

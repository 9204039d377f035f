"""What the assets take of a board's RAM and flash, and whether they fit."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilebeam.assets.objects import OBJECT_FIELDS
from tilebeam.kernels.layout import ENTRY_WORDS
from tilebeam_host.assets.building.tracks import tracks_of
from tilebeam_host.assets.importers.usage import ANY, Usage
from tilebeam_host.boards import Board
from tilebeam_host.boards.ram import capacity_bytes
from tilebeam_host.errors import UserError
from tilebeam_host.toolchain.footprint import estimated_bytes
from tilebeam_host.toolchain.game_code import check_game_code
from tilebeam_host.toolchain.linker import Linked, link_game, link_texts

# With a linked game's code, at most. A test deploys one, and holds it to this.
ENGINE_FLASH_BYTES = 450_000
_VIEWER = "from tilebeam import Scene\ndef main(console): console.show(Scene(console.load('')))"
# Estimates for a 32-bit board. `build --board` prints what the loaded assets really take.
_HEAP_BLOCK_BYTES = 16
_FLASH_BLOCK_BYTES = 4096
_ASSET_BYTES = 200
_LAYER_BYTES = 700
_OBJECT_BYTES = 100
_SPRITE_BYTES = 136 + 4 * ENTRY_WORDS  # with its place in a layer
LOOK_BYTES = 4  # for each cell value of each layer
TABLES = "tables and properties"

_REMEDIES = {
    "tiles": "Use fewer different tiles; turned, tinted, large and see-through ones add more.",
    "image layers": "Make the images smaller, and let them repeat.",
    "cells": "Make the map smaller or less varied, or merge layers.",
    "tile objects": "Use fewer sizes, turns and flips of them.",
    "objects": "Use fewer objects, or put their properties on tiles.",
    TABLES: "Use fewer layers and properties.",
}
_KEEP_LESS = (
    "If the code computes a name or a tile, leave_out and only_named in assets.toml keep less."
)


@dataclass(frozen=True)
class Cost:
    name: str
    kind: str
    group: str | None
    parts: dict[str, int]  # bytes of RAM, by what they hold
    largest_buffer_bytes: int
    flash_bytes: int  # 0 if it was left out
    loadable: bool  # False if the game's code never names it
    imported: bool  # False if the last build's work was reused
    is_spare_part: bool = False  # a map's own image, kept only in case the game loads it too
    flash_parts: dict[str, int] = field(default_factory=dict)  # as `parts`, roughly
    paged: tuple[str, ...] = ()  # the parts that stay in flash
    is_crowded: bool = False  # some screen needs more than its cache holds

    @property
    def ram_bytes(self) -> int:
        return sum(self.parts.values())


def in_flash(size: int) -> int:
    return size + -size % _FLASH_BLOCK_BYTES


def ram_parts(description: dict[str, Any], buffers: list[bytes], usage: Usage) -> dict[str, int]:
    sizes = [
        len(buffer) + -len(buffer) % _HEAP_BLOCK_BYTES + _HEAP_BLOCK_BYTES for buffer in buffers
    ]
    if description["kind"] != "level":
        extra = _value_bytes(description.get("animations")) + description.get("working_bytes", 0)
        return {"data": sum(sizes) + _ASSET_BYTES + extra}
    sheets, layers = description["sheets"], description["layers"]
    parts = {
        "tiles": sizes[sheets[0]["pixels"]],
        "image layers": sum(sizes[sheet["pixels"]] for sheet in sheets[1:]),
        "cells": sum(sizes[layer["cells"]] for layer in layers if "cells" in layer),
        "tile objects": sum(sizes[graphic["pixels"]] for graphic in description["graphics"]),
    }
    remaps = [sheets[layer["sheet"]]["remap"] for layer in layers if "sheet" in layer]
    tables = sum(LOOK_BYTES * sizes[remap] // 2 for remap in remaps)
    tables += sum(sizes) - sum(parts.values()) + _LAYER_BYTES * len(layers)
    tables += _ASSET_BYTES * (1 + len(sheets) + len(description["graphics"]))
    kept = [description["properties"], description["tile_properties"]]
    kept += [layer["properties"] for layer in layers]
    for sheet in sheets:
        tracks = tracks_of(sheet)
        tables += sum(_ASSET_BYTES + len(track.rows) for track in tracks)
        kept += [] if tracks else [sheet["animations"]]
    objects = _object_bytes(description["objects"], usage)
    return parts | {"objects": objects, TABLES: tables + _value_bytes(kept)}


def _object_bytes(rows: list[list[Any]], usage: Usage) -> int:
    """Once the game has all that it can ask for, but has not looked at their properties."""
    made = [dict(zip(OBJECT_FIELDS.split(), row, strict=False)) for row in rows]
    other_bytes = 0
    if ANY not in usage.objects:
        made = [it for it in made if usage.objects & set(map(it.get, ("id", "name", "kind")))]
        other_bytes = 4 * len(rows) * bool(made)  # a list with a place for each
    if usage.adds_sprites:
        other_bytes = _SPRITE_BYTES * sum(it.get("graphic") is not None for it in made)
    texts = {item for it in made for item in it.values() if isinstance(item, str)}
    return _OBJECT_BYTES * len(made) + sum(map(_value_bytes, texts)) + other_bytes


def _value_bytes(value: object) -> int:
    """Roughly what MicroPython allocates for an unpacked value."""
    if isinstance(value, dict):
        return 32 + sum(10 + _value_bytes(key) + _value_bytes(item) for key, item in value.items())
    if isinstance(value, list | tuple):
        return 32 + sum(4 + _value_bytes(item) for item in value)
    if isinstance(value, str):
        return 24 + len(value.encode(errors="replace"))
    return 16 if isinstance(value, float) else 0


def total_ram_bytes(costs: list[Cost]) -> int:
    return sum(cost.ram_bytes for cost in loaded_together(costs))


def loaded_together(costs: list[Cost]) -> list[Cost]:
    """The dearest set that a game may hold: one level, one palette group, and all the rest."""
    candidates = []
    for group in dict.fromkeys([None, *(cost.group for cost in costs)]):
        # A level that no text names is still built for a computed name, and costs only by turns.
        present = [cost for cost in costs if cost.loadable or cost.kind == "level"]
        present = [cost for cost in present if cost.group in (None, group)]
        levels = [cost for cost in present if cost.kind == "level"]
        largest = sorted(levels, key=lambda cost: cost.ram_bytes)[-1:]
        candidates.append([cost for cost in present if cost.kind != "level"] + largest)
    return max(candidates, key=lambda chosen: sum(cost.ram_bytes for cost in chosen))


def room_beside(linked: Linked, board: Board) -> int:
    """The RAM that a linked game's code and its console leave, estimated from their files."""
    return capacity_bytes(board) - estimated_bytes(linked, board)


def asset_room_bytes(board: Board, game_dir: Path | None, needs: Collection[str]) -> int:
    """As `room_beside`. A lone map, or code that only CPython runs, counts as a map's viewer."""
    with suppress(UserError):
        if game_dir:
            sources = check_game_code(game_dir, board.arch).sources
            return room_beside(link_game(sources, board, needs), board)
    return room_beside(link_texts({"game.py": _VIEWER}, board, needs), board)


def flash_room_bytes(board: Board) -> int:
    return board.filesystem_bytes - ENGINE_FLASH_BYTES


def kilobytes(size: int) -> str:
    return f"{size / 1000:,.1f} KB"


def ram_misfit(costs: list[Cost], room_bytes: int) -> str:
    """Why the assets do not fit that room, and which to shrink; empty if they do."""
    together = loaded_together(costs)
    short_bytes = sum(cost.ram_bytes for cost in together) - room_bytes
    if short_bytes <= 0:
        return ""
    return f"it needs {kilobytes(short_bytes)} more RAM. Shrink:\n{advice(together)}"


def flash_misfit(costs: list[Cost], board: Board) -> str:
    size, room = sum(cost.flash_bytes for cost in costs), flash_room_bytes(board)
    if size <= room:
        return ""
    reason = f"it needs {kilobytes(size)} of flash, and {kilobytes(room)} is free"
    lines = [f"{reason}. Shrink:"]
    for cost in sorted(costs, key=lambda cost: -cost.flash_bytes)[:3]:
        lines.append(f"  {cost.name}, {kilobytes(cost.flash_bytes)}: {_flash_advice(cost)}")
    return "\n".join([*lines, _KEEP_LESS])


def _flash_advice(cost: Cost) -> str:
    if not cost.loadable:
        return "nothing in the game names it. If it is never loaded, list it under leave_out."
    if cost.kind != "level":
        return "make it smaller, or give it fewer frames or colours."
    part = max(cost.flash_parts, key=lambda part: cost.flash_parts[part])
    return f"its {part} take {kilobytes(cost.flash_parts[part])}. {_REMEDIES[part]}"


def advice(costs: list[Cost]) -> str:
    dearest = sorted(costs, key=lambda cost: -cost.ram_bytes)[:3]
    lines = [f"  {cost.name}, {kilobytes(cost.ram_bytes)}: {_advice(cost)}" for cost in dearest]
    if len(costs) > 1:
        lines.append(
            "Assets that are never loaded together can go in [palette.groups] in assets.toml."
        )
    return "\n".join([*lines, _KEEP_LESS])


def _advice(cost: Cost) -> str:
    part = max(cost.parts, key=lambda part: cost.parts[part])
    if part in _REMEDIES:
        return f"its {part} take {kilobytes(cost.parts[part])}. {_REMEDIES[part]}"
    return "make it smaller, or give it fewer frames or characters."

"""An asset as its file holds it, and what loading it takes of the engine."""

from dataclasses import dataclass, field
from typing import Any

from tilebeam.assets.objects import OBJECT_FIELDS
from tilebeam_host.assets.building.container import PieceWriter, pack_container
from tilebeam_host.assets.building.tracks import tracks_of

_OBJECTS_A_PAGE = 8  # a board unpacks a page at once
_LOADED_AS = {"tiles": "graphic", "plane_tiles": "planes"}


@dataclass
class Stored:
    description: dict[str, Any]
    buffers: list[bytes]
    pieces: PieceWriter = field(default_factory=PieceWriter)

    def add(self, buffer: bytes) -> int:
        """Append a buffer, and return its number for the description."""
        self.buffers.append(buffer)
        return len(self.buffers) - 1

    def packed(self) -> bytes:
        description = self.description
        if description.get("objects"):
            description = description | {"objects": self._add_objects(description["objects"])}
        if "sheets" in description:
            sheets = list(map(self._add_tracks, description["sheets"]))
            description = description | {"sheets": sheets}
        return pack_container(description, self.buffers, bytes(self.pieces.data))

    def _add_tracks(self, sheet: dict[str, Any]) -> dict[str, Any]:
        tracks = [[self.add(rows), *timing] for rows, *timing in tracks_of(sheet)]
        return sheet | {"animations": [], "tracks": tracks} if tracks else sheet

    def _add_objects(self, rows: list[list[Any]]) -> list[int]:
        """The number of objects, and the offset of each page. Properties are pieces too."""
        at = OBJECT_FIELDS.split().index("properties")
        rows = [list(row) for row in rows]
        for row in rows:
            if at < len(row):
                row[at] = self.pieces.add_value(row[at]) if row[at] else None
        starts = range(0, len(rows), _OBJECTS_A_PAGE)
        return [len(rows), *(self.pieces.add_value(rows[n : n + _OBJECTS_A_PAGE]) for n in starts)]

    def needs(self) -> set[str]:
        """What the engine asks `tilebeam.linking.needs` about as it loads this."""
        description = self.description
        kind = description["kind"]
        sheets = description.get("sheets", [])
        graphics = [
            description,
            *description.get("graphics", ()),
            description.get("shared_parts", {}),
        ]
        paged = [entry["paged"] for entry in (*sheets, *graphics) if "paged" in entry]
        is_cut = any("parts" in entry for entry in paged)
        features = {
            "paging": paged or "chunks" in description,
            "paged cells": "chunks" in description,
            "paged frames": paged,
            "paged parts": is_cut,
            "shared parts": "shared_parts" in description,
            "sprites in parts": is_cut or "shared_parts" in description,
            "paged rings": is_cut or "chunks" in description,
            f"{kind} assets": True,
            f"{_LOADED_AS.get(kind, kind)} assets": True,
            "objects": description.get("objects"),
            "pieces": description.get("objects") or self.pieces.data,
            "worlds": description.get("world"),
            "palette groups": description.get("palette"),
            "tile shapes": any("shapes" in layer for layer in description.get("layers", ())),
            "tile objects": description.get("graphics"),
            "tile animations": any(sheet["animations"] for sheet in sheets),
            "animation tracks": any(map(tracks_of, sheets)),
        }
        return {feature for feature, present in features.items() if present}

"""A folder of built assets."""

import os

from tilebeam.assets.container import FAULTS, SUFFIX, damaged, read_container
from tilebeam.linking import needs, rare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.graphics.palette import Palette

PALETTE_FILE = "palette.tbp"


def file_name(name: str) -> str:
    """A board's files are in one folder, and its letter case matters where a PC's may not."""
    return name.encode().lower().decode().replace("/", "~") + SUFFIX


class Assets:
    """Keeps nothing that it loads, so an asset is freed when the game lets go of it."""

    packed_cache: "Any" = None
    _has_made_a_level = False

    def __init__(self, folder: str) -> None:
        self.folder = str(folder)
        self.palette: Palette | None = None
        self.screen_size = 0, 0
        self._group = None

    def attach(self, palette: "Palette", width: int = 0, height: int = 0) -> None:
        """Set the colours that all the game's assets share. The size is the screen's."""
        self.palette = palette
        self.screen_size = width, height
        path = self.folder + "/" + PALETTE_FILE
        try:
            description, buffers = read_container(path)
        except OSError:
            raise damaged(path, "it is missing")
        for buffer in buffers:
            self._set_colors(buffer)
        if needs("a packed cache") and "packed_cache_bytes" in description:
            from tilebeam.paging.packed import PackedCache

            # Made first, while the heap has room in one piece.
            self.packed_cache = PackedCache(description["packed_cache_bytes"])

    @rare
    def load(self, name: str) -> "Any":
        if needs("a packed cache") and self._has_made_a_level and self.packed_cache:
            # A first level meets a tidy heap. A later one meets holes, and perhaps the last
            # level too, which a stale word on the C stack can keep for a while.
            self.packed_cache.give_way()
        path = self.folder + "/" + file_name(name)
        try:
            description, buffers = read_container(path)
        except OSError:
            files = sorted(os.listdir(self.folder))
            names = [
                file[: -len(SUFFIX)].replace("~", "/") for file in files if file.endswith(SUFFIX)
            ]
            raise ValueError(
                "there is no asset named %r. Name a file in assets/, without its suffix. Built: %s"
                % (name, ", ".join(names) or "none")
            ) from None
        try:
            if needs("a packed cache") and "first_key" in description:
                description["pieces"].cache = self.packed_cache
                description["pieces"].first_key = description["first_key"]
            asset = self._make(description, buffers)
            group = description.get("palette")
            if needs("palette groups") and group and group[0] != self._group:
                self._set_colors(buffers[group[1]])
                self._group = group[0]
        except FAULTS as error:
            raise damaged(path, error)
        return asset

    def _make(self, description: "dict[str, Any]", buffers: "list[bytearray]") -> "Any":
        """Each loader is imported on first use."""
        kind = description["kind"]
        if needs("level assets") and kind == "level":
            from tilebeam.assets.level_loader import make_level

            if needs("a packed cache"):
                self._has_made_a_level = True
            return make_level(description, buffers, self)
        if needs("graphic assets") and kind in ("graphic", "tiles"):
            from tilebeam.assets.graphic import make_graphic

            return make_graphic(description, buffers, description.get("pieces"))
        if needs("font assets") and kind == "font":
            from tilebeam.assets.font import make_font

            return make_font(description, buffers)
        if needs("planes assets") and kind in ("planes", "plane_tiles"):
            from tilebeam.planes.loader import make_planes

            return make_planes(description, buffers)
        if needs("cells assets") and kind == "cells":
            from tilebeam.assets.cells import make_cells

            return make_cells(description, buffers)
        if needs("colors assets") and kind == "colors":
            from tilebeam.assets.colors import make_colors

            return make_colors(buffers)
        raise ValueError("this engine has no assets of kind %r" % kind)

    def _set_colors(self, entries: bytearray) -> None:
        """Each entry is an index, then red, green and blue."""
        if self.palette is not None:
            for at in range(0, len(entries) - 3, 4):
                self.palette[entries[at]] = int.from_bytes(entries[at + 1 : at + 4], "big")

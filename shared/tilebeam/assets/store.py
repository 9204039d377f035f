"""A folder of built assets."""

import os

from tilebeam import heap
from tilebeam.assets.container import SUFFIX, damaged, read_container

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.graphics.palette import Palette

# The module whose `make(description, buffers, assets)` builds each kind, imported on first use.
LOADERS = {
    "cells": "tilebeam.assets.cells",
    "colors": "tilebeam.assets.colors",
    "font": "tilebeam.assets.font",
    "graphic": "tilebeam.assets.graphic",
    "level": "tilebeam.assets.level_loader",
    "plane_tiles": "tilebeam.planes.loader",
    "planes": "tilebeam.planes.loader",
    "tiles": "tilebeam.assets.graphic",
}
PALETTE_FILE = "palette.tbp"


def file_name(name: str) -> str:
    """A board's files are in one folder, and its letter case matters where a PC's may not."""
    return name.encode().lower().decode().replace("/", "~") + SUFFIX


class Assets:
    """Keeps nothing that it loads, so an asset is freed when the game lets go of it."""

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
            _, buffers = read_container(path)
        except OSError:
            raise damaged(path, "it is missing")
        for buffer in buffers:
            self._set_colors(buffer)

    def load(self, name: str) -> "Any":
        path = self.folder + "/" + file_name(name)
        try:
            description, buffers = read_container(path)
        except OSError:
            files = sorted(os.listdir(self.folder))
            names = [
                file[: -len(SUFFIX)].replace("~", "/") for file in files if file.endswith(SUFFIX)
            ]
            raise ValueError(
                "there is no asset named %r. Name a file in assets/, without its suffix: %s"
                % (name, ", ".join(names) or "there are none yet")
            ) from None
        try:
            if description["kind"] not in LOADERS:
                raise ValueError("this engine has no assets of kind %r" % description["kind"])
            loader = __import__(LOADERS[description["kind"]], None, None, ["make"])
            asset = loader.make(description, buffers, self)
            if description["kind"] == "level":  # its code is large, and not needed during play
                heap.unload(loader.__name__)
            group = description.get("palette")
            if group and group[0] != self._group:
                self._set_colors(buffers[group[1]])
                self._group = group[0]
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
            raise damaged(path, error)
        return asset

    def _set_colors(self, entries: bytearray) -> None:
        """Each entry is an index, then red, green and blue."""
        if self.palette is not None:
            for at in range(0, len(entries) - 3, 4):
                self.palette[entries[at]] = int.from_bytes(entries[at + 1 : at + 4], "big")

"""A checked board file."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilebeam.io.keys import KEY_NAMES

_MB = 1024 * 1024
# The official images keep the flash below this for themselves.
_FILESYSTEM_START = 2 * _MB


@dataclass(frozen=True)
class Board:
    name: str
    data: dict[str, Any] = field(repr=False)  # every default filled in
    path: Path | None = None

    @property
    def file(self) -> bytes:
        """The file by which a board remembers what it is."""
        return json.dumps(self.data, sort_keys=True, separators=(",", ":")).encode()

    @property
    def title(self) -> str:
        return str(self.data["title"])

    @property
    def notes(self) -> str:
        return str(self.data["notes"])

    @property
    def width(self) -> int:
        """As the game sees it, after rotation."""
        display = self.data["display"]
        return int(display["height" if display["rotation"] % 2 else "width"])

    @property
    def height(self) -> int:
        display = self.data["display"]
        return int(display["width" if display["rotation"] % 2 else "height"])

    @property
    def chip(self) -> str:
        return str(self.data["chip"])

    @property
    def firmware(self) -> str:
        """The name of the official MicroPython image."""
        return str(self.data["firmware"])

    @property
    def arch(self) -> str:
        """As mpy-cross spells it."""
        return "xtensawin" if self.chip in ("esp32", "esp32s3") else "rv32imc"

    @property
    def flash_bytes(self) -> int:
        return int(self.data["flash_mb"]) * _MB

    @property
    def filesystem_bytes(self) -> int:
        return self.flash_bytes - _FILESYSTEM_START

    @property
    def heap_bytes(self) -> int:
        return int(self.data["heap_kb"]) * 1000

    @property
    def sends_by_dma(self) -> bool:
        return self.firmware == "ESP32_GENERIC" and bool(self.data["display"].get("dma"))

    @property
    def keys(self) -> int:
        """The bits of the keys that this board can press."""
        data = self.data
        zones = data["touch"]["zones"] if data["touch"] else []
        names = {source["key"] for source in data["buttons"] + data["ladders"] + zones}
        if data["trackball"]:
            names |= {"left", "right", "up", "down"}
        if data["keyboard"]:
            names |= {name for name, labels in data["keyboard"]["keys"].items() if labels}
        return sum(1 << KEY_NAMES.index(name) for name in names)

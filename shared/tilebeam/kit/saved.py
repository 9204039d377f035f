"""Data that outlasts a power cut and the next deploy.

There are two copies, and a save overwrites the older, so a cut spoils at most that one. FAT has no
journal, which shapes the rest: each copy has a folder of its own, since closing a file rewrites its
folder's sector, and a fixed size, so that only the first save touches the allocation table.
"""

import json
import os
import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.console import Console

MAX_BYTES = 4000

_MAGIC = b"TBSV"
_VERSION = 1
# Magic, CRC-32 of all that follows up to the text's end, version, generation, length of the text.
_HEADER = "<4sIBBH"
_HEADER_BYTES = 12
_CHECKED_FROM = 8
_FILE_BYTES = 4096
_COPIES = ("/a", "/b")
_FILE = "/saved.bin"


def _check(name: str, value: "Any") -> None:
    """MicroPython's json writes anything, even what it cannot read back."""
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for item in value:
            _check(name, item)
    elif not (
        value is None
        or isinstance(value, (int, str))
        or (isinstance(value, float) and value - value == 0)
    ):
        raise ValueError(
            "%s: cannot save %r. Use numbers, text, True, False, None, lists, "
            "and dicts whose keys are text" % (name, value)
        )


def _size(path: str) -> int:
    """-1 if there is nothing at `path`."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def _make_folder(path: str) -> None:
    if path and _size(path) < 0:
        _make_folder(path[: max(path.rfind("/"), path.rfind("\\"), 0)])
        os.mkdir(path)


def _read(path: str) -> "tuple[int, bytes] | None":
    """A copy's generation and text, or None if it is missing or spoiled."""
    if _size(path) != _FILE_BYTES:
        return None
    with open(path, "rb") as file:
        header = file.read(_HEADER_BYTES)
        magic, crc, version, generation, length = struct.unpack(_HEADER, header)
        text = file.read(min(length, _FILE_BYTES))
    if magic != _MAGIC or crc != crc32(text, crc32(header[_CHECKED_FROM:])):
        return None
    if version != _VERSION:
        raise ValueError(
            "%s has format %d and this Tilebeam reads format %d. "
            "Update Tilebeam, or delete the file to start afresh" % (path, version, _VERSION)
        )
    return generation, text


class Saved:
    """Named values that a game keeps. A console with no `save_dir` keeps them until it stops."""

    def __init__(self, console: "Console") -> None:
        self._folder = None if console.save_dir is None else str(console.save_dir)
        self._text = b"{}"
        self._generation = 0
        self._newest = -1
        if self._folder is None:
            return
        for index, name in enumerate(_COPIES):
            copy = _read(self._folder + name + _FILE)
            if copy and (self._newest < 0 or copy[0] == (self._generation + 1) & 0xFF):
                self._generation, self._text = copy
                self._newest = index

    def get(self, name: str, default: "Any" = None) -> "Any":
        """A copy of the value saved as `name`, or `default`."""
        return json.loads(self._text).get(name, default)

    def save(self, **values: "Any") -> None:
        """Store all of `values` or, if the power fails, none. Other names keep their values."""
        for name, value in values.items():
            _check(name, value)
        merged = json.loads(self._text)
        merged.update(values)
        text = json.dumps(merged).encode()
        if len(text) > MAX_BYTES:
            raise ValueError(
                "the saved data would take %d bytes and the limit is %d. Save less"
                % (len(text), MAX_BYTES)
            )
        # Flash wears out, so what is there already is not written again.
        if self._folder is not None and json.loads(text) != json.loads(self._text):
            self._write(self._folder, text)
        self._text = text

    def _write(self, folder: str, text: bytes) -> None:
        older = 1 if self._newest == 0 else 0
        for index, name in enumerate(_COPIES):
            if index != self._newest and _size(folder + name + _FILE) != _FILE_BYTES:
                _make_folder(folder + name)
                with open(folder + name + _FILE, "wb") as file:
                    for _ in range(_FILE_BYTES // 256):
                        file.write(bytes(256))
        generation = (self._generation + 1) & 0xFF
        checked = struct.pack("<BBH", _VERSION, generation, len(text)) + text
        with open(folder + _COPIES[older] + _FILE, "r+b") as file:
            file.write(_MAGIC + struct.pack("<I", crc32(checked)) + checked)
        self._generation, self._newest = generation, older

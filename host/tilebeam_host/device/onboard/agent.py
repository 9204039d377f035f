"""What the host calls on a board to work on its files. Nothing here holds a whole file in RAM."""

import binascii
import hashlib
import io
import os

import deflate

_FOLDER = 0x4000
_FILE = 0x8000
_buffer = bytearray(1024)
_view = memoryview(_buffer)


def _mode(path: str) -> int:
    try:
        return os.stat(path)[0]
    except OSError:
        return 0


def survey(path: str, deep: bool = True) -> None:
    """Print `SIZE DIGEST PATH` for the file at `path`, or for each file under it."""
    mode = _mode(path)
    if mode & _FOLDER:
        for name in os.listdir(path) if deep else ():
            survey(path + "/" + name)
    elif mode:
        size = 0
        digest = hashlib.sha256()
        with open(path, "rb") as file:
            while count := file.readinto(_buffer):
                digest.update(_view[:count])
                size += count
        print(size, binascii.hexlify(digest.digest()[:8]).decode(), path)


def show(path: str) -> None:
    """Print a file as lines of base 64; nothing if there is none."""
    if _mode(path) & _FILE:
        with open(path, "rb") as file:
            while count := file.readinto(_buffer):
                print("data", binascii.b2a_base64(bytes(_view[:count])).decode(), end="")


def unpack(text: bytes) -> bytes:
    data: bytes = deflate.DeflateIO(io.BytesIO(binascii.a2b_base64(text)), deflate.ZLIB).read()
    return data


def create(path: str) -> "io.BufferedWriter":
    _make_parents(path)
    return open(path, "wb")


def move(source: str, target: str) -> None:
    _make_parents(target)
    os.rename(source, target)


def prune(path: str) -> None:
    """Remove the folders at and under `path` that hold no file: import takes them for packages."""
    if _mode(path) & _FOLDER:
        for name in os.listdir(path):
            prune(path + "/" + name)
        if not os.listdir(path):
            os.rmdir(path)


def _make_parents(path: str) -> None:
    parent = path.rpartition("/")[0]
    if parent and not _mode(parent):
        _make_parents(parent)
        os.mkdir(parent)

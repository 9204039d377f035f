"""Checks one line of the corpus."""

import json
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def seeded(seed: int, n: int, mask: int = 255) -> bytearray:
    """`n` bytes of the corpus's generator: state * 1103515245 + 12345, in 31 bits."""
    out = bytearray(n)
    # In three parts, so that no product becomes a big integer on a board.
    low, middle, high = seed & 2047, seed >> 11 & 2047, seed >> 22 & 511
    for at in range(n):
        first = low * 1645 + 12345
        second = low * 201 + middle * 1645 + (first >> 11)
        high = (low * 263 + middle * 201 + high * 1645 + (second >> 11)) & 511
        low = first & 2047
        middle = second & 2047
        out[at] = (middle >> 5 | high << 6) & 255 & mask
    return out


def crc(buffer: "bytes | bytearray") -> str:
    return "%08x" % crc32(buffer)


def _family(record: "dict[str, Any]") -> str:
    if "fn" in record:
        return "ti"
    return "scenes" if record["op"] == "scene" else "m32"


def check_line(line: str) -> "str | None":
    """None if the record passes, else what went wrong. An unknown record is a failure."""
    try:
        record = json.loads(line)
    except ValueError:
        return "not JSON"
    if not isinstance(record, dict) or not ("fn" in record or "op" in record):
        return "unknown record: it has neither `fn` nor `op`"
    try:
        name = "tilebeam.conform." + _family(record)
        __import__(name)
        problem: str | None = sys.modules[name].check(record)
    except Exception as error:
        return "%s: %s" % (type(error).__name__, error)
    return problem

"""Runs corpus records on a board, one at a time so that each fits in its RAM."""

from collections.abc import Iterable, Iterator

from tilebeam_host.device.link import Link, pieces
from tilebeam_host.device.session import open_engine
from tilebeam_host.errors import GameError

_START = """
import gc
import tilebeam_esp32
from tilebeam.conform.runner import check_line

def begin(size):
    global line, filled
    line = None
    gc.collect()
    line, filled = bytearray(size), 0

def add(piece):
    global filled
    line[filled : filled + len(piece)] = piece
    filled += len(piece)

def check():
    gc.collect()
    return check_line(line)  # json takes any buffer, so the text is never in RAM twice
"""


def conform_on_board(port: str | None, lines: Iterable[str]) -> Iterator[str | None]:
    """For each line, what differed (None for a pass) with the board's own kernels."""
    with open_engine(port) as (link, _):
        _prepare(link)
        for line in lines:
            problem = _check(link, line)
            # Modules that earlier records loaded hold RAM, which a reset gives back.
            if problem and "MemoryError" in problem:
                link.restart()
                _prepare(link)
                problem = _check(link, line)
            yield problem


def _prepare(link: Link) -> None:
    link.load_agent()
    link.run(_START)


def _check(link: Link, line: str) -> str | None:
    data = line.encode()
    try:
        link.run(f"begin({len(data)})")
        for _, piece in pieces(data):
            link.run(f"add({piece})")
        problem: str | None = link.value("check()")
    except GameError as error:
        return str(error).splitlines()[-1]
    return problem

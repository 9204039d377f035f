"""What the device tools say to the user and ask of them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from tilebeam_host.errors import UserError


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def agree(loss: str, yes: bool) -> None:
    """Return only if the user accepts `loss`, by `--yes` or by answering. Silence is a no."""
    if yes:
        print(loss)
    elif not has_terminal():
        raise UserError(
            f"{loss}\nNothing was changed. To agree, run this in a terminal, "
            "or give --yes to flash, deploy or testcard."
        )
    elif not typer.confirm(f"{loss}\nGo on?", default=False):
        raise UserError("Nothing was changed.")


def choose(question: str, answers: Sequence[str]) -> int:
    """Ask for one of `answers`, and return its index."""
    numbers = [str(number + 1) for number in range(len(answers))]
    for number, answer in zip(numbers, answers, strict=True):
        print(f"  {number}  {answer}")
    while (typed := typer.prompt(question).strip()) not in numbers:
        print(f"Type a number from 1 to {len(answers)}.")
    return numbers.index(typed)


@contextmanager
def progress(label: str, total_bytes: int | None) -> Iterator[Callable[[int], None]]:
    """Show a bar. The function given advances it by so many bytes."""
    columns = TextColumn(label, markup=False), BarColumn(), DownloadColumn()
    with Progress(*columns, console=Console(), disable=total_bytes == 0) as bar:
        task = bar.add_task(label, total=total_bytes)
        yield lambda count: bar.advance(task, count)

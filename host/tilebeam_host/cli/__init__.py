"""The `tilebeam` command. Each file here holds one command, which imports what it needs itself."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tilebeam_host.cli.bench import bench
from tilebeam_host.cli.boards import boards
from tilebeam_host.cli.build import build
from tilebeam_host.cli.conform import conform
from tilebeam_host.cli.deploy import deploy
from tilebeam_host.cli.flash import flash
from tilebeam_host.cli.new import new
from tilebeam_host.cli.render import render
from tilebeam_host.cli.run import run
from tilebeam_host.cli.testcard import testcard
from tilebeam_host.errors import GameError, UserError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    # Boxes and markup would wrap a path over lines, and swallow the brackets in one.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# In the order that `--help` lists them.
app.command()(new)
app.command()(run)
app.command()(render)
app.command()(build)
app.command()(boards)
app.command()(flash)
app.command()(deploy)
app.command()(testcard)
app.command()(conform)
app.command()(bench)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tilebeam {version('tilebeam')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Print the version and exit."),
    ] = False,
) -> None:
    """A tile and sprite engine for ESP32 boards on stock MicroPython, with a desktop mirror."""


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    try:
        app(arguments, prog_name="tilebeam")
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    except GameError as error:
        print(str(error).rstrip(), file=sys.stderr)
        sys.exit(1)

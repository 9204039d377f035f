"""Runs a game under CPython or unix MicroPython, on a simulated display or the virtual board."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tilebeam_host.runtime.launch import run_on_board, run_on_display, run_script

__all__ = ["run_on_board", "run_on_display", "run_script"]


def __getattr__(name: str) -> Any:
    """Whoever only compiles need not load the virtual board."""
    if name not in __all__:
        raise AttributeError(name)
    from tilebeam_host.runtime import launch

    return getattr(launch, name)

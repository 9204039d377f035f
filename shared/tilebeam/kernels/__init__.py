"""Chooses the inner loops.

A kernel set is a package with one module for each group of loops. The modules beside this file are
the plain definitions; `tilebeam_esp32.kernels` and `tilebeam_host.kernels` have the same names.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PLAIN = "tilebeam.kernels"

_package = PLAIN
_loaded: "dict[str, Any]" = {}


def use(package: str) -> str:
    """Give objects made from now on this package's kernels. Returns the package used before."""
    global _package
    before, _package = _package, package
    _loaded.clear()
    return before


def load(group: str) -> "Any":
    """One group of kernels. The first call for a group imports it, which allocates."""
    if group not in _loaded:
        name = _package + "." + group
        __import__(name)
        _loaded[group] = sys.modules[name]
    return _loaded[group]

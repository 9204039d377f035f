"""Bytecode lives in RAM, so what has done its work is let go."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def unload(names: "Iterable[str]") -> None:
    for name in names:
        module = sys.modules.pop(name, None)
        package, _, last = name.rpartition(".")
        if module and getattr(sys.modules.get(package), last, None) is module:
            delattr(sys.modules[package], last)
    gc.collect()

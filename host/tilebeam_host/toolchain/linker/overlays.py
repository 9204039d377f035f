"""The one file that holds a game's rare functions, and the code that reads one from it.

An import looks up four paths, and littlefs takes up to 30 ms for each and a block for each file.
So the modules lie end to end, after a word for each that says where it starts.
"""

import struct
from collections.abc import Sequence
from itertools import accumulate

OVERLAYS_FILE = "tilebeam_linked.bin"
RARE_MODULE = "tilebeam_rare"  # what each of them is called while it is read

# MicroPython imports only from a file system, so a class serves as one for a moment.
# An import leaves pointers to all of a module's code on the C stack. The depth puts those beyond
# where the collector looks in play, or they would keep the module in RAM by chance.
_READER = f"""
class {{folder}}:
    def mount(*args):
        pass
    umount = mount
    def stat(path):
        if path != "/{RARE_MODULE}.mpy":
            raise OSError
        return (0,) * 10
    def open(path, mode):
        return {{folder}}.file
def {{reader}}(number, depth=8):
    if depth:
        return {{reader}}(number, depth - 1)
    import sys, vfs
    with open(__file__[:-3] + "bin", "rb") as file:
        file.seek(4 * number)
        file.seek(int.from_bytes(file.read(4), "little"))
        {{folder}}.file = file
        sys.path.insert(0, "/{RARE_MODULE}")
        vfs.mount({{folder}}, "/{RARE_MODULE}")
        try:
            return __import__("{RARE_MODULE}").__call__
        finally:
            sys.path.pop(0)
            vfs.umount({{folder}})
            {{folder}}.file = None
"""


def reader_source(reader: str, folder: str) -> str:
    """Defines those two globals. `reader(number)` gives that overlay's entry."""
    return _READER.format(reader=reader, folder=folder)


def pack_overlays(modules: Sequence[bytes]) -> bytes:
    starts = accumulate(map(len, modules[:-1]), initial=4 * len(modules))
    return struct.pack(f"<{len(modules)}I", *starts) + b"".join(modules)

"""Which MicroPython a board runs, and whether the engine can run on it."""

import re
from dataclasses import dataclass

from tilebeam_host.errors import UserError

OLDEST = (1, 27)
# What our mpy-cross writes. Machine code loads only where the sub-version agrees too.
MPY_VERSION = (6, 3)
# By the number in bits 10 to 13 of `sys.implementation._mpy`. x64 is the unix port.
_ARCHITECTURES = {2: "x64", 10: "xtensawin", 11: "rv32imc"}

QUESTION = """(
    sys.implementation.name,
    tuple(sys.implementation.version[:3]),
    getattr(sys.implementation, "_mpy", 0),
    getattr(sys.implementation, "_machine", ""),
    getattr(sys.implementation, "_build", ""),
)"""


def plain_chip(name: str) -> str:
    """One spelling for "ESP32-S3", "ESP32S3" and "esp32s3"."""
    return name.lower().replace("-", "")


def wrong_chip(device: str, found: str, wanted: str) -> UserError:
    return UserError(
        f"{device}: the chip is an {found}, and the board file is for an {wanted}. Nothing was "
        "written. Choose the right --board (`tilebeam boards` lists them) or the right --port."
    )


@dataclass(frozen=True)
class System:
    """A board's answer to `QUESTION`."""

    name: str
    version: tuple[int, ...]
    mpy: int
    machine: str
    build: str

    @property
    def description(self) -> str:
        name = "MicroPython" if self.name == "micropython" else self.name
        return f"{name} {'.'.join(map(str, self.version))} on {self.machine or 'an unnamed board'}"

    @property
    def arch(self) -> str:
        """mpy-cross's name for the processor; empty if the engine has no code for it."""
        return _ARCHITECTURES.get(self.mpy >> 10 & 15, "")

    @property
    def chip(self) -> str | None:
        """The ESP chip, where the firmware names one."""
        match = re.search(r" with (ESP[\w-]+)$", self.machine)
        return plain_chip(match[1]) if match else None

    @property
    def shortcoming(self) -> str | None:
        """Why the engine cannot run here."""
        if self.name != "micropython":
            return "Tilebeam needs MicroPython"
        if self.version < OLDEST:
            return f"that is too old: Tilebeam needs {OLDEST[0]}.{OLDEST[1]} or newer"
        if not self.arch:
            return "it cannot run the machine code of an ESP32"
        loads = self.mpy & 0xFF, self.mpy >> 8 & 3
        if loads != MPY_VERSION:
            return "it loads .mpy files of version {}.{}, and this Tilebeam writes {}.{}".format(
                *loads, *MPY_VERSION
            )
        return None

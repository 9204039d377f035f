"""What holds a board's heap, and by how much it falls short."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tilebeam.boards.wifi import WIFI_DRIVER_BYTES, WIFI_TRAFFIC_BYTES
from tilebeam_host.assets.building.budget import kilobytes

_LISTED_BYTES = 600
_SMALL_BUFFER_BYTES = 2048
_ADVICE = (
    "Make large buffers first, let go of one level before loading the next, "
    "or use smaller maps and pictures. With keep_free_kb in assets.toml, more of those stay in "
    "flash."
)


@dataclass(frozen=True)
class RamReport:
    board_name: str
    holders: Mapping[str, Mapping[str, int]]  # bytes, by kind and then by name
    free_sizes: list[int]
    executable_bytes: int  # free
    unplaced: list[int]  # the sizes of what found no room

    @property
    def spare_bytes(self) -> int:
        """Negative if the game does not fit."""
        return sum(self.free_sizes) - sum(self.unplaced)

    def shortfall(self, traceback: str = "") -> str:
        """`traceback` is that of a MemoryError, which names the size that was refused."""
        if "executable RAM" in traceback:
            return "its machine code finds no executable RAM"
        if "WiFi Out of Memory" in traceback:
            wifi = kilobytes(WIFI_DRIVER_BYTES + WIFI_TRAFFIC_BYTES)
            return f"Wi-Fi needs {wifi} that the heap has not grown into"
        asked = re.search(r"^MemoryError.*?(\d+) bytes", traceback, re.MULTILINE)
        wanted = self.unplaced or [int(asked[1]) if asked else 0]
        largest = max(self.free_sizes, default=0)
        short_bytes = sum(wanted) - largest  # the other pieces were all too small
        if sum(self.free_sizes) >= sum(wanted) and max(wanted) > max(largest, _SMALL_BUFFER_BYTES):
            return (
                f"it needs {kilobytes(max(wanted))} in one piece, and the largest that is free "
                f"falls {kilobytes(max(wanted) - largest)} short"
            )
        if short_bytes <= 0 and largest < 2 * _SMALL_BUFFER_BYTES:
            return "it needs a few KB more RAM, since what is free lies in small pieces"
        if short_bytes <= 0 and traceback:
            return (
                "it runs out at a peak, such as within a load. "
                "What the failed call had taken is counted as free again"
            )
        least = "at least " if traceback else ""
        return f"it needs {least}{kilobytes(max(short_bytes, 100))} more RAM"

    def rows(self) -> list[tuple[str, str]]:
        """Each kind of holder, followed by its larger parts."""
        rows = []
        for kind, parts in self.holders.items():
            rows.append((kind, kilobytes(sum(parts.values()))))
            largest = sorted(parts.items(), key=lambda part: -part[1])
            listed = [(name, size) for name, size in largest if name and size >= _LISTED_BYTES]
            rest_bytes = sum(parts.values()) - sum(size for _, size in listed)
            listed += [("smaller ones", rest_bytes)] if listed and rest_bytes else []
            rows += [(f"  {name}", kilobytes(size)) for name, size in listed]
        largest_bytes = max(self.free_sizes, default=0)
        rows += [("free", kilobytes(sum(self.free_sizes)))]
        rows += [("  its largest piece", kilobytes(largest_bytes))]
        return [*rows, ("executable RAM free", kilobytes(self.executable_bytes))]

    def table(self) -> str:
        rows = self.rows()
        width = max(len(name) for name, _ in rows)
        return "\n".join(f"  {name:{width}}  {size:>10}" for name, size in rows)

    def explanation(self, traceback: str) -> str:
        return (
            f"The game ran out of memory on a {self.board_name}: {self.shortfall(traceback)}. "
            f"The heap holds:\n{self.table()}\n{_ADVICE}"
        )

"""Places what a running game holds in a model of a board's RAM, and gives it only what is left."""

import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tilebeam_host.boards import Board
from tilebeam_host.boards.ram import BLOCK_BYTES, capacity_bytes, ram_facts
from tilebeam_host.runtime.guest import heap as guest
from tilebeam_host.runtime.ram.ballast import SMALL_BYTES, ballast_runs
from tilebeam_host.runtime.ram.census import Census, Pool
from tilebeam_host.runtime.ram.pieces import Pieces
from tilebeam_host.runtime.ram.report import RamReport
from tilebeam_host.toolchain.footprint import name_table_sizes, new_names
from tilebeam_host.toolchain.linker import RESIDENT
from tilebeam_host.toolchain.linker.naming import firmware_names
from tilebeam_host.toolchain.mpy import Mpy
from tilebeam_host.virtual import link

# Until the next count, a new object takes twice a board's room. Loading makes many at once.
_SLACK_PIECES = [224] * 96  # too small for a buffer
_LOADING_SLACK_BYTES = 48 * 1024
_LOADING_PIECE_BYTES = 8 * 1024
# The link's buffers, the stand-ins, and room to cut pieces from.
_OWN_BYTES = 1024 * 1024
_HOLE_BLOCKS = 8
_WIRING = "tilebeam_wiring"
_IN_A_HOLE = -1
_STARTING = (guest.OWN, guest.ENGINE, guest.DRIVERS)
_UNLIMITED_BYTES = 16 * 1024 * 1024


@dataclass
class _Held:
    holder: str
    pc_blocks: int
    blocks: int
    address: int | None = None  # None if there was no room


class BoardRam:
    """`modules` are compiled for the board. `shares`, `code_bytes` and `rare` are the linker's.

    Without `limits`, the game gets all that it asks for, so that its whole need shows.
    """

    def __init__(
        self,
        board: Board,
        modules: Mapping[str, Path],
        shares: Mapping[str, int],
        code_bytes: int | None,
        limits: bool = True,
        rare: Iterable[bytes] = (),
    ) -> None:
        self.board = board
        self._facts = ram_facts(board)
        self._files = modules
        self._rare = list(map(Mpy, rare))  # they come and go between counts, but their names stay
        self._shares = shares
        self._limits = limits
        self.pieces = Pieces(self._facts)
        if code_bytes is not None:
            self.pieces.grow_at_once(code_bytes)
        self._held: dict[int, _Held] = {}  # by its first block in the child
        self._own: dict[int, int] = {}  # the blocks of what only the virtual board has
        self._fixed: list[_Held] = []
        self._tables = 0
        # Half of the holes are taken to be of use to small objects.
        self._hole_room = self._facts.hole_bytes // BLOCK_BYTES // 2
        self._loaded: dict[str, Mpy] = {}
        self._lacks_executable_ram = False
        self._census: Census | None = None
        self.fullest: RamReport | None = None
        self._at_failure: RamReport | None = None
        self._hold_for_good("firmware", self._facts.unseen_bytes)
        self.pieces.allocate(self._facts.hole_bytes // BLOCK_BYTES)

    def attach(self, handlers: dict[int, Any], scratch: Path) -> dict[str, Any]:
        """Returns what the child's job needs."""
        self._dump_path = scratch / "heap.bin"
        handlers |= {
            link.POOL: self._set_pool,
            link.MODULE: self._load_module,
            link.CENSUS: self._count,
            link.SYSTEM_RAM: lambda size_bytes, *_: self.pieces.take_for_system(size_bytes),
        }
        heap_bytes = (
            _OWN_BYTES + 2 * self.board.heap_bytes + (0 if self._limits else _UNLIMITED_BYTES)
        )
        return {
            "heap_bytes": heap_bytes,
            "heap_dump": str(self._dump_path),
            "firmware_names": sorted(firmware_names()),
        }

    @property
    def at_failure(self) -> RamReport:
        """When the game ran out of memory, or else at the last count."""
        return self._at_failure or self._report()

    @property
    def name_count(self) -> int:
        """Each module's path is a name too."""
        names = new_names([*self._loaded.values(), *self._rare])
        return len(names) + len(self._loaded) + self._facts.unseen_names

    def explain(self, traceback: str) -> str:
        return self.at_failure.explanation(traceback)

    def _set_pool(self, _a: int, _b: int, _c: int, data: Any, _: Any) -> None:
        self._pool = Pool(*json.loads(bytes(data)))

    def _load_module(self, _a: int, _b: int, _c: int, data: Any, _: Any) -> None:
        name = bytes(data).decode()
        self._load(name)
        if name == RESIDENT:  # it too has gone by the next count
            self._load(_WIRING)

    def _load(self, name: str) -> None:
        if name in self._files and name not in self._loaded:
            self._loaded[name] = Mpy(self._files[name].read_bytes())
            for size_bytes in self._loaded[name].machine_code_sizes:
                self._lacks_executable_ram |= not self.pieces.take_for_code(size_bytes)
            for size_bytes in name_table_sizes(self.name_count)[self._tables :]:
                self._tables += 1
                self._hold_for_good("names", size_bytes)

    def _hold_for_good(self, holder: str, size_bytes: int) -> None:
        blocks = -(-size_bytes // BLOCK_BYTES)
        self._fixed.append(_Held(holder, 0, blocks, self.pieces.allocate(blocks)))

    def _count(self, is_loading: int, has_failed: int, _c: int, holder: Any, reply: Any) -> int:
        self._census = Census(self._pool, np.fromfile(self._dump_path, np.uint8))
        self._follow(self._census, bytes(holder).decode())
        free_sizes = self.pieces.free_sizes()
        unplaced_bytes = sum(self._unplaced())
        spare_bytes = sum(free_sizes) - unplaced_bytes
        if has_failed:
            self._at_failure = self._at_failure or self._report()
        elif bytes(holder).decode() in _STARTING and self.fullest and not unplaced_bytes:
            self.fullest = self._report()  # start-up code is about to go
        elif not self.fullest or _rank(self.fullest) < (unplaced_bytes, -spare_bytes):
            self.fullest = self._report()
        pieces = [size for size in free_sizes if size >= SMALL_BYTES]
        small_bytes = sum(free_sizes) - sum(pieces)
        small_bytes += _LOADING_SLACK_BYTES if is_loading else self._hole_room * BLOCK_BYTES
        pieces = _SLACK_PIECES + pieces
        pieces += [_LOADING_PIECE_BYTES] if is_loading else []
        runs = ballast_runs(self._census.free_runs, pieces, small_bytes) if self._limits else []
        in_areas = BLOCK_BYTES * sum(held.blocks for held in self._all() if held.address)
        mem_free = self.pieces.heap_bytes - in_areas + self.pieces.next_area_bytes
        used_bytes = capacity_bytes(self.board) - spare_bytes
        words = array("i", [used_bytes, in_areas, mem_free, len(runs) // 2, *runs])
        reply[: 4 * len(words)] = words.tobytes()
        if self._lacks_executable_ram:
            self._lacks_executable_ram = False
            return guest.NO_EXECUTABLE_RAM
        return unplaced_bytes if self._limits else 0

    def _follow(self, census: Census, holder: str) -> None:
        """Free what has gone, and place what is new. The order in which it came is not known."""
        columns = census.starts, census.pc_blocks, census.board_blocks
        now = {start: sizes for start, *sizes in np.stack(columns, axis=1).tolist()}
        self._own = {start: blocks for start, blocks in self._own.items() if start in now}
        for start, held in list(self._held.items()):
            if start not in now or now[start][0] != held.pc_blocks:
                if self._held.pop(start).address == _IN_A_HOLE:
                    self._hole_room += held.blocks
                elif held.address:
                    self.pieces.release(held.address, held.blocks)
        for start, (pc_blocks, blocks) in now.items():
            if start in self._own:
                # The text of names grows in place, so a game's may follow the stand-ins'.
                blocks = 2 * (pc_blocks - self._own[start])
            elif holder == guest.OWN and start not in self._held:
                self._own[start], blocks = pc_blocks, 0
            if blocks > 0 and start not in self._held:
                self._held[start] = _Held(holder, pc_blocks, blocks)
        waiting = [held for held in self._all() if held.address is None]
        large_blocks = SMALL_BYTES // BLOCK_BYTES
        for held in sorted(waiting, key=lambda held: -max(held.blocks, large_blocks)):
            held.address = self.pieces.allocate(held.blocks)
            if held.address is None and held.blocks <= min(_HOLE_BLOCKS, self._hole_room):
                held.address = _IN_A_HOLE
                self._hole_room -= held.blocks

    def _all(self) -> list[_Held]:
        return [*self._fixed, *self._held.values()]

    def _unplaced(self) -> list[int]:
        return [BLOCK_BYTES * held.blocks for held in self._all() if held.address is None]

    def _report(self) -> RamReport:
        made = [start for start, held in self._held.items() if held.holder == guest.GAME]
        canvases = self._census.canvas_starts(made) if self._census else set()
        sizes: Counter[str] = Counter()
        for start, held in [*((-1, held) for held in self._fixed), *self._held.items()]:
            sizes["canvases" if start in canvases else held.holder] += BLOCK_BYTES * held.blocks
        own_modules = {
            f"{name}.py": module.heap_bytes
            for name, module in self._loaded.items()
            if not name.startswith("tilebeam")
        }
        holders: dict[str, dict[str, int]] = defaultdict(dict)
        holders["the engine's code"] = _divided(sizes.pop(guest.ENGINE, 0), self._shares)
        holders["the console and its buffers"][""] = sizes.pop(guest.DRIVERS, 0)
        holders["the game's code"] = _divided(sizes.pop(guest.GAME_CODE, 0), own_modules)
        for holder in [holder for holder in sizes if holder.startswith(guest.ASSET)]:
            holders["assets"][holder.removeprefix(guest.ASSET)] = sizes.pop(holder)
        holders["canvases and graphics"][""] = sizes.pop("canvases", 0)
        holders["the rest"] = {
            "the game's objects and buffers": sizes.pop(guest.GAME, 0),
            "tables of names": sizes.pop("names", 0),
            "MicroPython's own": sizes.total(),
        }
        return RamReport(
            self.board.name,
            dict(holders),
            self.pieces.free_sizes(),
            self.pieces.executable_bytes,
            self._unplaced(),
        )


def _rank(report: RamReport) -> tuple[int, int]:
    return sum(report.unplaced), -report.spare_bytes


def _divided(total_bytes: int, shares: Mapping[str, int]) -> dict[str, int]:
    whole = sum(shares.values())
    parts = {name: total_bytes * share // whole for name, share in shares.items() if whole}
    return parts | {"": total_bytes - sum(parts.values())}

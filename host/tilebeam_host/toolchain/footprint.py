"""What compiled modules take of a board's RAM, as far as their files tell."""

from collections.abc import Iterable
from pathlib import Path

from tilebeam_host.boards import Board
from tilebeam_host.boards.ram import ram_facts
from tilebeam_host.toolchain.compiler import module_name
from tilebeam_host.toolchain.linker import RESIDENT, Linked
from tilebeam_host.toolchain.linker.naming import firmware_names
from tilebeam_host.toolchain.mpy import Mpy

_FIRST_NAME_TABLE = 20
_NAME_ENTRY_BYTES = 7
_MEASURED_WIDTH = 320


def modules_in(*folders: Path) -> dict[str, Path]:
    """The .mpy files, by module name."""
    return {
        module_name(path.relative_to(folder).with_suffix(".py").as_posix()): path
        for folder in folders
        for path in folder.rglob("*.mpy")
    }


def new_names(modules: Iterable[Mpy]) -> set[str]:
    names = {name for module in modules for name in module.names if isinstance(name, str)}
    return names - firmware_names()


def name_table_sizes(count: int) -> list[int]:
    """The bytes of each table that holds so many names. Each has twice the entries of the last."""
    entries = [_FIRST_NAME_TABLE]
    while sum(entries) < count:
        entries.append(2 * entries[-1])
    return [size * _NAME_ENTRY_BYTES + 24 for size in entries]


def code_bytes(linked: Linked, board: Board) -> int:
    """The heap that the engine and the game's code take, and any that their machine code does."""
    engine, game = linked.compiled_engine(board.arch), linked.compiled_game(board.arch)
    every = {name: Mpy(path.read_bytes()) for name, path in modules_in(engine, game).items()}
    resident = [every[name] for name in (RESIDENT, *modules_in(game))]
    names = new_names([*every.values(), *map(Mpy, linked.compiled_rare(board.arch))])
    heap_bytes = sum(module.heap_bytes for module in resident)
    heap_bytes += sum(
        name_table_sizes(len(names) + len(every) + ram_facts(board).unseen_names)
    ) + sum(len(name) + 1 for name in names)
    own_room = sum(
        region.free_bytes for region in ram_facts(board).regions if not region.holds_data
    )
    machine_bytes = sum(sum(module.machine_code_sizes) for module in resident)
    return heap_bytes + max(0, machine_bytes - own_room)


def estimated_bytes(linked: Linked, board: Board) -> int:
    """In use before the game loads or makes anything."""
    facts = ram_facts(board)
    driver_bytes = facts.driver_bytes * max(board.width, _MEASURED_WIDTH // 2) // _MEASURED_WIDTH
    return code_bytes(linked, board) + driver_bytes

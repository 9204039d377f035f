"""The small module that prepares a board's heap, and then loads the bundle."""

from tilebeam.boards.wifi import WIFI_DRIVER_BYTES, WIFI_TRAFFIC_BYTES
from tilebeam.packing import CALL_ROOM_WORDS, CALL_ROOMS, THRESHOLD_BYTES
from tilebeam_host.boards import Board
from tilebeam_host.boards.ram import measured_facts
from tilebeam_host.toolchain.game_code import uses_hardware
from tilebeam_host.toolchain.linker.bundling import RESIDENT
from tilebeam_host.toolchain.linker.features import shares_ram_with_wifi
from tilebeam_host.toolchain.linker.games import Game

STARTER = "tilebeam_start"
# Machine code is placed in pieces, and each region of RAM is left with an end that none fits.
CODE_SLACK_BYTES = 4096
# What Wi-Fi takes beyond the regions that hold no code, which are too small for the heap.
WIFI_ROOM_BYTES = (
    WIFI_DRIVER_BYTES
    + WIFI_TRAFFIC_BYTES
    - sum(region.free_bytes for region in measured_facts().regions if not region.holds_code)
)
# These need no more than that. TLS does.
_WITH_WIFI = {"network", "ntptime", "requests", "socket", "urequests", "usocket"}
_WITH_WIFI |= {"umqtt", "umqtt.robust", "umqtt.simple"}

# Left alone, a classic ESP32's heap doubles. That cuts its largest region in two, and no buffer can
# use both halves. A list makes it grow by the whole region, less what machine code will need there.
# The heap adds 13/512 to a request, and gives back an area that has only one block in use.
_GROW = """
def grow():
    import sys
    if getattr(sys.implementation, "_build", "") != {firmware!r}:
        return None
    import esp32
    free = sorted([region[1:3] for region in esp32.idf_heap_info(esp32.HEAP_EXEC)])
    size = free[-1][0] - max(0, {code_bytes} - sum([region[0] for region in free[:-1]]))
    size = min(size // 4096 * 4096, free[-1][1])
    if size <= {first_area_bytes}:
        return None
    try:
        anchor = [None] * ((size - 64) * 128 // 525)
    except MemoryError:
        return None
    del anchor[16:]
    while len(anchor) > 8:
        anchor.pop()
    return anchor
grow = grow()
"""
# The first thing made lies lowest: see packing.py.
_PREPARE = f"""
import gc
gc.collect()
gc.threshold({THRESHOLD_BYTES})
room = [(0,) * {CALL_ROOM_WORDS} for _ in range({CALL_ROOMS})]
"""
_LOAD = f"""
from {RESIDENT} import Console, make_console, play_game
Console.call_room = room
"""
# The start-up code is read in beyond the room that the console will take, so it leaves no holes.
_LOAD_BEYOND = """
gc.collect()
try:
    room = [bytearray(1000) for _ in range(32)]
except MemoryError:
    room = []
__import__("tilebeam_wiring")
room.clear()
"""


def may_grow_heap(game: Game, board: Board) -> bool:
    """Only if nothing wants an unknown share: a driver, TLS, or the game's machine code."""
    has_i2s = (board.data["speaker"] or {}).get("type") == "i2s"
    modules = game.foreign_modules
    others = modules - _WITH_WIFI if shares_ram_with_wifi(modules, board) else modules
    wanted = has_i2s or game.has_machine_code or game.may_use_tls or uses_hardware(others)
    return board.firmware == measured_facts().firmware and not wanted


def starter_source(code_bytes: int | None, saves: bool) -> str:
    """With `code_bytes`, the heap grows at once, and leaves that much for machine code.

    `saves` tells main.py whether the game needs a folder for them.
    """
    start = f"{_PREPARE}saves = {saves}\n"
    if code_bytes is None:
        return start + _LOAD
    return start + growth_source(code_bytes) + _LOAD + _LOAD_BEYOND


def growth_source(code_bytes: int) -> str:
    """Code that grows the heap under the measured firmware, and does nothing elsewhere."""
    facts = measured_facts()
    return _GROW.format(
        code_bytes=code_bytes, first_area_bytes=facts.first_area_bytes, firmware=facts.firmware
    )

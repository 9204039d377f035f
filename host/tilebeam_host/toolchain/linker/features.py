"""The features of the engine that a game has unless its RAM is better spent otherwise."""

from collections.abc import Collection

from tilebeam_host.boards import Board
from tilebeam_host.boards.ram import measured_facts

# The build asks for these.
LITTLE_RAM = "little RAM"
LONG_QUEUE = "a long queue"
# The engine asks about these.
THRIFTY_SENDING = "thrifty sending"
SHORT_QUEUE = "a short queue"
USUAL_FEATURES = frozenset({THRIFTY_SENDING, SHORT_QUEUE})


def shares_ram_with_wifi(modules: Collection[str], board: Board) -> bool:
    """`modules` are those that the game imports."""
    return "network" in modules and board.firmware == measured_facts().firmware


def forgone_features(modules: Collection[str], board: Board, needs: Collection[str]) -> set[str]:
    forgone = {SHORT_QUEUE} if LONG_QUEUE in needs else set()
    # Wi-Fi, or a cache of tiles, needs the RAM more than what only adds speed does.
    if LITTLE_RAM in needs or shares_ram_with_wifi(modules, board):
        forgone.add(THRIFTY_SENDING)
    return forgone

"""Board files: finding them, reading them, and what the tools need to know from them."""

from pathlib import Path

from tilebeam_host.boards.board import Board
from tilebeam_host.boards.loading import all_boards, board_from_data, load_board

TESTCARD_DIR = Path(__file__).parent / "testcard"

__all__ = ["TESTCARD_DIR", "Board", "all_boards", "board_from_data", "load_board"]

"""Gives a board a MicroPython that suits it, unless it has one, and installs the engine."""

import time
from pathlib import Path

from tilebeam_host.boards import Board
from tilebeam_host.device import dialog, images, ports, rom, session
from tilebeam_host.device.link import Link, NoAnswer
from tilebeam_host.device.system import System
from tilebeam_host.errors import UserError

_COMEBACK_S = 60


def flash_board(
    board: Board, port: str | None, firmware: Path | None, reflash: bool, yes: bool, baud: int
) -> None:
    own_image = images.image_from_file(firmware, board.chip) if firmware else None
    device = ports.find_port(port)
    trail = ports.Trail(device)
    if not reflash and _install_if_suitable(device, board, yes):
        return
    rom.write_image(
        trail,
        board.chip,
        lambda: own_image or images.official_image(board.firmware, board.chip),
        lambda: dialog.agree(
            f"Flashing erases everything on the board at {device}: its firmware, and any "
            "programs, files and saved games.",
            yes,
        ),
        baud,
    )
    with reconnect(trail) as link:
        if link.info.shortcoming:
            raise UserError(
                f"{firmware or device}: the board now has {link.info.description}, and "
                f"{link.info.shortcoming}. Run this again without --firmware."
            )
        _install(link, board, yes)


def _install_if_suitable(device: str, board: Board, yes: bool) -> bool:
    print(f"Looking for MicroPython on {device}.")
    try:
        link = Link(device)
    except NoAnswer:
        return False
    with link:
        session.check_chip(link, board)
        if objection := _objection(link.info, board):
            print(f"It has {link.info.description}, and {objection}.")
            return False
        print("Its MicroPython is suitable, and stays. --reflash would replace it.")
        _install(link, board, yes)
    return True


def _objection(info: System, board: Board) -> str | None:
    # The official variants differ in their RAM, and in the pins that they leave free.
    if not info.shortcoming and info.build in images.SHA256.keys() - {board.firmware}:
        return f"that is the image {info.build}, where the board file asks for {board.firmware}"
    return info.shortcoming


def _install(link: Link, board: Board, yes: bool) -> None:
    session.install(link, session.chosen_board(link, board), [], yes)
    print("The board is ready. Next: `tilebeam testcard`, or `tilebeam deploy GAME`.")


def reconnect(trail: ports.Trail) -> Link:
    """A native USB port may be absent, not yet ours, or still the ROM's if BOOT was held."""
    deadline = time.monotonic() + _COMEBACK_S
    hint = "Waiting for MicroPython. If nothing happens, press reset, or unplug and plug in again."
    while True:
        try:
            return Link(trail.device())
        except UserError as error:
            if time.monotonic() > deadline:
                raise UserError(
                    "The firmware is written, but the board has not come back. Unplug it, plug it "
                    "in again, and run the same command to install the engine."
                ) from error
        if hint:
            print(hint, flush=True)
            hint = ""
        time.sleep(0.5)

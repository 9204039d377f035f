"""A board fresh from its box, for real esptool: a mock boot ROM on loopback, and images for it."""

import hashlib
import os
import select
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from functools import reduce
from operator import xor
from pathlib import Path
from random import Random

from support.pty_board import PtyBoard

CHIP_IDS = {"esp32": 0, "esp32s3": 9, "esp32c3": 5, "esp32c6": 13}
_SLIP_END = b"\xc0"


def program_image(chip, payload, oldest_revision=0):
    """One segment in Espressif's application image format, with its checksum and SHA-256."""
    header = struct.pack("<BBBBI", 0xE9, 1, 2, 0x2F, 0x40080000)
    header += struct.pack("<B3xHBHH4xB", 0xEE, CHIP_IDS[chip], 0, oldest_revision, 0xFFFF, 1)
    body = header + struct.pack("<II", 0x3F400020, len(payload)) + payload
    body += bytes(15 - len(body) % 16) + bytes([reduce(xor, payload, 0xEF)])
    return body + hashlib.sha256(body).digest()


def application(chip):
    return program_image(chip, struct.pack("<I", 0xABCD5432) + Random(1).randbytes(20_000))


def firmware_image(chip, app_partition_bytes=0x1F0000, oldest_revision=0):
    """Laid out as micropython.org's: bootloader, partition table at 0x8000, program at 0x10000."""
    start = 0x1000 if chip == "esp32" else 0
    table = b"".join(
        struct.pack("<2sBBII16sI", b"\xaa\x50", *entry, 0)
        for entry in [(1, 2, 0x9000, 0x6000, b"nvs"), (0, 0, 0x10000, app_partition_bytes, b"app")]
    )
    table += b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(table).digest()
    bootloader = program_image(chip, Random(2).randbytes(4000), oldest_revision)
    image = bootloader.ljust(0x8000 - start, b"\xff")
    return (image + table).ljust(0x10000 - start, b"\xff") + application(chip)


class BoxedBoard:
    """One port, `.port`, that leads to the boot ROM or to MicroPython, as a board's does.

    esptool's first packet stands for the reset into the ROM. `before` is the Flash that runs
    until then (None for a maker's demo, which never answers), and `after` the one that runs once
    esptool is done. `.rom_port` leads straight to the ROM.
    """

    def __init__(self, chip, before=None, after=None):
        self._exit = ExitStack()
        self._before, self._after = before, after
        self.rom_was_used = False
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._rom_address = probe.getsockname()
        program = Path(sys.executable).with_name("esp32-mock-bootloader")
        self._rom = subprocess.Popen(
            [program, "run", "--chip", chip, "--port", str(self._rom_address[1])],
            stdout=subprocess.DEVNULL,
        )
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self.rom_port = f"socket://127.0.0.1:{self._rom_address[1]}"
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        deadline = time.monotonic() + 60
        while True:
            try:
                socket.create_connection(self._rom_address).close()
                break
            except ConnectionRefusedError:
                assert self._rom.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._listener.close()
        self._rom.kill()
        self._rom.wait()

    def _serve(self):
        while True:
            try:
                host = self._listener.accept()[0]
            except OSError:
                return
            with host, ExitStack() as self._exit, suppress(ConnectionError):
                host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._carry(host)

    def _carry(self, host):
        far, in_rom, packet_ends = None, False, 0
        while True:
            ready = select.select([host] + ([far] if far else []), [], [])[0]
            if far in ready:
                host.sendall(os.read(far, 4096))
                continue
            if not (data := host.recv(4096)):
                return
            # pyserial sends small packets one by one, each after the last is acknowledged.
            if hasattr(socket, "TCP_QUICKACK"):
                host.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            if not in_rom and data.startswith(_SLIP_END):
                rom = self._exit.enter_context(socket.create_connection(self._rom_address))
                rom.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                far, in_rom, self.rom_was_used = rom.fileno(), True, True
            elif far is None or (in_rom and packet_ends % 2 == 0 and data == b"\r"):
                far, in_rom = self._boot(), False
            packet_ends += data.count(_SLIP_END)
            if far:
                os.write(far, data)

    def _boot(self):
        flash = self._after if self.rom_was_used else self._before
        if flash is None:
            return None
        board = self._exit.enter_context(PtyBoard(flash))
        descriptor = os.open(board.port, os.O_RDWR | os.O_NOCTTY)
        self._exit.callback(os.close, descriptor)
        return descriptor

"""A console for publication tests, and what its screen holds."""

import numpy as np

from tilebeam import Console
from tilebeam.canvas.screen import Screen
from tilebeam.io.clock import Clock
from tilebeam_host.displays.appletini import Appletini

WORDS = [0x000, 0xD03, 0x009, 0xD2D, 0x072, 0x555, 0x22F, 0x6AF]
WORDS += [0x850, 0xF60, 0xAAA, 0xF98, 0x1D0, 0xFF0, 0x4F9, 0xFFF]


class WireClock(Clock):
    def __init__(self, display):
        super().__init__()
        self.display = display

    def ticks_us(self):
        return super().ticks_us() + round(self.display.busy_us)


def session(display=None, **options):
    """A begun screen, and its display with nothing counted."""
    display = display or Appletini()
    console = Console(display, clock=WireClock(display))
    screen = Screen(console, **options)
    screen.begin(WORDS)
    next_step(display)
    return console, screen, display


def next_step(display):
    display.end_frame()
    display.bytes_sent = display.transfers = display.busy_us = 0
    display.written.clear()


def nibbles(display):
    """The Appletini's pixels, read from its dump."""
    pairs = np.frombuffer(display.dump(), np.uint8, 32000).reshape(200, 160)
    return np.stack([pairs // 16, pairs % 16], axis=2).reshape(200, 320)


def grid(graphic):
    return np.frombuffer(graphic.pixels, np.uint8).reshape(-1, graphic.width)


def noise(seed, width, height, colors=16):
    return np.random.default_rng(seed).integers(0, colors, (height, width), np.uint8)

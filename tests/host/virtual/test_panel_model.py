"""The colour panels' model, driven by raw commands. Expected values are the datasheets'."""

import struct

import numpy as np
import pytest

from tilebeam_host.virtual.models.glass import Glass
from tilebeam_host.virtual.models.panel import Panel
from tilebeam_host.virtual.models.part import MS, BoardFault, SpiClock, Wires
from tilebeam_host.virtual.models.port import SpiPins

DC, CS, RESET = 1, 2, 3
RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


class Bench:
    def __init__(self, controller="st7789", start=True, place=(0, 0, 240, 320), **glass):
        self.wires = Wires()
        glass = Glass(240, 320, place, **{"upright": 0} | glass)
        self.panel = Panel(self.wires, SpiPins(DC, CS, RESET), controller, glass)
        self.wires.set_level(CS, 0)
        if start:
            self.send("11", 120, "3A 55", "29", "2C" + "00" * 153_600)

    def data(self, data, level=1):
        self.wires.set_level(DC, level)
        self.panel.spi(data, SpiClock(40_000_000, 0, False))

    def send(self, *steps):
        """Commands in hex, and waits in milliseconds."""
        for step in steps:
            if isinstance(step, str):
                self.data(bytes.fromhex(step)[:1], level=0)
                self.data(bytes.fromhex(step)[1:])
            else:
                self.wires.now_ns += int(step * MS)
        return self

    def window(self, x, y, width=1, height=1):
        spans = (struct.pack(">HH", a, a + n - 1).hex() for a, n in ((x, width), (y, height)))
        return self.send("2A" + next(spans), "2B" + next(spans))

    def lit(self):
        picture = self.panel.picture()
        return {(x, y): tuple(picture[y, x]) for y, x in np.argwhere(picture.any(axis=2)).tolist()}


def test_pixels_come_high_byte_first_and_are_widened_by_repeating_their_bits():
    bench = Bench().window(3, 4, 2, 2).send("2C F800 07E0 001F 8410")
    assert bench.lit() == {(3, 4): RED, (4, 4): GREEN, (3, 5): BLUE, (4, 5): (132, 130, 132)}


def test_a_write_may_pause_inside_a_pixel_and_go_on_after_another_command():
    bench = Bench().window(0, 0, 3).send("2C F8")
    bench.wires.set_level(CS, 1)
    bench.data(b"\xff\xff")
    bench.wires.set_level(CS, 0)
    bench.data(b"\x00")
    assert bench.send("00 FFFF", "3C 001F").lit() == {(0, 0): RED, (1, 0): BLUE}


@pytest.mark.parametrize(
    "setting, pixels", [("3A 66", "FC0000 0000FC"), ("3A 53", "F0000F")], ids=["18", "12"]
)
def test_other_pixel_formats(setting, pixels):
    assert Bench().send(setting, "2C" + pixels).lit() == {(0, 0): RED, (1, 0): BLUE}


def test_memory_starts_random_and_shows_only_when_awake_and_on():
    bench = Bench(start=False)
    assert not bench.send("11", 120).panel.picture().any()
    noise = bench.send("29").panel.picture()
    assert len(np.unique(noise)) > 50
    assert np.array_equal(bench.send("01", 120, "11", 120, "29").panel.picture(), noise)


@pytest.mark.parametrize(
    "madctl, place",
    [("00", (1, 2)), ("40", (238, 2)), ("80", (1, 317)), ("20", (2, 1)), ("60", (237, 1))],
)
def test_madctl_moves_later_writes(madctl, place):
    assert Bench().send("36" + madctl).window(1, 2).send("2C F800").lit() == {place: RED}


@pytest.mark.parametrize(
    "upright, column, row",
    [(0x00, 52, 40), (0x60, 40, 53), (0xC0, 53, 40), (0xA0, 40, 52)],
)
def test_the_135x240_glass_starts_at_its_published_offsets(upright, column, row):
    bench = Bench(place=(52, 40, 135, 240), upright=upright)
    bench.panel.take_written()
    bench.send(f"36 {upright:02X}").window(column + 1, row + 2).send("2C F800")
    assert bench.lit() == {(1, 2): RED}
    assert bench.panel.take_written() == [(1, 2, 1, 1)]


@pytest.mark.parametrize(
    "controller, glass, settings, expected",
    [
        ("st7789", {}, ["36 08"], {(0, 0): BLUE}),
        ("st7789", {}, ["C0 0C", "36 08"], {(0, 0): RED}),
        ("st7789", {"inverted": True}, ["21"], {(0, 0): RED}),
        ("ili9341", {"bgr": True}, [], {(0, 0): BLUE}),
        ("ili9341", {"bgr": True}, ["C0 0C", "36 08"], {(0, 0): RED}),
        ("ili9341", {}, ["B6 0A A2 27"], {(239, 0): RED}),
        ("ili9341", {}, ["B6 0A C2 27"], {(0, 319): RED}),
    ],
)
def test_settings_meet_the_glass(controller, glass, settings, expected):
    assert Bench(controller, **glass).send(*settings, "2C F800").lit() == expected


def test_inversion_complements_every_channel():
    assert Bench().send("2C F800", "21").panel.picture()[0, :2].tolist() == [
        [0, 255, 255],
        [255, 255, 255],
    ]


@pytest.mark.parametrize(
    "madctl, stored, shown", [("00", 50, 40), ("00", 45, 275), ("00", 10, 10), ("10", 50, 60)]
)
def test_scrolling_moves_the_lines_of_its_area(madctl, stored, shown):
    bench = Bench().send("36" + madctl, "33 0028 00F0 0028", "37 0032")
    bench.panel.take_written()
    assert bench.window(7, stored).send("2C F800").lit() == {(7, shown): RED}
    assert bench.panel.take_written() == [(7, shown, 1, 1)]
    assert bench.send("13").lit() == {(7, stored): RED}


def test_an_ili9341_wraps_at_the_window_end_and_drops_what_is_outside_the_memory():
    assert Bench("ili9341").window(239, 0, 2).send("2C F800 07E0 001F").lit() == {(239, 0): BLUE}


@pytest.mark.parametrize(
    "controller, steps, problem",
    [
        ("st7789", ["01", 4, "36 00"], "within 5 ms of a reset"),
        ("st7789", ["01", 119, "11"], "within 120 ms of a reset"),
        ("st7789", ["11", 4, "29"], "within 5 ms of sleep-out"),
        ("st7735", ["11", 119, "29"], "within 120 ms of sleep-out"),
        ("st7735", ["3C"], "command 3C"),
        ("ili9341", ["3A 53"], "no pixel format 53"),
        ("st7789", ["2A 0005 0004"], "from 5 back to 4"),
        ("st7789", ["2A 0000 0000", "2B 0000 0000", "2C 000000 000000"], "more pixels"),
        ("st7789", ["33 0000 00F0 0000"], "memory's 320"),
        ("st7789", ["33 0028 00F0 0028", "37 0000"], "not in the scroll area"),
    ],
)
def test_what_the_datasheet_forbids_is_refused(controller, steps, problem):
    with pytest.raises(BoardFault, match=problem):
        Bench(controller, start=False).send(*steps)


@pytest.mark.parametrize("low_ms, resets", [(0.009, False), (0.010, True)])
def test_a_reset_pulse_must_last_10_microseconds(low_ms, resets):
    bench = Bench().send("2C F800")
    bench.wires.set_level(RESET, 0)
    bench.send(low_ms).wires.set_level(RESET, 1)
    assert bench.lit() == ({} if resets else {(0, 0): RED})

"""The SSD1306 and LED matrices."""

import rig
from rig import I2C, SPI, Pin

from tilebeam import BLACK, WHITE, Palette
from tilebeam_esp32.displays.matrix import LedMatrix
from tilebeam_esp32.displays.ssd1306 import SSD1306, I2CLink, SPILink

ALL_CHANGED = b"\x01" * 256


def oled(**fields):
    rig.reset()
    display = SSD1306(I2CLink(I2C()), **fields)
    display.set_palette(Palette(), bytearray(ALL_CHANGED))
    return display, messages()


def messages():
    found = [(event[2], event[3].hex(" ").upper()) for event in rig.log if event[:2] == ("i2c", 60)]
    rig.log.clear()
    return found


def test_the_oled_is_set_up_and_cleared_before_it_is_switched_on():
    _, sent = oled()
    assert sent[:3] == [
        (0, "AE 20 00 40 D3 00 D5 80 D9 F1 DB 30 A4 AD 30 8D 14"),
        (0, "A1 C8 A8 3F DA 12 A6 21 00 7F"),
        (0, "22 00 07"),
    ]
    assert sent[3:] == [(0x40, " ".join(["00"] * 128))] * 8 + [(0, "81 FF AF")]


def test_the_oleds_size_and_mounting_reach_its_settings():
    assert oled(height=32, rotation=2)[1][1] == (0, "A0 C0 A8 1F DA 02 A6 21 00 7F")
    narrow = oled(width=64, height=48, mirror=True, invert=True)
    assert narrow[1][1] == (0, "A0 C8 A8 2F DA 12 A7 21 20 5F")


def test_only_changed_pages_are_sent_with_bit_0_on_top():
    display, _ = oled(width=2, height=64)
    display.write(bytearray((WHITE, BLACK, WHITE, WHITE)), 0, 2, 0, 7, 2, 2)
    display.write(bytearray((WHITE,)), 0, 1, 1, 42, 1, 1)
    display.write(bytearray((BLACK,)), 0, 1, 1, 60, 1, 1)
    display.end_frame()
    display.end_frame()
    assert messages() == [
        (0, "22 00 07"),
        (0x40, "80 00"),
        (0x40, "01 01"),
        (0, "22 05 07"),
        (0x40, "00 04"),
    ]


def test_by_spi_arguments_go_with_dc_low():
    display = SSD1306(SPILink(SPI(), Pin(2), Pin(15)), reset=Pin(4))
    assert rig.log.index(("pin", 4, 0)) < rig.log.index(("pin", 4, 1))
    rig.log.clear()
    display.dim(50)
    display.dim(0)
    assert rig.commands(2) == ["81 7F AF", "81 00 AE"]
    assert Pin(15).level == 1


def test_an_absent_oled_is_named():
    bus = I2C()
    bus.answers = False
    assert "address 61" in rig.refusal(lambda: SSD1306(I2CLink(bus, 61)), OSError)


def matrix(width, height, **fields):
    """Index n is the colour (n, 0, 0), but 255 is white and 254 is (1, 2, 3)."""
    display = LedMatrix(Pin(13), width=width, height=height, **fields)
    palette = Palette()
    for index in range(254):
        palette[index] = index << 16
    palette[254] = 0x010203
    display.set_palette(palette, bytearray(ALL_CHANGED))
    return display


def shown(display, pixels):
    for y in range(display.height):
        display.write(bytearray(pixels), y * display.width, display.width, 0, y, display.width, 1)
    display.end_frame()
    kind, pin, timing, data = rig.log[-2]
    assert (kind, pin, timing, rig.log[-1]) == ("bits", 13, (400, 850, 800, 450), ("wait", 300))
    return list(data)


def test_each_wiring_visits_the_pixels_in_its_own_order():
    for size, fields, expected in (
        ((3, 2), {}, [0, 1, 2, 3, 4, 5]),
        ((3, 2), {"serpentine": True}, [0, 1, 2, 5, 4, 3]),
        ((3, 2), {"vertical": True, "serpentine": True}, [0, 3, 4, 1, 2, 5]),
        ((3, 2), {"mirror": True}, [2, 1, 0, 5, 4, 3]),
        ((3, 2), {"rotation": 1}, [4, 2, 0, 5, 3, 1]),
        ((3, 2), {"rotation": 2}, [5, 4, 3, 2, 1, 0]),
        ((3, 2), {"rotation": 3}, [1, 3, 5, 0, 2, 4]),
        ((4, 2), {"panel_width": 2, "serpentine": True}, [0, 1, 5, 4, 2, 3, 7, 6]),
        ((2, 4), {"panel_width": 1, "panel_height": 2}, [0, 2, 1, 3, 4, 6, 5, 7]),
    ):
        display = matrix(*size, order="RGB", brightness=100, **fields)
        assert shown(display, range(len(expected)))[::3] == expected, fields


def test_the_matrix_sends_green_first_unless_told_otherwise():
    assert shown(matrix(1, 1, brightness=100), [254]) == [2, 1, 3]
    assert shown(matrix(1, 1, brightness=100, order="BRG"), [254]) == [3, 1, 2]


def test_no_picture_draws_more_than_a_usb_port_gives():
    for side in (8, 16):
        count = side * side
        milliamps = count + sum(shown(matrix(side, side), [255] * count)) * 20 / 255
        assert 350 < milliamps <= 450
    assert shown(matrix(16, 16), [255] + [0] * 255)[:4] == [63, 63, 63, 0]


def test_a_closed_matrix_is_dark():
    display = matrix(2, 1)
    assert any(shown(display, [255, 255]))
    display.close()
    assert rig.log[-2][3] == bytes(6)


def test_a_frame_allocates_nothing():
    pixels, palette, changed = bytearray(range(240, 256)), Palette(), bytearray(ALL_CHANGED)
    for display in (oled()[0], SSD1306(SPILink(SPI(), Pin(2))), matrix(8, 8)):

        def frame(display=display):
            display.set_palette(palette, changed)
            display.write(pixels, 0, 4, 1, 1, 4, 4)
            display.end_frame()
            display.dim(40)

        display.transfers = 0
        rig.without_allocating(frame)
        assert display.transfers >= 2

"""Every device that presses keys."""

import rig
from rig import ADC, I2C, SPI, Pin

from tilebeam import DOWN, LEFT, RIGHT, START, UP, A, B
from tilebeam.io.clock import TICKS_MASK
from tilebeam_esp32.inputs.buttons import Button, Buttons
from tilebeam_esp32.inputs.cardputer import CardputerKeyboard
from tilebeam_esp32.inputs.ladder import Ladder
from tilebeam_esp32.inputs.tdeck import TDeckKeyboard
from tilebeam_esp32.inputs.trackball import Trackball
from tilebeam_esp32.inputs.xpt2046 import XPT2046


def test_a_button_is_pulled_away_from_its_pressed_level():
    buttons = Buttons(
        [Button(Pin(0), A), Button(Pin(4), B, active_high=True), Button(Pin(35), UP, pull=False)]
    )
    assert [Pin(n).pull for n in (0, 4, 35)] == [Pin.PULL_UP, Pin.PULL_DOWN, None]
    assert buttons.read(0) == B
    Pin(0).level = Pin(4).level = 0
    assert buttons.read(33) == A


def test_a_bouncing_contact_is_one_press_with_no_delay_even_as_the_clock_wraps():
    buttons = Buttons([Button(Pin(0), A), Button(Pin(4), B)])
    found = []
    for ms, a, b in (
        (0, 0, 1),
        (2, 1, 1),
        (4, 0, 0),
        (6, 1, 0),
        (30, 0, 0),
        (60, 1, 1),
        (62, 0, 1),
    ):
        Pin(0).level, Pin(4).level = a, b
        found.append(buttons.read((ms - 3) & TICKS_MASK))
    assert found == [A, A, A | B, A | B, A | B, 0, 0]


def test_a_glitch_is_no_press():
    Pin(39).source = [1, 0].pop
    assert Buttons([Button(Pin(39), START, pull=False)]).read(0) == 0


def test_a_ladder_tells_its_buttons_apart():
    adc = ADC()
    ladder = Ladder(adc, [(49152, 65535, LEFT), (16384, 49151, RIGHT)])
    for step, (level, keys) in enumerate(((16383, 0), (16384, RIGHT), (49152, LEFT), (0, 0))):
        adc.level = level
        assert ladder.read(33 * step) == keys


def test_rolling_holds_an_arrow_for_a_while():
    ball = Trackball(Pin(1), Pin(2), Pin(3), Pin(15))
    Pin(15).handler(Pin(15))
    assert [ball.read(ms) for ms in (1000, 1066)] == [DOWN, DOWN]
    Pin(1).handler(Pin(1))
    assert [ball.read(ms) for ms in (1099, 1100, 1199)] == [DOWN | LEFT, LEFT, 0]
    ball.close()
    assert [Pin(n).handler for n in (1, 2, 3, 15)] == [None] * 4


def cardputer(held):
    """`held` has the select value and the input pin of each key that is down."""
    inputs = [Pin(n) for n in (13, 15, 3, 4, 5, 6, 7)]
    for pin in inputs:
        pin.source = lambda n=pin.number: (
            (Pin(8).level + 2 * Pin(9).level + 4 * Pin(11).level, n) not in held
        )
    keys = {"up": [";"], "down": ["."], "left": [","], "right": ["/"], "a": ["z", "="]}
    return CardputerKeyboard([Pin(8), Pin(9), Pin(11)], inputs, keys)


def test_the_cardputers_keys_are_found_by_row_and_pin():
    for held, keys in (
        ([(1, 6)], UP),
        ([(0, 6), (4, 7)], DOWN | RIGHT),
        ([(4, 6), (7, 7)], LEFT | A),
        ([(2, 6)], 0),
    ):
        assert cardputer(held).read(0) == keys
    assert "'f1'" in rig.refusal(lambda: CardputerKeyboard([], [], {"a": ["f1"]}))


def t_deck():
    bus = I2C()
    keys = {"up": ["w"], "left": ["a"], "right": ["d"], "b": ["k"], "start": ["enter"]}
    return bus, TDeckKeyboard(bus, keys)


def test_the_t_deck_is_read_in_raw_mode_and_left_typing():
    bus, keyboard = t_deck()
    bus.reply = bytes((0x02, 0x04, 0, 0x08, 0x40))
    assert keyboard.read(0) == UP | RIGHT | START | B
    bus.reply = bytes(5)
    assert keyboard.read(33) == 0
    keyboard.close()
    assert rig.log == [("i2c", 0x55, None, b"\x03"), ("i2c", 0x55, None, b"\x04")]


def test_older_t_deck_firmware_gives_taps():
    for padding in (bytes(4), b"\xff" * 4):
        bus, keyboard = t_deck()
        found = []
        for ms, typed in ((0, b"d"), (100, b"\0"), (200, b"\r"), (400, b"y")):
            bus.reply = typed + padding
            found.append(keyboard.read(ms))
        assert found == [RIGHT, RIGHT, START, 0]


def test_a_t_deck_keyboard_that_starts_late_is_picked_up():
    bus, keyboard = t_deck()
    bus.answers, bus.reply = False, bytes((0x08, 0, 0, 0, 0))
    assert keyboard.read(0) == 0
    bus.answers = True
    assert keyboard.read(33) == LEFT
    assert rig.log == [("i2c", 0x55, None, b"\x03")]


def cyd_touch(rotation=1, **fields):
    bus = SPI()
    bus.readings = {0xB0: 600, 0xC0: 3000}
    width, height = (320, 240) if rotation % 2 else (240, 320)
    Pin(36).level = 0
    edges = {"left": 3800, "right": 240, "top": 200, "bottom": 3700}
    edges.update(fields)
    return bus.readings, XPT2046(
        bus, Pin(33), irq=Pin(36), width=width, height=height, rotation=rotation, **edges
    )


def test_a_touch_lands_on_the_same_spot_of_the_glass_in_every_rotation():
    # In landscape, x is command 90 from 200 to 3700 and y is D0 from 240 to 3800.
    for rotation, expected in enumerate(((209, 80), (80, 30), (30, 239), (239, 209))):
        readings, touch = cyd_touch(rotation)
        readings.update({0x90: 1080, 0xD0: 692})
        touch.read(0)
        assert (touch.x, touch.y, touch.pressed) == expected + (True,), rotation


def test_a_stray_reading_is_outvoted_and_the_edges_hold():
    readings, touch = cyd_touch(swap=True, zones=[(300, 0, 20, 20, START)])
    readings.update({0xD0: [3900, 10, 3910], 0x90: [100, 4095, 90]})
    assert (touch.read(0), touch.x, touch.y) == (START, 319, 0)


def test_a_glitch_on_irq_or_a_lifting_finger_is_no_touch():
    for pressure in (0, [600, 0]):
        readings, touch = cyd_touch()
        readings.update({0xB0: pressure, 0xC0: 4000})
        touch.read(0)
        assert not touch.down


def test_a_touch_survives_a_dropout_and_keeps_its_place_when_released():
    readings, touch = cyd_touch()
    readings.update({0x90: 1950, 0xD0: 2020, 0xC0: 4000})
    touch.read(0)
    readings[0xB0] = [0, 600]
    touch.read(33)
    assert touch.down and not touch.pressed
    Pin(36).level = 1
    touch.read(66)
    assert (touch.released, touch.x, touch.y) == (True, 160, 120)


def test_reading_allocates_nothing():
    ball = Trackball(Pin(21), Pin(22), Pin(23), Pin(25))
    pin, pulse = Pin(21), Pin(21).handler
    bus, keyboard = t_deck()
    bus.reply = b"w\0\0\0\0"
    keys = CardputerKeyboard([Pin(8), Pin(9), Pin(11)], [Pin(0)] * 7, {"b": ["x"]})
    Pin(0).level = 0
    devices = [ball, keyboard, keys, Buttons([Button(Pin(0), A)]), Ladder(ADC(), [(0, 9, DOWN)])]
    devices.append(cyd_touch(zones=[(0, 0, 320, 240, START)])[1])
    held = [0]

    def step():
        pulse(pin)
        for device in devices:
            held[0] |= device.read(TICKS_MASK)
            device.read(20)

    rig.without_allocating(step)
    assert held[0] == LEFT | UP | B | A | DOWN | START

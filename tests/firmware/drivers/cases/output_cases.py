"""The backlight, LEDs, the speaker and the clock."""

import rig
from rig import Pin, pwm_on

from tilebeam_esp32.clock import BoardClock
from tilebeam_esp32.outputs.backlight import PinBacklight
from tilebeam_esp32.outputs.leds import RgbLed, SingleLed
from tilebeam_esp32.outputs.speaker import PwmSpeaker
from tilebeam_esp32.outputs.ws2812 import WS2812Led


def test_the_backlight_is_off_until_it_is_started_and_after_it_is_closed():
    light = PinBacklight(Pin(38), pwm_hz=256)
    light.brightness = 50
    assert rig.log == [("pin", 38, 0), ("duty", 38, 0)]
    light.start()
    assert (pwm_on(38).duty >> 3, pwm_on(38).hz) == (4141, 256)
    light.brightness = 100
    assert pwm_on(38).duty == 65535
    light.close()
    assert (rig.pwms, rig.log[-1]) == ([], ("pin", 38, 0))


def test_a_backlight_without_pwm_is_on_or_off():
    light = PinBacklight(Pin(42), pwm_hz=0, active_low=True)
    light.start()
    light.brightness = 1
    assert (rig.pwms, Pin(42).level) == ([], 0)
    light.brightness = 0
    assert Pin(42).level == 1


def test_an_active_low_rgb_led_never_flashes_and_has_a_channel_for_each_colour():
    led = RgbLed(Pin(4), Pin(16), Pin(17), active_low=True)
    assert {event[2] for event in rig.log} == {1, 65535}
    led.set(0xFF8000)
    assert [pwm_on(n).duty for n in (4, 16, 17)] == [0, 65535 - 0x8080, 65535]
    led.close()
    assert (rig.pwms, [Pin(n).level for n in (4, 16, 17)]) == ([], [1, 1, 1])


def test_a_single_led_takes_the_brightest_channel():
    SingleLed(Pin(2)).set(0x102008)
    assert pwm_on(2).duty == 0x2020


def test_a_ws2812_starts_dark_and_follows_its_order():
    for order, expected in (("GRB", b"\x02\x01\x03"), ("RGB", b"\x01\x02\x03")):
        rig.reset()
        led = WS2812Led(Pin(8), order)
        led.set(0x010203)
        led.close()
        assert [event[3] for event in rig.log if event[0] == "bits"] == [
            bytes(3),
            expected,
            bytes(3),
        ]


def test_the_speaker_is_a_square_wave_that_ends_low():
    speaker = PwmSpeaker(Pin(26), enable=Pin(25))
    assert (pwm_on(26).duty, Pin(25).level) == (0, 1)
    speaker.tone(880, 100)
    assert (pwm_on(26).hz, pwm_on(26).duty) == (880, 32768)
    speaker.tone(0)
    assert pwm_on(26).duty == 0
    speaker.tone(220)
    speaker.close()
    assert (rig.pwms, Pin(26).level, Pin(25).level) == ([], 0, 0)


def test_no_tone_joins_a_lights_timer_or_is_too_low_for_the_chip():
    # machine_pwm.c loses a timer at each such join, and ESP-IDF waits a period with interrupts off.
    PinBacklight(Pin(21), pwm_hz=5001)
    SingleLed(Pin(2))
    speaker = PwmSpeaker(Pin(26))
    for asked, played in ((4999, 4999), (5000, 5002), (5001, 5002), (20, 20)):
        speaker.tone(asked, 100)
        assert (pwm_on(26).hz, pwm_on(26).duty) == (played, 32768)
    speaker.tone(3, 100)
    assert (pwm_on(26).hz, pwm_on(26).duty) == (20, 0)


def test_closing_twice_leaves_the_pins_next_owner_alone():
    old = PwmSpeaker(Pin(26))
    old.close()
    rig.log.clear()
    old.close()
    assert rig.log == []


def test_the_clock_rests_for_whole_milliseconds_and_spins_for_the_rest():
    clock = BoardClock()
    before = clock.ticks_us()
    clock.sleep_us(33_333)
    clock.sleep_us(-5)
    assert rig.log == [("wait", 33_000), ("wait", 333)]
    assert clock.ticks_us() - before == 33_333


def test_a_step_allocates_nothing():
    light, speaker, clock = PinBacklight(Pin(21)), PwmSpeaker(Pin(26)), BoardClock()
    leds = [RgbLed(Pin(4), Pin(16), Pin(17)), SingleLed(Pin(2)), WS2812Led(Pin(8))]
    light.start()

    def step():
        light.fade(0, 100)
        light.update(clock.ticks_ms())
        clock.sleep_us(50_000)
        light.update(clock.ticks_ms())
        speaker.tone(440)
        speaker.stop()
        for led in leds:
            led.set(0xFFFFFF)

    rig.without_allocating(step)
    assert light.level == 50

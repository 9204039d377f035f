"""The speaker, touch, the LED and the backlight. A board without one of them runs this too.

Touch the screen (with the mouse), or press the arrows, to play a note and light the LED.
A dims the screen.
"""

from tilebeam import BLUE, LEFT, RIGHT, A, Scene, Sprite, Text
from tilebeam.kit import Sound, Tune

HELLO = Tune("c5 e5 g5 c6:2", beat_ms=90)
NOTES_HZ = (523, 587, 659, 784, 880)
COLORS = (0xFF0000, 0xFFA000, 0x00FF00, 0x00A0FF, 0xA000FF)


def main(console):
    keys, touch, backlight = console.keys, console.touch, console.backlight
    touch.zones = ()  # or parts of a board's screen would press keys as well
    sound = Sound(console)
    sound.play(HELLO)  # it plays while the game goes on
    spacing = console.width // len(NOTES_HZ)
    mouse = Sprite(console.load("mouse"), y=console.height // 2)
    scene = Scene(mouse, background=BLUE)
    for at, name in enumerate("CDEGA"):
        scene.add(Text(name, spacing * at + spacing // 2 - 5, mouse.y + 6, scale=2))
    note = 0

    for _ in console.frames():
        if touch.down:
            note = min(touch.x // spacing, len(NOTES_HZ) - 1)
        elif keys.pressed(LEFT | RIGHT):
            note = (note + keys.dx) % len(NOTES_HZ)
        elif keys.pressed(A):
            backlight.fade(20 if backlight.brightness > 60 else 100, duration_ms=400)
        if touch.down or keys.held(LEFT | RIGHT):
            sound.tone(NOTES_HZ[note], duration_ms=150)
        console.led.set(COLORS[note] if sound.playing else 0)
        mouse.x = spacing * note + spacing // 2
        console.show(scene)

"""Keys and touch, reduced to what the fox understands.

A resistive screen senses one point, so one finger must both run and jump. The strip along the
bottom runs. Anywhere above it leaps: to the left, straight up or to the right, by thirds.
"""

from tilebeam import DOWN, LEFT, RIGHT, START, UP, A


class Controls:
    def __init__(self, console):
        self.console = console
        width, height = console.width, console.height
        strip = height * 4 // 5
        console.touch.zones = (
            (0, strip, width // 2, height, LEFT),
            (width // 2, strip, width, height, RIGHT),
            (0, 0, width, strip, A),
            (0, 0, width // 3, strip, LEFT),
            (width - width // 3, 0, width, strip, RIGHT),
        )
        self.direction = 0
        self.jump = False  # asked for in this step
        self.rise = False  # still held, for a higher jump
        self.drop = False
        self.pause = False
        self.by_touch = False

    def confirmed(self):
        """For menus: any key, or a touch."""
        pressed = self.console.keys.pressed()
        if pressed:
            self.by_touch = self.console.touch.down
        return pressed

    def update(self, on_ground):
        keys, touch = self.console.keys, self.console.touch
        self.confirmed()
        self.jump = False
        self.drop = keys.held(DOWN)
        self.pause = keys.pressed(START)
        if self.by_touch and not (touch.down or on_ground):
            return  # a tap is enough for a whole leap
        # On a board with two buttons, both together jump.
        both = keys.held(LEFT) and keys.held(RIGHT)
        if not both:
            self.direction = keys.dx
        rise = both or keys.held(A | UP)
        self.jump = rise and (touch.pressed or not self.rise)
        self.rise = rise

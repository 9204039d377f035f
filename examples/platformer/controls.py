"""Keys and touch, reduced to what the fox understands.

A resistive screen senses one point, so one finger must both run and jump. The strip along the
bottom runs. Anywhere above it leaps: to the left, straight up or to the right, by thirds.
"""

from tilebeam import DOWN, LEFT, RIGHT, START, UP, A


class Controls:
    def __init__(self, console):
        self.console = console
        self.direction = 0
        self.jump = False  # asked for in this step
        self.rise = False  # still held, for a higher jump
        self.drop = False
        self.pause = False
        self.by_touch = False

    def confirmed(self):
        """For menus: any key, or a touch."""
        touch = self.console.touch
        if touch.pressed or (not touch.down and self.console.keys.pressed()):
            self.by_touch = touch.pressed
            return True
        return False

    def update(self, on_ground):
        keys, touch = self.console.keys, self.console.touch
        was_rising = self.rise
        self.jump = self.drop = self.pause = False
        self.confirmed()
        if touch.down:
            # The board's own pad zones press keys too; this game ignores them.
            self.rise = touch.y < self.console.height * 4 // 5
            self.jump = self.rise and (touch.pressed or not was_rising)
            if self.rise:
                self.direction = touch.x * 3 // self.console.width - 1
            else:
                self.direction = touch.x * 2 // self.console.width * 2 - 1
        elif self.by_touch:
            # A tap is enough for a whole leap.
            if on_ground:
                self.direction, self.rise = 0, False
        else:
            # On a board with two buttons, both together jump.
            both = keys.held(LEFT) and keys.held(RIGHT)
            if not both:
                self.direction = keys.dx
            self.rise = both or keys.held(A | UP)
            self.jump = self.rise and not was_rising
            self.drop = keys.held(DOWN)
            self.pause = keys.pressed(START)

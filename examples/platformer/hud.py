"""Hearts and the score. They are outlined sprites, so they can be read over any sky."""

from tilebeam import Sprite

MAX_HEARTS = 4
DIGITS = 4
FULL_HEART = 10  # the frames before it are the digits


class Hud:
    def __init__(self, console):
        art = console.load("hud")
        self.hearts = [Sprite(art, 4 + 10 * at, 4) for at in range(MAX_HEARTS)]
        self.digits = [Sprite(art, console.width - 12 - 6 * at, 4) for at in range(DIGITS)]

    def show(self, hearts, score):
        for heart in self.hearts:
            heart.frame = FULL_HEART if hearts > 0 else FULL_HEART + 1
            hearts -= 1
        for digit in self.digits:
            digit.frame = score % 10
            score //= 10

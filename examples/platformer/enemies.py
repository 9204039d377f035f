"""Creatures that go to and fro. Their paths are worked out once, so a step costs little."""

from tilebeam import Sprite
from tilebeam.kit import properties_at, solid_at

REACH = 40
WAVE = (0, 2, 4, 6, 7, 9, 10, 11, 12, 12, 12, 12, 11, 10, 9, 7, 6, 4, 2, 1)
# Speed in quarter pixels a step, and whether it flies.
KINDS = {"beetle": (2, False), "crab": (4, False), "bat": (3, True)}


class Enemy(Sprite):
    box = (-6, -10, 12, 10)

    def __init__(self, graphic, level, at):
        super().__init__(graphic, at.x, at.y)
        self.speed, self.flies = KINDS[at.kind]
        self.home_y = at.y
        self.left = self.end_of_path(level, -1)
        self.length = max(self.end_of_path(level, 1) - self.left, 1)
        self.play("move")

    def end_of_path(self, level, direction):
        """It turns at walls and, on foot, at ledges and spikes."""
        x = self.x
        while abs(x - self.x) < REACH:
            ahead = x + 8 * direction
            floor = solid_at(level, ahead, self.y, one_way=True)
            spikes = properties_at(level, ahead, self.y - 1).get("class") == "spikes"
            if solid_at(level, ahead, self.y - 1) or not (self.flies or floor and not spikes):
                break
            x += 4 * direction
        return x

    def step(self, step):
        along = step * self.speed // 4 % (2 * self.length)
        self.flip_x = along > self.length
        self.x = self.left + self.length - abs(along - self.length)
        if self.flies:
            self.y = self.home_y - WAVE[step // 2 % len(WAVE)]

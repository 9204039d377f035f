"""Creatures that go to and fro along a rectangle of the map."""

from tilebeam import Sprite

# In quarter pixels a step.
SPEEDS = {"beetle": 2, "bat": 3, "crab": 4}


class Enemy(Sprite):
    def __init__(self, graphic, path):
        super().__init__(graphic, y=path.y + path.height)
        self.path = (path.x, self.y, path.width, SPEEDS[path.kind], path.kind == "bat")

    def step(self, step):
        left, bottom, width, speed, flies = self.path
        along = step * speed // 4 % (2 * width) - width
        self.frame = step // 5 % 2
        self.flip_x = along > 0
        self.x = left + width - abs(along)
        if flies:
            step %= 40
            self.y = bottom - step * (40 - step) // 32

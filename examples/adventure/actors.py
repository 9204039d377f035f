"""The mouse and its enemies. Each stands on its x and y. Speeds are in half pixels a step."""

from tilebeam import Sprite
from tilebeam.kit import solid_at

TILE = 16
SAFE_STEPS = 45
SIGHT = 80
LEAP_STEPS = 24


def sign(number, slack=0):
    return (number > slack) - (number < -slack)


class Actor(Sprite):
    """Lighter than the kit's Body, since nobody here falls, or crosses a tile in one step."""

    def __init__(self, art, x, y):
        super().__init__(art, x, y)
        self.speed_x = self.speed_y = self.clock = 0

    def free(self, level, x, y):
        return level is None or (
            8 <= x <= level.width - 8
            and 8 <= y <= level.height
            and not solid_at(level, x - 5, y - 1)
            and not solid_at(level, x + 4, y - 1)
            and not solid_at(level, x - 5, y - 7)
            and not solid_at(level, x + 4, y - 7)
        )

    def move(self, level):
        """Take a step, sliding along walls, and say whether that got anywhere."""
        odd = self.clock & 1  # an odd speed rounds up and down by turns
        x, y = self.x, self.y
        if self.speed_x and self.free(level, x + (self.speed_x + odd) // 2, y):
            self.x += (self.speed_x + odd) // 2
        if self.speed_y and self.free(level, self.x, y + (self.speed_y + odd) // 2):
            self.y += (self.speed_y + odd) // 2
        return x != self.x or y != self.y


class Mouse(Actor):
    box = (-5, -7, 10, 7)

    def __init__(self, art, x, y):
        super().__init__(art, x, y)
        self.safe_steps = self.swing_steps = self.face_x = 0
        self.face_y = 1

    def face(self, dx, dy):
        """Turn along the longer part of (dx, dy)."""
        self.face_x = sign(dx) if abs(dx) > abs(dy) else 0
        self.face_y = 0 if self.face_x else sign(dy) or 1
        self.flip_x = self.face_x < 0
        self.play("side" if self.face_x else "down" if self.face_y > 0 else "up")

    def stand(self):
        self.stop()
        self.frame -= self.frame % 3  # each direction's first frame stands still

    def walk(self, level, dx, dy):
        """One step towards (dx, dy), each -1, 0 or 1. A blow or a swing overrules them."""
        self.clock ^= 1
        self.safe_steps = max(0, self.safe_steps - 1)
        self.swing_steps = max(0, self.swing_steps - 1)
        if self.safe_steps > SAFE_STEPS - 6:
            self.move(level)
        elif self.swing_steps or not (dx or dy):
            self.stand()
        else:
            speed = 3 if dx and dy else 4
            self.speed_x, self.speed_y = dx * speed, dy * speed
            self.face(dx, 0 if dx and dx == self.face_x else dy)
            if not self.move(level) and not solid_at(level, self.x + 10 * dx, self.y - 4 + 9 * dy):
                # Caught on a corner: slide round it, so that doorways need no aim.
                self.speed_x = 2 * abs(dy) * sign(TILE // 2 - self.x % TILE)
                self.speed_y = 2 * abs(dx) * sign(TILE // 2 - (self.y - 4) % TILE)
                self.move(level)


class Foe(Actor):
    """It lunges, rests, and lunges again. Its tile in Tiled has `hits`, `speed` and `flies`."""

    box = (-5, -10, 10, 8)

    def __init__(self, at):
        art = at.graphic
        art.anchor_x, art.anchor_y = art.width // 2, art.height
        super().__init__(art, at.x + art.anchor_x, at.y + art.height)
        self.about = at.properties
        self.stunned_steps = 0
        self.awake = False  # only the king sleeps
        self.clock = 7 * at.id  # so that no two move in time
        self.play("default")

    def step(self, level, dx, dy):
        """(dx, dy) is the way to the mouse."""
        if self.about.get("flies"):
            level = None
        if self.stunned_steps:
            self.stunned_steps -= 1
            self.visible = self.stunned_steps & 2 == 0
            if self.stunned_steps > 6:
                self.move(level)
        else:
            self.hunt(level, dx, dy)

    def hunt(self, level, dx, dy):
        clock = self.clock = (self.clock + 1) % 40
        if clock == 0 or clock == 24:
            speed = 0 if clock or abs(dx) > SIGHT or abs(dy) > SIGHT else self.about["speed"]
            self.speed_x, self.speed_y = speed * sign(dx, 6), speed * sign(dy, 6)
        self.move(level)

    def dangerous(self):
        return not self.stunned_steps

    def strike(self, mouse):
        """Take a blow, and say whether it was the last."""
        self.stunned_steps = 12
        self.clock = -1  # it comes straight back
        self.speed_x, self.speed_y = 8 * mouse.face_x, 8 * mouse.face_y
        self.about["hits"] -= 1
        return self.about["hits"] == 0


class King(Foe):
    """He swells, then leaps to where the mouse is. In the air he neither hurts nor can be hurt."""

    box = (-15, -18, 30, 17)

    def hunt(self, level, dx, dy):
        self.stop()
        clock = self.clock = (self.clock + 1) % 64 if self.awake else 40
        self.frame = 1 if clock > 48 else 0
        if clock == 0:
            most = self.about["speed"]
            self.speed_x = max(-most, min(2 * dx // LEAP_STEPS, most))
            self.speed_y = max(-most, min(2 * dy // LEAP_STEPS, most))
        if clock <= LEAP_STEPS:
            self.graphic.anchor_y = self.graphic.height + clock * (LEAP_STEPS - clock) // 7
            self.move(level)

    def dangerous(self):
        return self.clock >= LEAP_STEPS

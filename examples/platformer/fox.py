"""How the fox moves. Speeds are in hundredths of a pixel a step."""

from tilebeam.kit import Body

RUN = 300
GRIP = 75
GRAVITY = 70
JUMP = 920
HOP = 350  # what is left of a jump when the key is let go
# A jump still works this many steps after leaving a ledge, or when asked for this early.
GRACE_STEPS = 4


class Fox(Body):
    def __init__(self, graphic, level, at):
        super().__init__(graphic, level, at.x, at.y, box=(-5, -13, 10, 13), gravity=GRAVITY)
        self.ledge_steps = self.wish_steps = self.safe_steps = 0
        self.jumping = False

    def step(self, controls):
        """Move, and say whether a jump began."""
        wanted = controls.direction * RUN
        self.speed_x += max(-GRIP, min(wanted - self.speed_x, GRIP))
        if wanted:
            self.flip_x = wanted < 0
        self.ledge_steps = GRACE_STEPS if self.on_ground else max(self.ledge_steps - 1, 0)
        self.wish_steps = GRACE_STEPS if controls.jump else max(self.wish_steps - 1, 0)
        jumped = self.ledge_steps and self.wish_steps
        if jumped:
            self.launch(JUMP)
            self.jumping = True
        elif self.jumping and not controls.rise:
            self.speed_y = max(self.speed_y, -HOP)
        self.move(controls.drop)

        # The sheet has two frames of standing, three of running, then rising and falling.
        step = controls.console.step
        if self.on_ground:
            self.frame = 2 + step // 3 % 3 if self.speed_x else step // 15 % 2
        else:
            self.frame = 5 if self.speed_y < 0 else 6
        self.safe_steps = max(self.safe_steps - 1, 0)
        self.visible = self.safe_steps % 4 < 2
        return jumped

    def launch(self, speed):
        self.speed_y = -speed
        self.on_ground = self.jumping = False
        self.ledge_steps = self.wish_steps = 0

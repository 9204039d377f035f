"""The score, the ships left and the pause panel: small canvases, published when they change."""

from tilebeam.canvas.canvas import Canvas

SIDE_WIDTH = 80
SPACE, DARK, DIM, PALE, WHITE, YELLOW = 0, 1, 2, 3, 4, 9


class Hud:
    """A column at the right of a wide screen, and one line at the top of any other."""

    def __init__(self, screen):
        self.screen = screen
        self.box = Canvas(80, 32)
        self.score = self.lives = -1
        width = screen.width & ~1
        if width >= 320:
            left = width - SIDE_WIDTH
            self.field_area = 0, 0, left, screen.height & ~7
            self.score_at = left + 10, 64
            self.lives_at = left + 10, 96
            self.paper = DARK
            self.draw_column(left)
        else:
            top = 8 if screen.height >= 16 else 0
            self.field_area = 0, top, width, screen.height - top & ~7
            self.score_at = 0, 0
            self.lives_at = width - 6, 0
            self.paper = SPACE

    def draw_column(self, left):
        box = self.box
        labels = ("COMET\n WATCH", "SCORE", "SHIPS")
        for row, y in enumerate(range(0, self.screen.height, box.height)):
            box.fill(DARK)
            box.line(0, 0, 0, box.height, DIM)
            if row == 0:
                box.text(labels[0], 10, 10, YELLOW)
            elif row < len(labels):
                box.text(labels[row], 10, 22, PALE)
            self.screen.publish(box, at_x=left, at_y=y)

    def show(self, score, lives):
        if score != self.score:
            self.score = score
            self.value(score, 7, self.score_at)
        if lives != self.lives:
            self.lives = lives
            self.value(lives, 1, self.lives_at)

    def value(self, number, count, place):
        self.box.digits(number, count, 0, 0, WHITE, self.paper)
        self.screen.publish(self.box, 0, 0, 6 * count, 8, place[0], place[1])

    def panel(self, title):
        box = self.box
        box.fill(DARK)
        box.outline_rect(0, 0, box.width, box.height, PALE)
        box.text(title, 40 - 3 * len(title), 6, YELLOW)
        box.text("press A", 19, 18, WHITE)
        # Only the field's part of the panel is published, as only that will be painted over.
        left, top, width, height = self.field_area
        x = left + (width - box.width) // 2 & ~1
        y = top + (height - box.height) // 2
        self.screen.publish(box, left - x, top - y, width, height, x, y)

"""One level. Its map places everyone, and holds the words, the music and the way on."""

import gc

from actors import LEAP_STEPS, SAFE_STEPS, TILE, Foe, King, Mouse, sign

from tilebeam import START, A, B, Scene, Sprite
from tilebeam.kit import Tune, overlap, properties_at, sort_by_y

HEARTS = 4
FULL, EMPTY, KEY = 0, 1, 2  # frames of the icons
SWISH = Tune("1800>700", 90)
HIT = Tune("300>90", 120)
HURT = Tune("500>120 90", 130)
FOUND = Tune("g5 c6 e6 g6:3", 70)


def pages(words, columns, rows):
    """Lists of lines, broken at spaces. A blank line starts a new page."""
    for paragraph in words.split("\n\n"):
        lines = []
        for line in paragraph.split("\n"):
            while len(line) > columns:
                end = line.rfind(" ", 0, columns + 1)
                lines.append(line[: end if end > 0 else columns])
                line = line[len(lines[-1]) :].lstrip()
            lines.append(line)
        for at in range(0, len(lines), rows):
            yield lines[at : at + rows]


class Stage:
    def __init__(self, game, level):
        console = game.console
        self.game, self.level, self.console = game, level, console
        self.foes, self.folk = [], []
        self.exit = self.king = self.listener = None
        self.actors = level["Actors"]
        self.actors.reserve(len(level.objects) + 2)
        # Each object is freed as it becomes a sprite. New things then fill the gaps, and leave
        # the rest of a small heap in one piece.
        while level.objects:
            gc.collect()
            at = level.objects.pop()
            if at.kind == "start":
                self.mouse = Mouse(game.mouse_art, at.x, at.y)
            elif at.kind == "exit":
                self.exit = at
            elif at.kind == "foe":
                self.foes.append(Foe(at))
            elif at.kind == "king":
                self.king = King(at)
                self.foes.append(self.king)
            elif at.kind == "folk":
                person = at.sprite()
                person.box, person.words = (1, 6, 14, 11), at.properties["says"]
                self.folk.append(person)
        self.slash = Sprite(game.slash_art, visible=False)
        self.gift = Sprite(game.icon_art, visible=False)
        self.puff = Sprite(game.icon_art, visible=False)
        self.key = game.key
        self.key.visible = False
        self.set_hearts(HEARTS, None)
        self.actors.sprites = self.foes + self.folk + [self.mouse, self.slash, self.gift, self.puff]
        self.scene = Scene(level, game.hud, game.box)
        self.scene.camera.dead_zone(console.width // 6, console.height // 8)

    def play(self):
        """Return the name of the level to play next."""
        about, mouse = self.level.properties, self.mouse
        if "arrival" in about:
            self.say(about["arrival"])
        for _ in self.console.frames():
            mouse.visible = True  # it blinks when hurt, and a hidden sprite overlaps nothing
            self.steer()
            self.meet_tile()
            self.meet_foes()
            if overlap(mouse, self.gift):
                self.gift.visible = False
                self.set_hearts(self.hearts + 1, FOUND)
            if not self.hearts:
                self.say("Ouch!\nYou rest a while, and try again.")
                return about["name"]
            if overlap(mouse, self.exit):
                break
            mouse.visible = mouse.safe_steps & 2 == 0
            self.draw()
        self.game.won = self.king is not None
        return self.exit.properties["to"]

    def draw(self):
        if self.puff.finished:
            self.puff.visible = False
        sort_by_y(self.actors)
        self.scene.camera.follow(self.mouse)
        self.console.show(self.scene)

    def say(self, words):
        """Hold the game until the words have been read.

        The kit's TextBox would wrap and frame them, but takes RAM that a classic ESP32 lacks here.
        """
        console, box = self.console, self.game.box
        self.mouse.stand()
        self.slash.visible = False
        self.draw()  # the camera finds its place
        for page in pages(words, min(console.width // 6 - 2, 33), 3 + (console.height > 100)):
            lines = [""] + page + [""]
            pattern = " %%-%ds " % max(map(len, lines))
            box.text = "\n".join([pattern % line for line in lines])
            box.x = (console.width - box.width) // 2
            low = console.height - box.height - 4
            box.y = low if self.mouse.y - self.scene.camera.y < console.height * 3 // 4 else 18
            for step in console.frames():
                # A player who is still swinging or tapping does not skip the words at once.
                if self.game.pressed(A | B | START) and step > 8:
                    box.text = ""
                self.draw()
                if not box.width:
                    break

    def steer(self):
        game, mouse, slash = self.game, self.mouse, self.slash
        keys, touch, camera = self.console.keys, self.console.touch, self.scene.camera
        if game.pressed(A | B) and not game.by_touch:
            self.swing()
        dx, dy = keys.dx, keys.dy
        if touch.down:
            dx, dy = touch.x + camera.x - mouse.x, touch.y + camera.y - mouse.y + 6
            slack = max(3, abs(dx) // 3, abs(dy) // 3)
            dx, dy = sign(dx, slack), sign(dy, slack)
        elif keys.pressed(START):
            self.say("Paused")
        x, y = mouse.x, mouse.y
        mouse.walk(self.level, dx, dy)
        slash.visible = mouse.swing_steps > 1
        slash.x, slash.y = mouse.x + 12 * mouse.face_x, mouse.y - 6 + 12 * mouse.face_y
        slash.frame, slash.flip_x, slash.flip_y = abs(mouse.face_y), mouse.flip_x, mouse.face_y < 0
        # One speech a visit: walking on against someone does not start it again.
        if self.listener and abs(self.listener.x + 8 - x) + abs(self.listener.y + 15 - y) > 28:
            self.listener = None
        for person in self.folk:
            if overlap(mouse, person):
                mouse.x, mouse.y = x, y
                if person is not self.listener:
                    self.listener = person
                    self.say(person.words)

    def swing(self):
        if not self.mouse.swing_steps:
            self.mouse.swing_steps = 9
            self.game.sound.play(SWISH)

    def meet_tile(self):
        """Chests and doors open at a touch. Brambles and pots take a swing, and hide hearts."""
        level, mouse, key = self.level, self.mouse, self.key
        x, y = mouse.x + 10 * mouse.face_x, mouse.y - 4 + 9 * mouse.face_y
        kind = properties_at(level, x, y).get("class")
        if kind == "brittle":
            if self.slash.visible:
                self.replace_tile(x, y, level.tile("broken"), HIT)
                if self.hearts < HEARTS:
                    self.gift.x, self.gift.y, self.gift.visible = self.puff.x, self.puff.y, True
            elif self.game.by_touch:
                self.swing()
        elif kind == "chest" and not key.visible:
            key.visible = True
            self.replace_tile(x, y, level.tile("open_chest"), FOUND)
            self.say("You found a key!")
        elif kind == "door" and key.visible:
            key.visible = False
            self.replace_tile(x, y, level.tile("open_door"), FOUND)

    def replace_tile(self, x, y, cell, tune):
        self.level["Walls"].set(x // TILE, y // TILE, cell)
        self.burst(x - x % TILE + 8, y - y % TILE + 14, tune)

    def burst(self, x, y, tune):
        puff = self.puff
        puff.x, puff.y, puff.visible = x, y, True
        puff.play("puff", True)
        self.game.sound.play(tune)

    def meet_foes(self):
        mouse, king = self.mouse, self.king
        if king and not king.awake and mouse.y < king.y + 56:
            king.awake = True
            self.say(self.level.properties["challenge"])
        if king and king.clock == LEAP_STEPS:
            self.scene.camera.shake(3, 8)
        for foe in self.foes:
            if not foe.about["hits"]:
                continue
            foe.step(self.level, mouse.x - foe.x, mouse.y - foe.y)
            dx, dy = foe.x - mouse.x, foe.y - mouse.y
            gap = abs(dx) + abs(dy) - foe.box[2] // 2
            if gap > 48 or not foe.dangerous():
                continue
            if overlap(self.slash, foe):
                self.strike(foe)
            elif overlap(mouse, foe) and not mouse.safe_steps:
                mouse.safe_steps = SAFE_STEPS
                mouse.speed_x, mouse.speed_y = -8 * sign(dx), -8 * sign(dy)
                self.set_hearts(self.hearts - 1, HURT)
            elif self.game.by_touch and gap < 22 and not mouse.swing_steps:
                mouse.face(dx, dy)
                self.swing()

    def strike(self, foe):
        self.burst(foe.x, foe.y, HIT)
        if not foe.strike(self.mouse):
            return
        foe.visible = False
        if foe is self.king:
            self.key.visible = True
            self.flood()
            self.say(self.level.properties["victory"])

    def set_hearts(self, hearts, tune):
        self.hearts = min(hearts, HEARTS)
        for at in range(HEARTS):
            self.game.hud.sprites[at].frame = FULL if at < hearts else EMPTY
        self.game.sound.play(tune)

    def flood(self):
        """Fill the dry bed with water, from the north."""
        level, ground = self.level, self.level["Ground"]
        self.game.sound.music(Tune(level.properties["fanfare"], 140))
        self.mouse.stand()
        self.slash.visible = False
        for step in self.console.frames():
            row = step // 4
            if row == ground.rows:
                return
            for column in range(ground.columns):
                if column % 4 == step % 4 and level.tile_kind(ground.get(column, row)) == "bed":
                    ground.set(column, row, level.tile("water"))
            self.draw()

"""One level. Its map names the title, the music and the next level, and places everything."""

import tunes
from digits import make_digits, show_digits
from enemies import SPEEDS, Enemy
from fox import Fox

from tilebeam import Scene, Sprite, Sprites
from tilebeam.kit import properties_at

HEARTS = 4
# The frames of the HUD's sheet that follow its ten digits.
FULL, EMPTY, RUN, LEAP, PAUSE = range(10, 15)


class Stage:
    def __init__(self, game, level):
        console = game.console
        # The larger pieces come first: a nearly full heap has no room for them among the small.
        actors, hud = level["Objects"], Sprites(parallax=0)
        actors.reserve(len(level.objects) + 1)
        hud.reserve(12)
        self.game = game
        self.hearts = HEARTS
        self.home = level.find("start")
        self.fox = Fox(game.fox_art, level, self.home)
        self.glint = Sprite(game.glint_art, visible=False)
        art = console.load("lantern")
        self.lanterns = [Sprite(art, at.x, at.y) for at in level.find_all("lantern")]
        self.lanterns.sort(key=lambda lantern: lantern.x)
        self.enemies = []
        for kind in SPEEDS:
            paths = level.find_all(kind)
            art = paths and console.load(kind)
            self.enemies += [Enemy(art, path) for path in paths]
        level.objects.clear()  # all are sprites now, and a board needs the room
        actors.sprites += self.lanterns + self.enemies + [self.fox, self.glint]

        art = game.hud_art
        self.icons = [Sprite(art, 4 + 10 * at, 4) for at in range(HEARTS)]
        self.digits = make_digits(art, console.width - 4, 4)
        hud.sprites = self.icons + self.digits
        if game.controls.by_touch:  # arrows show where to press
            width, height = console.width, console.height
            for x, y, frame in ((width // 4, height * 7 // 8, RUN), (4, height * 2 // 5, LEAP)):
                hud.sprites.append(Sprite(art, x, y, frame, flip_x=True))
                hud.sprites.append(Sprite(art, width - 9 - x, y, frame))
        self.scene = Scene(level, hud)
        self.scene.camera.dead_zone(24, console.height // 2)

    def play(self):
        """Say whether the fox lit the last lantern."""
        game, fox = self.game, self.fox
        for step in game.console.frames():
            game.controls.update(fox.on_ground)
            if game.controls.pause:
                self.pause()
            if fox.step(game.controls):
                game.sound.play(tunes.JUMP)
            self.meet_tiles()
            self.meet_enemies(step)
            self.draw()
            if not (self.hearts and self.lanterns):
                break

        won = fox.visible = self.hearts > 0
        game.score += 100 * self.hearts
        game.sound.music(tunes.WON if won else tunes.LOST, loop=False)
        fox.speed_x = fox.frame = 0
        for step in game.console.frames():
            fox.move()
            self.draw()
            if step == 40:
                break
        return won

    def draw(self):
        console, glint = self.game.console, self.glint
        if console.step % 3 == 0:
            glint.visible = glint.visible and glint.frame < 3
            glint.frame = min(glint.frame + 1, 3)
        for at in range(HEARTS):
            self.icons[at].frame = FULL if at < self.hearts else EMPTY
        show_digits(self.digits, self.game.score)
        self.scene.camera.follow(self.fox)
        console.show(self.scene)

    def pause(self):
        game = self.game
        volume, game.sound.volume = game.sound.volume, 0
        for icon in self.icons:
            icon.frame = PAUSE
        for _ in game.console.frames():
            game.console.show(self.scene)
            if game.controls.confirmed():
                break
        game.sound.volume = volume

    def reward(self, points, tune):
        self.game.score += points
        self.game.sound.play(tune)
        glint = self.glint
        glint.x, glint.y = self.fox.x, self.fox.y - 20
        glint.frame, glint.visible = 0, True

    def meet_tiles(self):
        fox = self.fox
        if fox.take("spark"):
            self.reward(10, tunes.SPARK)
        if fox.take("heart"):
            self.hearts = min(self.hearts + 1, HEARTS)
            self.reward(100, tunes.CHIME)
        around = properties_at(fox.level, fox.x, fox.y - 8).get("class")
        if around == "spring" and fox.speed_y >= 0:
            fox.launch(1350)
            self.game.sound.play(tunes.SPRING)
        elif around == "spikes" and not fox.safe_steps:
            self.hurt()
        # Passing a lantern lights it. The fox comes back to it after a fall.
        lantern = self.lanterns[0]
        if fox.x >= lantern.x - 12 and fox.y <= lantern.y:
            self.home = self.lanterns.pop(0)
            lantern.frame = 1
            self.reward(0, tunes.CHIME)
        elif fox.y > fox.level.height + 24:
            self.hurt()
            if self.hearts:
                fox.place(self.home.x, self.home.y)

    def meet_enemies(self, step):
        fox = self.fox
        for enemy in self.enemies:
            enemy.step(step)
            near = abs(enemy.x - fox.x) < 11 and -10 < fox.y - enemy.y < 13
            if not near or not enemy.visible or fox.safe_steps:
                continue
            if fox.speed_y > 0:
                enemy.visible = False
                fox.launch(650)
                self.reward(50, tunes.STOMP)
            else:
                self.hurt()

    def hurt(self):
        self.hearts = max(self.hearts - 1, 0)
        self.fox.safe_steps = 45
        self.fox.launch(650)
        self.scene.camera.shake(3, 10)
        self.game.sound.play(tunes.HURT)

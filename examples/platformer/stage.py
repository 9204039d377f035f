"""One level. Its map names the title, the music and the next level, and places everything."""

import tunes
from enemies import KINDS, Enemy
from fox import SAFE_STEPS, Fox
from hud import MAX_HEARTS, Hud

from tilebeam import BLACK, Scene, Sprite, Sprites, Text
from tilebeam.kit import Pool, overlap, properties_at

SPRING = 1350
BOUNCE = 650
SPARK_POINTS = 10
ENEMY_POINTS = 50
HEART_POINTS = 100
BANNER_STEPS = 60


class Stage:
    def __init__(self, game, level):
        console = game.console
        self.game = game
        self.level = level
        self.hearts = MAX_HEARTS
        self.home = level.find("start")
        self.fox = Fox(game.fox_art, level, self.home)
        art = console.load("lantern")
        self.lanterns = [Sprite(art, at.x, at.y) for at in level.find_all("lantern")]
        self.lanterns.sort(key=lambda lantern: lantern.x)
        self.enemies = []
        for kind in KINDS:
            places = level.find_all(kind)
            art = console.load(kind) if places else None
            for at in places:
                self.enemies.append(Enemy(art, level, at))
        self.glints = Pool(game.glint_art, 6, gravity=15, animation="fade")
        level.objects.clear()  # all are sprites now, and a board needs the room
        self.hud = hud = Hud(console)
        self.banner = Text("", y=20, background=BLACK)
        fixed = Sprites(*(hud.hearts + hud.digits + game.controls.make_hints()), parallax=0)
        level["Objects"].sprites += self.lanterns + self.enemies + [self.fox]
        self.scene = Scene(level, self.glints, fixed, self.banner)
        self.scene.camera.dead_zone(24, 32)

    def play(self):
        """Say whether the fox lit the last lantern."""
        game, fox, controls = self.game, self.fox, self.game.controls
        self.announce(self.level.properties["title"], game.music)
        for clock in game.console.frames():
            controls.update(fox.on_ground)
            if controls.pause:
                self.pause()
            if fox.step(controls):
                game.sound.play(tunes.JUMP)
            self.meet_tiles()
            self.meet_enemies(clock)
            self.meet_lantern()
            if clock == BANNER_STEPS:
                self.banner.visible = False
            self.draw()
            if not (self.hearts and self.lanterns):
                break
        won = self.hearts > 0
        game.score += HEART_POINTS * self.hearts
        self.finish(won)
        return won

    def announce(self, words, music, loop=True):
        banner = self.banner
        margin = " " * (len(words) + 2)
        banner.text = "%s\n %s \n%s" % (margin, words, margin)
        banner.x = (self.game.console.width - banner.width) // 2
        banner.visible = True
        self.game.sound.music(music, loop)

    def draw(self):
        self.glints.move()
        self.hud.show(self.hearts, self.game.score)
        self.scene.camera.follow(self.fox)
        self.game.console.show(self.scene)

    def pause(self):
        self.announce("Paused", None)
        for _ in self.game.console.frames():
            self.draw()
            if self.game.controls.confirmed():
                break
        self.banner.visible = False
        self.game.sound.music(self.game.music)

    def finish(self, won):
        fox = self.fox
        self.announce(
            "The way is lit!" if won else "Game over", tunes.WON if won else tunes.LOST, False
        )
        fox.speed_x = 0
        fox.visible = won
        fox.play("idle")
        for step in self.game.console.frames():
            if won:
                fox.move()
                self.burst(self.home.x, self.home.y - 16, step % 3 // 2)
            self.draw()
            if step == BANNER_STEPS:
                return

    def burst(self, x, y, count):
        for at in range(count):
            across = (self.game.console.step + at) % 5 - 2
            self.glints.spawn(x, y, 70 * across, 50 * abs(across) - 220, steps=15)

    def reward(self, points, tune):
        self.game.score += points
        self.game.sound.play(tune)
        self.burst(self.fox.x, self.fox.y - 8, 3)

    def meet_tiles(self):
        fox = self.fox
        if fox.take("spark"):
            self.reward(SPARK_POINTS, tunes.SPARK)
        if fox.take("heart"):
            self.hearts = min(self.hearts + 1, MAX_HEARTS)
            self.reward(HEART_POINTS, tunes.HEAL)
        underfoot = properties_at(self.level, fox.x, fox.y - 8).get("class")
        if underfoot == "spring" and fox.speed_y >= 0:
            fox.launch(SPRING)
            self.game.sound.play(tunes.SPRING)
        elif underfoot == "spikes" and not fox.safe_steps:
            self.hurt()
        if fox.y > self.level.height + 24:
            self.hurt()
            if self.hearts:
                fox.place(self.home.x, self.home.y)

    def meet_enemies(self, clock):
        fox = self.fox
        for enemy in self.enemies:
            if not enemy.visible:
                continue
            enemy.step(clock)
            if fox.safe_steps or abs(enemy.x - fox.x) > 16 or not overlap(fox, enemy):
                continue
            if fox.speed_y > 0:
                enemy.visible = False
                fox.launch(BOUNCE)
                self.reward(ENEMY_POINTS, tunes.STOMP)
            else:
                self.hurt()

    def meet_lantern(self):
        """Passing a lantern lights it. The fox comes back to it after a fall."""
        lantern = self.lanterns[0]
        if self.fox.x >= lantern.x - 12 and self.fox.y <= lantern.y:
            self.home = self.lanterns.pop(0)
            lantern.play("lit")
            self.game.sound.play(tunes.HEAL)
            self.burst(lantern.x, lantern.y - 16, 5)

    def hurt(self):
        self.hearts = max(self.hearts - 1, 0)
        self.fox.safe_steps = SAFE_STEPS
        self.fox.launch(BOUNCE)
        self.scene.camera.shake(3, 10)
        self.game.sound.play(tunes.HURT)

"""The title and the ending: one place, before and after the lamp is lit."""

import tunes

from tilebeam import WHITE, YELLOW, Scene, Sprite, Sprites, Text
from tilebeam.kit import Pool

LIGHTING_STEP = 60


class Lighthouse:
    def __init__(self, game, level):
        self.game = game
        self.console = console = game.console
        start = level.find("start")
        self.lamp = level.find("lamp")
        self.fox = Sprite(game.fox_art, start.x, start.y)
        self.fox.play("idle")
        self.glints = Pool(game.glint_art, 8, animation="fade")
        self.sprites = level["Objects"].sprites
        self.sprites.append(self.fox)
        self.scene = Scene(level, self.glints)
        # The tower stands near the right edge. On a low screen the words go beside it, not above.
        self.scene.camera.x = self.lamp.x - console.width * 5 // 6
        self.scene.camera.y = self.lamp.y - 32
        low = console.height < 200
        self.middle = console.width * 3 // 8 if low else console.width // 2
        self.top = 6 if low else 24

    def write(self, words, y, color=WHITE):
        text = self.scene.add(Text(words, y=self.top + y, color=color))
        text.x = self.middle - text.width // 2
        return text

    def send_glint(self, speed_x, speed_y):
        self.glints.spawn(self.fox.x - 9, self.fox.y - 15, speed_x, speed_y, steps=15)

    def draw(self):
        self.glints.move()
        self.console.show(self.scene)

    def show_title(self):
        game = self.game
        logo = self.console.load("logo")
        self.scene.add(Sprites(Sprite(logo, self.middle - logo.width // 2, self.top), parallax=0))
        prompt = self.write("Press a key or touch", 34)
        self.write("Best %04d" % game.best, 46, YELLOW)
        game.sound.music(game.music)
        for step in self.console.frames():
            prompt.visible = step % 32 < 24
            if step % 12 == 0:
                self.send_glint(step % 5 * 20 - 60, -80)
            self.draw()
            if game.controls.confirmed():
                return

    def show_ending(self):
        game, at = self.game, self.lamp
        beam = Sprite(self.console.load("beam"), at.x, at.y)
        lamp = Sprite(self.console.load("lamp"), at.x, at.y)
        self.sprites += [beam, lamp]
        lamp.play("lit")
        record = "A new best!" if game.score == game.best else "Best %04d" % game.best
        story = self.write("The boats can come home.\n\nScore %04d   %s" % (game.score, record), 2)
        game.sound.music(tunes.WON, loop=False)
        for step in self.console.frames():
            lit = beam.visible = lamp.visible = step >= LIGHTING_STEP
            if step == LIGHTING_STEP:
                self.scene.camera.shake(2, 12)
                game.sound.music(game.music)
            if not lit and step % 2:  # from the fox's tail to the lamp, in 15 steps
                self.send_glint((at.x - self.fox.x) * 7 + step % 5 * 20, (at.y - self.fox.y) * 6)
            story.limit = max(step - LIGHTING_STEP, 0)
            beam.flip_x = step % 60 < 45
            self.draw()
            # Not at once: the player may still be pressing jump.
            if step > 2 * LIGHTING_STEP and game.controls.confirmed():
                return

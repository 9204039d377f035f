"""Wellspring: the village pond has run dry, and a mouse goes upstream to see why.

The arrows walk and A swings. With touch, the mouse walks to your finger and swings by itself.
To change a level, open its map in Tiled.
"""

from stage import HEARTS, KEY, Stage

from tilebeam import Sprite, Sprites, Text
from tilebeam.kit import Sound, Tune, play_levels

INK, PAPER = 1, 2  # pinned in assets.toml


class Game:
    """What outlasts a level."""

    def __init__(self, console):
        self.console = console
        console.touch.zones = ()  # the finger is where to go, and no pad
        self.sound = Sound(console, volume=30)
        self.mouse_art = console.load("mouse")
        self.slash_art = console.load("slash")
        self.icon_art = console.load("icons")
        self.key = Sprite(self.icon_art, 14 + 12 * HEARTS, 14, KEY)
        hearts = [Sprite(self.icon_art, 10 + 12 * at, 14) for at in range(HEARTS)]
        self.hud = Sprites(*(hearts + [self.key]), parallax=0)
        # A text keeps its room. Taking it now spares a search for it when the heap is full.
        self.box = Text(" " * 224, color=INK, background=PAPER)
        self.box.text = ""
        self.by_touch = False
        self.won = False

    def pressed(self, keys):
        """Was there a tap, or a press of one of these keys? It notes which the player uses."""
        touch = self.console.touch
        if touch.pressed or self.console.keys.pressed():
            self.by_touch = touch.down
            return touch.down or self.console.keys.pressed(keys)
        return False

    def play(self, console, level):
        """Play one level, and return the name of the next."""
        self.sound.music(Tune(level.properties.pop("music"), level.properties["beat_ms"]))
        logos = level.find_all("logo")
        stage = Stage(self, level)
        self.hud.visible = not logos
        if logos:
            logo = logos[0].sprite()
            logo.x = stage.mouse.x - logo.graphic.width // 2
            logo.y = stage.mouse.y - 8 - min(console.height // 2 - 4, 72)
            stage.actors.sprites.append(logo)
        if self.won:
            stage.flood()
            stage.say(level.properties["ending"])
            self.won = not logos
            return "title"
        if logos:
            stage.say(level.properties["opening"])
            return "village"
        return stage.play()


def main(console):
    play_levels(console, Game(console).play, "title")

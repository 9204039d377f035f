"""Wellspring: the village pond has run dry, and a mouse goes upstream to see why.

The arrows walk and A swings. With touch, the mouse walks to your finger and swings by itself.
To change a level, open its map in Tiled.
"""

from stage import Stage

from tilebeam.kit import Sound, play_levels


class Game:
    """What outlasts a level."""

    def __init__(self, console):
        self.console = console
        self.sound = Sound(console, volume=30)
        self.mouse_art = console.load("mouse")
        self.slash_art = console.load("slash")
        self.icon_art = console.load("icons")
        self.by_touch = False
        self.won = False

    def pressed(self, keys):
        """Was there a tap, or a press of one of these keys? It notes which the player uses."""
        touch = self.console.touch
        # A board's pad zones turn a touch into keys too; this game has no use for them.
        if touch.pressed or not touch.down and self.console.keys.pressed():
            self.by_touch = touch.down
            return touch.down or self.console.keys.pressed(keys)
        return False

    def play(self, console, level):
        """Play one level, and return the name of the next."""
        logos = level.find_all("logo")
        stage = Stage(self, level)
        if logos:
            logo = logos[0].sprite()
            logo.x = (console.width - logo.graphic.width) // 2
            logo.y = max(4, console.height // 2 - 72)
            stage.hud.sprites[:] = [logo]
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

"""Foxfire: carry a flame through wood, cave and cliffs, and light the lighthouse again."""

from controls import Controls
from lighthouse import Lighthouse
from stage import Stage

from tilebeam import BLACK
from tilebeam.kit import Saved, Sound, Tune, play_levels


class Game:
    """What outlasts a level."""

    def __init__(self, console):
        self.console = console
        self.controls = Controls(console)
        self.sound = Sound(console, volume=30)
        self.saved = Saved(console)
        self.fox_art = console.load("fox")
        self.glint_art = console.load("glint")
        self.music = None
        self.best = self.saved.get("best", 0)
        self.score = 0
        self.won = False

    def play(self, console, level):
        """Play one level, and return the name of the next."""
        self.music = Tune(level.properties["music"], level.properties["beat_ms"])
        if "next" not in level.properties:
            if self.won:
                Lighthouse(self, level).show_ending()
            else:
                Lighthouse(self, level).show_title()
            following = "lighthouse" if self.won else "forest"
            self.won = False
            self.score = 0
            return following
        self.won = Stage(self, level).play()
        self.best = max(self.best, self.score)
        self.saved.save(best=self.best)
        return level.properties["next"] if self.won else "lighthouse"


def main(console):
    console.palette[BLACK] = 0x24142C  # the art's own darkest colour
    play_levels(console, Game(console).play, "lighthouse")

"""Foxfire: carry a flame through wood, cave and cliffs, and light the lighthouse again.

It is made to fit a classic ESP32, where code takes RAM too. So its few words are pictures, which
need no font, and the title's code is loaded only while it runs.
"""

import sys

from controls import Controls
from stage import Stage

from tilebeam import Scene, Sprite
from tilebeam.kit import Saved, Sound, Tune, play_levels


class Game:
    """What outlasts a level."""

    def __init__(self, console):
        self.console = console
        # Loaded once, and first, while the heap is in one piece.
        self.fox_art = console.load("fox")
        self.hud_art = console.load("hud")
        self.glint_art = console.load("glint")
        self.controls = Controls(console)
        self.sound = Sound(console, volume=30)
        self.saved = Saved(console)
        self.score = 0
        self.won = False

    def announce(self, name):
        console = self.console
        art = console.load(name)
        scene = Scene(Sprite(art, (console.width - art.width) // 2, console.height // 2 - 8))
        for step in console.frames():
            console.show(scene)
            if step == 30:
                return

    def play(self, console, level):
        """Play one level, and return the name of the next."""
        about = level.properties
        self.sound.music(Tune(about.pop("music"), about["beat_ms"]))
        if "next" in about:
            self.announce(about["title"])
            self.won = Stage(self, level).play()
            if not self.won:
                self.announce("words/lost")
            return about["next"] if self.won else "lighthouse"

        import lighthouse

        del sys.modules["lighthouse"]
        best = max(self.score, self.saved.get("best", 0))
        self.saved.save(best=best)
        ended = self.won
        lighthouse.visit(self, level, best)
        self.won = False
        self.score = 0
        return "lighthouse" if ended else "forest"


def main(console):
    play_levels(console, Game(console).play, "lighthouse")

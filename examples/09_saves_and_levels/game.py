"""Changing level, and saved data. Walk to the acorns; start again, and the game remembers.

Each map names the next in a property. Only one of them is in memory at a time.
"""

from tilebeam import BLACK, Scene, Sprite
from tilebeam.kit import Number, Saved, overlap, play_levels


def main(console):
    saved = Saved(console)
    art = console.load("mouse")

    def play(console, level):
        start, goal = level.find("start"), level.find("exit")
        mouse = Sprite(art, start.x, start.y)
        trips = Number("TRIPS ", 3, saved.get("trips", 0), x=2, y=2, background=BLACK)
        scene = Scene(level, mouse, trips)
        for _ in console.frames():
            mouse.x += 3 * console.keys.dx
            mouse.y += 3 * console.keys.dy
            scene.camera.follow(mouse)
            console.show(scene)
            if overlap(mouse, goal):
                break
        # Save at events, not at every step: it takes time, and wears the flash.
        saved.save(level=level.properties["next"], trips=trips.value + 1)
        return level.properties["next"]

    play_levels(console, play, saved.get("level", "east"))

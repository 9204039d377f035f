"""Collect the coins. Left and right run; up or A jumps. Edit assets/level.tmx in Tiled."""

from tilebeam import BLACK, UP, A, Scene
from tilebeam.kit import Body, Number, Sound, Tune, overlap

# Speeds are in hundredths of a pixel a step.
RUN = 250
JUMP = 900
GRAVITY = 70
CRAWL = 60

# What collides: x, y, width and height, from between the feet.
HERO_BOX = (-5, -14, 10, 14)
SLIME_BOX = (-6, -8, 12, 8)

COIN = Tune("b5 e6:2", beat_ms=60)
OUCH = Tune("400>100", beat_ms=300)


def main(console):
    level = console.load("level")
    start = level.find("start")
    hero = Body(console.load("hero"), level, start.x, start.y, HERO_BOX, GRAVITY)
    art = console.load("slime")
    slimes = [Body(art, level, at.x, at.y, SLIME_BOX) for at in level.find_all("slime")]
    coins = Number("COINS ", digits=2, x=2, y=2, color=BLACK)
    scene = Scene(level, slimes, hero, coins)
    sound = Sound(console)
    keys = console.keys

    for _ in console.frames(fps=30):
        hero.speed_x = keys.dx * RUN
        if hero.on_ground and keys.pressed(A | UP):
            hero.speed_y = -JUMP
        hero.move()
        if keys.dx:
            hero.flip_x = keys.dx < 0
        hero.play("jump" if not hero.on_ground else "run" if keys.dx else "idle")

        if hero.take("coin"):
            coins.value += 1
            sound.play(COIN)

        hurt = hero.y > level.height
        for slime in slimes:
            if slime.hit_wall:
                slime.flip_x = not slime.flip_x
            slime.speed_x = -CRAWL if slime.flip_x else CRAWL
            slime.move()
            slime.play("walk")
            hurt = hurt or overlap(hero, slime)
        if hurt:
            hero.place(start.x, start.y)
            sound.play(OUCH)

        scene.camera.follow(hero)
        console.show(scene)

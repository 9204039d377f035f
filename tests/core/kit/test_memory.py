"""What the kit costs a board, under real MicroPython."""

import pytest

from support.micropython import run_micropython
from tilebeam_host.assets.building import build_game
from tilebeam_host.cli.new import new

START = """
import gc, micropython, sys
from tilebeam import Console, Scene, Sprite, Sprites
from tilebeam.assets.store import Assets
from tilebeam.io.display import Display
console = Console(Display(160, 128), assets=Assets(%r))
"""

EVERYTHING = """
from tilebeam.kit import (
    Body, Number, Pool, Random, Sound, TextBox, Tune, overlap, pixels_overlap, properties_at,
    solid_at, sort_by_y, to_back, to_front,
)

def main():
    level, art = console.load("level"), console.load("hero")
    start = level.find("start")
    hero, other = Body(art, level, 56, 100, gravity=70), Sprite(art, 60, 190)
    actors, pool = Sprites(hero, other), Pool(art, 4, gravity=9, animation="run")
    score, box, dice, sound = Number("S"), TextBox(0, 0, 160), Random(), Sound(console)
    scene, effect, cards = Scene(level, actors, pool, score, box), Tune("c5>c6 -"), [1, 2, 3]
    sound.music(Tune("c4 c4 e4"))
    box.say("Typed out while the heap is locked.")
    counts = [0] * 8
    for step in console.frames():
        if step == 1:
            micropython.heap_lock()
        hero.speed_x = dice.between(-300, 300)
        if hero.on_ground:
            hero.speed_y = -900
        if step % 50 == 49:
            hero.place(56, 190)
            sound.play(effect)
            pool.clear()
        elif dice.chance(5):
            sound.tone(dice.choice(cards) * 100)
        hero.move()
        pool.spawn(hero.x, hero.y, 100, -100, 3)
        pool.move()
        counts[0] += hero.touches("coin") and hero.take("coin")
        counts[1] += overlap(hero, other) or overlap(hero, start)
        counts[2] += pixels_overlap(hero, other)
        counts[3] += pool.hit(other) is not None
        counts[4] += solid_at(level, hero.x, hero.y)
        counts[5] += len(properties_at(level, hero.x, hero.y))
        counts[6] += console.speaker.freq_hz and sound.playing
        counts[7] += box.visible
        dice.shuffle(cards)
        to_front(actors, hero)
        to_back(actors, hero)
        sort_by_y(actors)
        score.value += 7
        box.update(step == 60)
        console.show(scene)
        if step == 300:
            break
    micropython.heap_unlock()
    print(all(counts), score.text)

main()
"""

MOVEMENT = """
from tilebeam import LADDER, Graphic, TileMap, TileSet
from tilebeam.kit import (
    Body, Climber, DistanceField, Platform, Timer, Tween, can_see, make_slope, make_solid, solid_at
)

def main():
    level = TileMap.from_hex(TileSet(8, 8, bytes(192)), "00000000 00000030 00210030 11111111")
    make_solid(level)
    make_solid(level, 3, flags=LADDER)
    make_slope(level, 2, range(1, 9))
    art = Graphic(4, 4)
    hero, crate = Climber(art, level, gravity=50), Body(art, level, 36, 0)
    lift = Platform(art, 36, 4)
    lift.carry(hero, crate)
    hero.stop_at(crate)
    field, glide, timer = DistanceField(level), Tween(36, 40, 9, bounce=True), Timer(70, True)
    counts = [0] * 5
    micropython.heap_lock()
    for step in range(200):
        lift.move_to(glide.tick(), 4)
        hero.speed_x = 0 if hero.climbing else 100
        hero.move(climb=-100)
        field.aim(hero.x, hero.y)
        counts[0] += hero.climbing
        counts[1] += field.steer(crate, 100) and field.way(0, 0) and field.steps(0, 0)
        counts[2] += can_see(level, 0, 20, hero.x, hero.y)
        counts[3] += solid_at(level, hero.x, 22)
        counts[4] += crate.against(lift)
        if timer.tick():
            hero.place(0, 0)
    micropython.heap_unlock()
    print(all(counts))

main()
"""

CONTROLS = """
from tilebeam import DOWN, RIGHT
from tilebeam.kit import Button, Form, Menu, Pad, Slider

def main():
    menu, slider = Menu(console, x=100), Slider(console, "S", 0, 0, 80)
    form = Form(console, slider, Button(console, "B", 0, 30, 80))
    scene = Scene(Pad(console), form, menu)
    menu.open(["label %d" % at for at in range(20)], can_cancel=False)
    fingers = [(10, 10), (60, 10), None, (10, 40), None, (120, 116), None] + [(40, 120)] * 30
    worked = furthest = 0
    for step in console.frames():
        if step == 1:
            micropython.heap_lock()
        console.touch.finger = fingers[step % len(fingers)]
        menu.update()
        worked += form.update() is not None
        furthest = max(furthest, menu.selected)
        console.show(scene)
        if step == 99:
            break
    micropython.heap_unlock()
    print(worked > 4 and furthest > 12)

main()
"""

LEVELS = """
from tilebeam.kit import Body, play_levels
used = [0] * 102
count = 0

def play(console, level):
    global count
    scene = Scene(level, Body(console.load("hero"), level))
    for _ in console.frames():
        console.show(scene)
        break
    gc.collect()
    used[count] = gc.mem_alloc()
    count += 1
    return "level" if count < len(used) else None

load = console.assets.load
before_load = [0]

def measured_load(name):
    if name == "level":
        before_load[0] = gc.mem_alloc()
    return load(name)

console.assets.load = measured_load
play_levels(console, play, "level")
print(max(used[2:]) - used[1], used[-1] - before_load[0])
"""


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("memory")
    new(folder)
    return START % str(build_game(folder).assets_dir)


def test_a_frame_that_uses_everything_allocates_nothing(start):
    assert run_micropython(start + EVERYTHING) == "True S02107\n"


def test_nor_does_movement(start):
    assert run_micropython(start + MOVEMENT) == "True\n"


def test_nor_do_open_menus_and_forms(start):
    assert run_micropython(start + CONTROLS) == "True\n"


def test_a_hundred_changes_of_level_leave_the_heap_as_it_was(start):
    grown, freed_before_loading = map(int, run_micropython(start + LEVELS).split())
    assert grown <= 0  # it has been seen to shrink by a block
    assert freed_before_loading > 20 * 256  # more than the tiles' pixels


def test_only_what_is_named_is_loaded():
    code = """
import sys
from tilebeam.kit import Random
print([name for name in sys.modules if name.startswith("tilebeam.kit.")])
"""
    assert run_micropython(code) == "['tilebeam.kit.random']\n"

import gc
import weakref
from itertools import islice
from types import SimpleNamespace

import pytest

from support.micropython import run_micropython
from tilebeam import LEFT, RIGHT, A, Console, Graphic, Scene, Sprite
from tilebeam.io import events
from tilebeam.io.clock import Clock, ticks_add, ticks_diff
from tilebeam.io.display import Display


class SlowDisplay(Display):
    def __init__(self, clock, picture_ms):
        super().__init__(32, 16)
        self.clock, self.picture_ms, self.pictures = clock, picture_ms, 0

    def end_frame(self):
        self.pictures += 1
        self.clock.sleep_us(1000 * self.picture_ms)


def slow_console(picture_ms):
    clock = Clock()
    return Console(SlowDisplay(clock, picture_ms), clock=clock)


@pytest.mark.parametrize(
    ("picture_ms", "seconds", "pictures"),
    [(0, 10, 300), (30, 10, 300), (50, 10, 200), (100, 10, 100), (200, 15, 75)],
)
def test_a_game_keeps_its_speed_until_three_pictures_in_a_row_are_skipped(
    picture_ms, seconds, pictures
):
    console, scene = slow_console(picture_ms), Scene()
    for _ in islice(console.frames(30), 300):
        console.show(scene)
    assert console.clock.ticks_ms() == pytest.approx(1000 * seconds, rel=0.03)
    assert console.display.pictures == pytest.approx(pictures, rel=0.03)
    assert console.time_ms == 299 * 1000 // 30


def test_a_skipped_picture_is_drawn_if_no_other_follows():
    console, scene = slow_console(80), Scene()
    counts = []
    for step in islice(console.frames(30), 4):
        if step < 2:
            console.show(scene)
        counts.append(console.display.pictures)
    assert counts == [1, 1, 1, 2]


@pytest.mark.parametrize(
    "afterwards",
    [Console.close, Console.forget_scene, Console.finish_picture, lambda c: next(c.frames())],
)
def test_a_picture_skipped_in_a_loops_last_step_is_drawn_once(afterwards):
    console, scene = slow_console(80), Scene()
    for _ in islice(console.frames(30), 2):
        console.show(scene)
    assert console.display.pictures == 1
    afterwards(console)
    assert console.display.pictures == 2
    console.close()
    assert console.display.pictures == 2


def test_on_a_board_a_games_sleep_draws_it_but_not_a_drivers_or_another_threads():
    printed = run_micropython("""
import _thread, time as real
from tilebeam import Console, Scene
from tilebeam.io.display import Display
from tilebeam_esp32.clock import BoardClock

display, scene = Display(8, 8), Scene()
display.end_frame = lambda: print("drawn")
console = Console(display, clock=BoardClock())
from time import *
for step in console.frames(1000):
    real.sleep_ms(3)
    console.show(scene)
    if step:
        break
sleep_ms(1)
other = _thread.allocate_lock()
other.acquire()
_thread.start_new_thread(lambda: (sleep_ms(5), other.release()), ())
other.acquire()
print("pause", ticks_diff(3, 1))
sleep(0.01)
console.close()
import time
print(time is real)
""")
    assert printed.split() == ["drawn", "pause", "2", "drawn", "True"]


@pytest.mark.parametrize("limit_ms", [1 << 29, 1 << 30, 1 << 31, 1 << 32])
def test_animations_keep_their_course_for_weeks(limit_ms):
    printed = run_micropython(f"""
from tilebeam import *
from tilebeam.io.display import Display

console = Console(Display(16, 16))
console.time_ms = start_ms = {limit_ms} // 1200 * 1200 - 1200
sheet = Graphic(8, 8, frames=3)
sheet.animations["once"] = Animation((0, 1, 2), 100, loop=False)
sheet.animations["round"] = Animation((0, 1, 2), 100)
once, round = Sprite(sheet), Sprite(sheet)
once.play("once")
round.play("round")
level = TileMap(TileSet(8, 8, bytes(192)), 2, 2)
level.remap.animate(1, sheet.animations["once"])
level.remap.animate(2, sheet.animations["round"])
scene = Scene(level, once, round)
for step in console.frames(10):
    console.show(scene)
    print(once.frame, +once.finished, round.frame, level.remap[1], level.remap[2])
    if step == 29:
        break
""")
    expected = [f"{min(n, 2)} {int(n > 2)} {n % 3} 2 {n % 3}" for n in range(30)]
    assert printed.splitlines() == expected


def test_an_observer_hears_of_everything_in_order(monkeypatch):
    heard = []
    monkeypatch.setattr(Console, "observer", lambda console, event: heard.append(event))
    console = Console(Display(8, 8))
    for _ in islice(console.frames(), 2):
        console.show(Scene())
    console.close()
    step = [events.STEP_ENDED, events.STEP_BEGINS, events.GAME_RESUMES]
    step += [events.SHOW_BEGINS, events.SHOW_ENDED]
    assert heard == [events.OPENED, *step, *step, events.CLOSING]


def test_only_three_steps_of_a_long_pause_are_made_up_for():
    console = slow_console(0)
    for step in islice(console.frames(50), 11):
        console.clock.sleep_us(2_000_000 * (step == 0))
    assert console.clock.ticks_ms() == 2000 + (9 - 3) * 20


def test_keys_of_all_devices_are_joined_and_have_edges():
    script = iter([RIGHT, RIGHT | A, A, LEFT | RIGHT])
    inputs = [SimpleNamespace(read=lambda _: next(script)), SimpleNamespace(read=lambda _: 0)]
    console = Console(Display(8, 8), inputs)
    keys = console.keys
    seen = [
        (keys.dx, keys.held(A), keys.pressed(A), keys.released(A))
        for _ in islice(console.frames(), 4)
    ]
    assert seen == [(1, 0, 0, 0), (1, 1, 1, 0), (0, 1, 0, 0), (0, 0, 0, 1)]


def test_ticks_wrap_as_a_boards_do():
    last = (1 << 30) - 1
    assert (ticks_add(last, 3), ticks_add(2, -3)) == (2, last)
    assert (ticks_diff(2, last), ticks_diff(last, 2)) == (3, -3)


def test_loading_lets_go_of_the_last_scene():
    graphic = Graphic(8, 8)
    alive = weakref.ref(graphic)
    assets = SimpleNamespace(attach=lambda *_: None, load=lambda _: (gc.collect(), alive())[1])
    assets.packed_cache = None
    console = Console(Display(8, 8), assets=assets)
    console.keeps_scene = False  # other tests import Screen
    console.show(Scene(Sprite(graphic), graphic))
    del graphic
    assert console.load("next") is None


def test_nothing_a_game_changes_in_its_loop_allocates():
    printed = run_micropython("""
import micropython
from tilebeam import *
from tilebeam.io.display import Display
from tilebeam.render.painter import Painter

display = Display(96, 64)
display.scroll_axis = 1
display.set_palette = lambda palette, changed: True
console = Console(display)
console.clock._us = (1 << 30) - 500_000  # the ticks wrap during the run
tiles = TileSet(8, 8, bytes(range(192)))
level = TileMap(tiles, 50, 50, loop_x=True)
level.remap.animate(3, Animation((0, 1 | FLIP_X), 70))
wave = TileMap.from_hex(tiles, "0120 2100")
wave.shifts = LineShifts(20)
sheet = Graphic(8, 8, frames=2)
sheet.animations["walk"] = Animation((0, 1), (40, 90))
hero, shot, score, back = Sprite(sheet), Sprite(sheet), Text("é 000"), Graphic(20, 20)
scene, painter = Scene(level, wave, back, score, hero, shot), Painter(back)
scene.camera.bounds(0, 0, 1 << 29, 400)
for step in console.frames():
    if step == 2:
        micropython.heap_lock()
    elif step == 100:
        break
    hero.x += 5_000_000 if step == 50 else 3
    hero.play("walk")
    scene.camera.follow(hero)
    if step == 20:
        scene.camera.shake(3, 10)
    scene.add(shot) if step & 1 else scene.remove(shot)
    score.set_digits(step, 3)
    score.visible = step & 8
    level.set(1, 1, step & 3)
    wave.theme = step & 1
    wave.shifts.x[3] = -step
    tiles.set(0, 0, step)
    back.set(4, 4, step)
    painter.place(score)
    painter.draw(score)
    console.palette[3] = step
    console.show(scene)
micropython.heap_unlock()
print(score.text)
""")
    assert printed.strip() == "e 099"

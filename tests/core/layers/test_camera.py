from types import SimpleNamespace

from tilebeam import Console, Graphic, Scene, Sprite
from tilebeam.io.display import Display


def following(x, y, width=1000, height=1000):
    hero = Sprite(Graphic(10, 20, anchor_x=5, anchor_y=20), x, y)
    scene = Scene(SimpleNamespace(layers=[], width=width, height=height, background=4), hero)
    scene.camera.dead_zone(20, 10)
    scene.camera.follow(hero)
    console = Console(Display(100, 60))
    console.show(scene)
    return console, scene, hero


def test_the_first_picture_is_centred_on_the_target():
    _, scene, _ = following(300, 200)
    assert (scene.camera.x, scene.camera.y, scene.background) == (250, 160, 4)


def test_the_target_roams_the_dead_zone():
    _, scene, hero = following(300, 200)
    places = []
    for hero.x in (310, 313, 295, 290):
        scene.camera.follow(hero)
        places.append(scene.camera.x)
    assert places == [250, 253, 253, 250]


def test_the_camera_stays_inside_the_level():
    console, scene, _ = following(995, 5)
    assert (scene.camera.x, scene.camera.y) == (900, 0)
    scene.camera.y = 5000
    console.show(scene)
    assert scene.camera.y == 940
    scene.camera.unbound()
    scene.camera.y = 5000
    console.show(scene)
    assert scene.camera.y == 5000


def test_a_level_smaller_than_the_screen_stays_at_the_top_left():
    _, scene, _ = following(40, 40, width=50, height=50)
    assert (scene.camera.x, scene.camera.y) == (0, 0)


def test_a_shake_dies_away_and_leaves_the_camera_where_it_was():
    console, scene, _ = following(300, 200)
    scene.camera.shake(4, 8)
    reach = []
    for _ in range(9):
        console.show(scene)
        reach.append(max(abs(scene.camera.shake_x), abs(scene.camera.shake_y)))
    assert reach == [4, 4, 3, 3, 2, 2, 1, 1, 0]
    assert (scene.camera.x, scene.camera.y) == (250, 160)

"""What the linker keeps, and that linked games do what they do unlinked."""

import textwrap

import pytest

from support.tiled import save_image
from support.virtual import Player, write_game
from tilebeam_host.boards import load_board
from tilebeam_host.errors import GameError
from tilebeam_host.runtime import run_on_board
from tilebeam_host.toolchain.linker import RESIDENT, link_texts
from tilebeam_host.toolchain.mpy import Mpy

CYD = load_board("cyd")
EMPTY = "from tilebeam import Scene\ndef main(console): console.show(Scene())"


def printed(tmp_path, capsys, code, runtime, board=CYD):
    run_on_board(write_game(tmp_path, textwrap.dedent(code)), board, Player(5), runtime)
    return capsys.readouterr().out


def machine_bytes(linked):
    path = linked.compiled_engine("xtensawin") / f"{RESIDENT}.mpy"
    return sum(Mpy(path.read_bytes()).machine_code_sizes)


def test_a_game_pays_only_for_what_it_uses_on_its_board():
    empty = link_texts({"game.py": EMPTY}, CYD, ())
    resident = empty.engine[RESIDENT]
    for absent in (
        "class Text",
        "class Body",
        "class SSD1306",
        "class Graphic",
        "whole number",
        "E00F31",
    ):
        assert absent not in resident
    assert "class Font" in empty.engine["tilebeam_crash"] and "class Font" not in resident
    code = EMPTY + "\nfrom tilebeam import Sprite\ndef aim(scene): scene.camera.follow(Sprite(0))"
    fuller = link_texts({"game.py": code}, CYD, ())
    assert "def follow" in fuller.engine[RESIDENT]
    assert fuller.shares["tilebeam.camera"] > empty.shares["tilebeam.camera"]
    assert machine_bytes(empty) + 1000 < machine_bytes(fuller)


WAYS_TO_IMPORT = """
    import tilebeam, math as maths
    import tilebeam.kit.random
    import tilebeam.io.keys as keys
    from tilebeam import *
    from tilebeam import kit
    from tilebeam.kit import (
        Random as Dice,  # é
        overlap); LATER = 3
    TYPE_CHECKING = False
    if TYPE_CHECKING:
        from tilebeam.planes.screen import Screen
    try:
        from tilebeam import Absent
    except ImportError:
        Absent = None

    class Hero(Sprite):
        def __init__(self):
            super().__init__(Graphic(2, 2), y=7)
            self._mine = self.AF_INET = 1

    def main(console):
        from tilebeam.graphics.palette import Palette
        print(tilebeam.Scene is Scene, kit.Random is Dice is tilebeam.kit.random.Random)
        print(keys.A, A, LATER, Absent, maths.floor(2.5), Hero().y, type(Palette()).__name__)
        print(type(console.backlight)(__import__("machine").Pin(22)) is not None)
        console.show(Scene(Hero(), Text("a", **{"color": RED})))
"""
PRIVATE_NAMES = """
    from tilebeam import Graphic, Scene
    def main(console):
        console.keys._held = 16
        print(Graphic(3, 2)._width, console.keys.held(), hasattr(Scene(), "remove"))
"""
COMPUTED_NAMES = """
    from tilebeam import Scene
    def main(console):
        camera = Scene().camera
        print(getattr(camera, "sha" + "ke") is not None, getattr(console.keys, "_he" + "ld"))
"""
TEXT_IMPORT = """
    def main(console):
        print(__import__("tilebeam." + "scene", None, None, ["Scene"]).Scene().background)
"""


@pytest.mark.parametrize(
    "code, expected",
    [
        (WAYS_TO_IMPORT, "True True\n16 16 3 None 2 7 Palette\nTrue\n"),
        (PRIVATE_NAMES, "3 True True\n"),
        (COMPUTED_NAMES, "True 0\n"),
        (TEXT_IMPORT, "0\n"),
    ],
    ids=["imports", "private", "computed", "text"],
)
def test_a_linked_game_does_what_python_says(tmp_path, capsys, code, expected):
    assert printed(tmp_path, capsys, code, "micropython") == expected


@pytest.mark.parametrize(
    "code",
    [textwrap.dedent(TEXT_IMPORT), "import tilebeam.console\ntilebeam.console.MAX_SKIPS = 1"],
)
def test_a_game_that_cannot_be_linked_is_told_its_line(code):
    (note,) = link_texts({"game.py": code}, CYD, ()).notes
    assert "is not linked" in note and ("game.py:3 " in note or "game.py:2 " in note)


def test_a_traceback_names_the_games_line_and_the_engines_message(tmp_path, capsys):
    code = "from tilebeam import (\n  Graphic,\n  Scene,\n)\ndef main(console):\n  Graphic(0, 1)"
    with pytest.raises(GameError, match=r'(?s)"game.py", line 6, in main.*width must be a whole'):
        printed(tmp_path, capsys, code, "micropython")


def test_drivers_built_on_the_pc_draw_what_those_built_on_the_board_do(tmp_path):
    code = """
        from tilebeam import WHITE, Scene, Text
        def main(console):
            scene = Scene(Text("Hi", color=WHITE))
            console.led.set(0x00FF00)
            for _ in console.frames():
                console.show(scene)
        """
    program, board = write_game(tmp_path, code), CYD
    linked, whole = (run_on_board(program, board, Player(3), r) for r in ("micropython", "cpython"))
    assert linked.picture().any() and (linked.picture() == whole.picture()).all()
    assert (linked.leds, linked.backlight) == (whole.leds, whole.backlight)


def test_loading_code_comes_from_flash_each_time_and_leaves_nothing(tmp_path, capsys):
    save_image(tmp_path / "assets/dot.png", [[[1, 2, 3]]])
    code = """
        import gc, sys
        def main(console):
            used = [0] * 4
            for turn in range(4):
                try:
                    console.load("absent")
                except ValueError as error:
                    message = str(error)
                width = console.load("dot").width
                gc.collect()
                used[turn] = gc.mem_alloc()
            print(width, used[3] - used[1] < 600, "tilebeam_rare" in sys.modules, message)
        """
    assert printed(tmp_path, capsys, code, "micropython").startswith(
        "1 True False there is no asset named 'absent'. Name a file in assets/"
    )
    linked = link_texts({"game.py": textwrap.dedent(code)}, CYD, ["graphic assets"])
    assert "TLBM" not in linked.engine[RESIDENT] and "no asset named" in linked.messages
    files = {path.name for path in linked.compiled_engine(CYD.arch).iterdir()}
    assert "tilebeam_linked.bin" in files and len(files) == 6


def test_methods_that_a_rare_function_borrows_are_freed_after_it(tmp_path, capsys):
    """`TextBox` brings in the constructors of a map, a tile set and more: over 1,500 bytes."""
    code = """
        import gc
        from tilebeam.kit import TextBox
        def main(console):
            gc.collect()
            before = gc.mem_alloc()
            TextBox(0, 0, 80)
            for _ in console.frames():
                gc.collect()
                print(gc.mem_alloc() - before)
                return
        """
    assert int(printed(tmp_path, capsys, code, "micropython")) < 1500


def shares_of(body):
    code = f"from tilebeam.kit import Number\ndef main(console): {body}"
    return link_texts({"game.py": code}, CYD, ()).shares


def test_what_a_game_never_names_is_left_out():
    plain, number, lamp = (
        shares_of("Number()"),
        "tilebeam.kit.number",
        "tilebeam_esp32.outputs.leds",
    )
    assert shares_of("Number(decimals=1)")[number] > 2 * plain[number]
    fullest = shares_of("Number(**console.led)")
    assert fullest[number] > 2 * plain[number] and lamp in fullest and lamp not in plain


def test_a_level_brings_no_code_to_make_or_change_maps_into_ram():
    code = "def main(console): console.load('a')"
    linked = link_texts({"game.py": code}, CYD, ["level assets", "paging", "paged cells"])
    maps = linked.engine[RESIDENT].partition("class TileMap")[2].partition("\nclass ")[0]
    assert "def " in maps and "def __init__" not in maps and "def set" not in maps


def test_a_lamp_that_the_game_never_names_is_held_dark(tmp_path):
    code = """
        from machine import Pin
        def main(console):
            assert [Pin(number).value() for number in (4, 16, 17)] == [1, 1, 1]
        """
    last = run_on_board(write_game(tmp_path, code), CYD, Player(2), "micropython")
    assert last.leds == [(0, 0, 0)]


def test_number_formats_work_linked(tmp_path, capsys):
    code = """
        from tilebeam.kit import Number
        def main(console):
            print(Number("T", 2, -1.5, signed=True, decimals=1, pad=" ", suffix="C").text)
        """
    assert printed(tmp_path, capsys, code, "micropython") == "T -1.5C\n"

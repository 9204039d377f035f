from support.micropython import run_micropython


def test_every_way_to_import_works_on_micropython_and_text_waits_until_named():
    printed = run_micropython("""
import sys
from tilebeam import Scene
print("tilebeam.layers.text" in sys.modules)
from tilebeam import kit, planes
from tilebeam import *
from tilebeam.kit import *
assert all(globals()[name].__name__ == name for name in kit.__all__)
print(kit.Body.__name__, planes.__name__, Text.__name__, Font.__name__, LineShifts.__name__)
print(hasattr(sys.modules["tilebeam"], "Txet"))
""")
    assert printed.split() == "False Body tilebeam.planes Text Font LineShifts False".split()


def test_a_bool_is_a_whole_number_on_micropython_too():
    code = "from tilebeam import TileMap, TileSet\nlayer = TileMap(TileSet(1, 1, b'ab'), 1, 1)\n"
    assert run_micropython(code + "layer.set(False, 0, True)\nprint(layer.get(0, 0))") == "1\n"

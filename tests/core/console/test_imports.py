from support.micropython import run_micropython


def test_every_way_to_import_works_on_micropython_and_text_waits_until_named():
    printed = run_micropython("""
import sys
from tilebeam import Scene
print("tilebeam.layers.text" in sys.modules)
from tilebeam import kit, planes
from tilebeam import *
print(kit.Body.__name__, planes.__name__, Text.__name__, Font.__name__, LineShifts.__name__)
print(hasattr(sys.modules["tilebeam"], "Txet"))
""")
    assert printed.split() == "False Body tilebeam.planes Text Font LineShifts False".split()

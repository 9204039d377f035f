from support.micropython import run_micropython

CONSOLE = """
import gc
from tilebeam import Console, Scene
from tilebeam.io.display import Display

class Assets:
    attach = load = lambda *_: None

console = Console(Display(16, 16), assets=Assets())
scene = Scene()
console.show(scene)
"""


def test_the_search_for_a_call_s_words_passes_no_holes():
    printed = run_micropython(
        CONSOLE
        + """
def blocks_passed():
    first_free = id((console,))
    return (id((console,) * 20) - first_free) // 32

kept = [(number,) for number in range(4000)]
for number in range(0, 4000, 2):
    kept[number] = None
gc.collect()
before = max(blocks_passed() for _ in range(500))
gc.collect()
for step in console.frames(1000):
    if step == 1:
        print(before, blocks_passed())
        break
"""
    )
    before, after = map(int, printed.split())
    assert before > 1000
    assert after <= 2


def test_a_nearly_full_heap_is_collected_early_from_a_load_to_the_next_picture():
    printed = run_micropython(
        CONSOLE
        + """
gc.threshold(64_000)
console.load("roomy")
print(gc.threshold())
ballast = []
while gc.mem_free() > 30_000:
    ballast.append(bytearray(4000))
for end in (lambda: console.show(scene), console.close):
    console.load("tight")
    console.load("tight")
    print(gc.threshold())
    end()
    print(gc.threshold())
""",
        heap_kb=512,
    )
    assert printed.split() == ["64000", "1024", "64000", "1024", "64000"]

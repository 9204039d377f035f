"""docs/systems.md maps the names of five systems to ours."""

import importlib
import inspect
import re

import pytest

from support import REFERENCE, ROOT, needs_reference

PAGE = (ROOT / "docs" / "systems.md").read_text("utf-8")
ROWS = [
    [cell.strip() for cell in line.split(" | ")]
    for line in PAGE.splitlines()
    if line.startswith("| ") and not line.startswith("| theirs")
]


def exists(path):
    first, *names = path.split(".")
    found = importlib.import_module(first)
    for at, name in enumerate(names):
        if inspect.ismodule(found) and not hasattr(found, name):
            try:
                importlib.import_module(f"{found.__name__}.{name}")
            except ModuleNotFoundError:
                return False
        if not hasattr(found, name):
            # An attribute that instances get when they are made.
            sources = map(inspect.getsource, getattr(found, "__mro__", ())[:-1])
            assigned = rf"self\.{name}\b(: [^=\n]+)? = "
            return at == len(names) - 1 and any(re.search(assigned, text) for text in sources)
        found = getattr(found, name)
    return True


def family(name):
    """A pattern for a name such as Draw[Gray]Buffer{8,16}_MODE, and for its stem."""
    name = re.sub(r"[\[{]", "(", name.replace(",", "|"))
    return re.sub(r"[\]}]", ")?", name).replace("_MODE", "(_[A-Z]+)?")


def test_each_of_our_names_exists():
    names = [name for row in ROWS for name in re.findall("`(.+?)`", row[1])]
    assert len(names) > 100
    assert [name for name in names if not name.startswith("tilebeam") or not exists(name)] == []


def test_a_wrong_name_would_be_noticed():
    assert exists("tilebeam.Console.width") and exists("tilebeam.canvas.files.read_gdg")
    for name in ("Console.wid", "canvas.file.read_gdg", "Graphic.fills", "Console.width.x"):
        assert not exists("tilebeam." + name)


@needs_reference
@pytest.mark.parametrize(
    "document, pattern",
    [
        ("appletini-draw-and-publish.txt", r"\bti_\w+|\bTI_E_\w+"),
        ("macchiato32.txt", r"\bm32_\w+(?=\()|\bm32_\w+_t\b|\bM32_PIXEL_FORMAT_\w+"),
        ("allegro-tile-engine.txt", r"\b(?:install|allegro|set|draw|load|create|text)_[a-z_]+"),
        ("extgraph-tilemap.txt", r"\b(?:Draw|Refresh|Create)\w*(?:Plane|Buffer)\w*"),
    ],
)
def test_each_of_their_names_is_on_the_page(document, pattern):
    theirs = set(re.findall(pattern, (REFERENCE / "spec" / document).read_text("utf-8")))
    assert len(theirs) > 5
    listed = [family(name) for row in ROWS for name in re.findall("`([\\w[\\]{},]+)`", row[0])]
    assert {name for name in theirs if not any(re.fullmatch(p, name) for p in listed)} == set()

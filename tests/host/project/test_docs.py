"""Every Python block in the manual runs."""

import re
import shutil
import subprocess
import sys
import textwrap

import pytest

from support import ROOT
from support.desktop import tilebeam
from tilebeam_host.boards import load_board
from tilebeam_host.mirror import Controls
from tilebeam_host.runtime import run_script
from tilebeam_host.testing import play

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(<!-- on a board -->\s*)?^ *```py(?:thon)?\n(.*?)^ *```", re.M | re.S)
KEYS = "4\n8 right\n2 a right\n4 left\n2 start\n2 b down"
STEPS = 22


def blocks():
    for page in PAGES:
        text = page.read_text("utf-8")
        for match in BLOCK.finditer(text):
            line = text.count("\n", 0, match.start(2))
            yield pytest.param(textwrap.dedent(match[2]), bool(match[1]), id=f"{page.name}:{line}")


@pytest.fixture(scope="module")
def new_game(tmp_path_factory):
    game = tmp_path_factory.mktemp("docs") / "cave"
    assert tilebeam("new", game) == 0
    assert tilebeam("build", game) == 0
    return game


@pytest.mark.parametrize("code, on_board", list(blocks()))
def test_block_runs(code, on_board, new_game, tmp_path):
    game = shutil.copytree(new_game, tmp_path / "cave")
    script = tmp_path / "block.py"
    script.write_text(code, "utf-8")
    if re.search(r"^def main\(console\)", code, re.M) and not re.search(r"^main\(", code, re.M):
        shutil.copy(script, game / "game.py")
        for runtime in ("cpython", "micropython"):
            assert play(game, KEYS, board="cyd" if on_board else None, runtime=runtime).frames
    elif on_board:
        # A fault raises GameError.
        run_script(script, load_board("cyd"), stop_in_time, "micropython")
    else:
        tests = ["-m", "pytest", "-q"] if "def test_" in code else []
        done = subprocess.run(
            [sys.executable, *tests, script.name],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr


def stop_in_time(frame):
    return Controls() if frame.number < STEPS else None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []

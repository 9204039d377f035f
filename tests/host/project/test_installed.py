"""Tilebeam as a user installs it, far from the checkout."""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import numpy as np
import pytest

from support import REFERENCE, ROOT, needs_reference
from support.desktop import read_gif, read_png
from support.virtual import in_rgb565

PROJECT = ["shared", "firmware", "host", "boards", "tests/corpus"]
PROJECT_FILES = ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]
DUNGEON = REFERENCE / "maps" / "tiny-dungeon"


def call(*command, cwd=None):
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env.pop("PYTHONPATH", None)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_project(folder):
    for name in PROJECT:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, folder)
    return folder


def install(folder, *requirement):
    """A new environment's bin folder. It borrows our libraries, but not the checkout."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # Python follows no .pth file in a folder that a .pth file adds.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"
    scripts = Path(paths["scripts"])
    call(scripts / "python", "-m", "pip", "install", "--no-compile", *offline, *requirement)
    return scripts


def installed_command(how, folder):
    project = copy_project(folder / "project")
    if how == "wheel":
        call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, project)
        [requirement] = folder.glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
        for words in ("init", "add .", "commit --no-gpg-sign --no-verify -m test"):
            call(*git, *words.split(), cwd=project)
        requirement = f"git+{project.as_uri()}"
    scripts = install(folder / "env", requirement)
    shutil.rmtree(project)
    return scripts / "tilebeam"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return installed_command("wheel", tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def git(tmp_path_factory):
    return installed_command("git", tmp_path_factory.mktemp("git"))


@needs_reference
@pytest.mark.parametrize("how", ["wheel", "git"])
def test_a_real_map_renders_and_reaches_the_glass(how, request, tmp_path):
    command = request.getfixturevalue(how)
    path, out = DUNGEON / "Tiled" / "sampleMap.tmx", tmp_path / "out.png"
    expected = read_png(DUNGEON / "expected.png", "RGBA")
    for runtime in ("cpython", "micropython"):
        call(command, "render", path, "-o", out, "--runtime", runtime, cwd=tmp_path)
        assert np.array_equal(read_png(out, "RGBA"), expected)
        out.unlink()
    options = "--board cyd --runtime micropython --headless --frames 1 --screenshot out.png"
    call(command, "run", path, *options.split(), cwd=tmp_path)
    assert np.array_equal(read_png(out), in_rgb565(expected[:240, :320]))


def test_a_new_game_moves_by_itself_on_every_kind_of_screen(wheel, tmp_path):
    call(wheel, "new", "g", cwd=tmp_path)
    for options in (
        "--frames 120",
        "--frames 40 --board cyd --runtime micropython",
        "--frames 40 --display ti89",
        "--frames 40 --display appletini",
    ):
        call(wheel, "run", "g", "--headless", "--record", "g.gif", *options.split(), cwd=tmp_path)
        assert len({picture.tobytes() for picture, _ in read_gif(tmp_path / "g.gif")}) > 2, options
        (tmp_path / "g.gif").unlink()


def test_the_wheel_carries_the_corpus(wheel):
    shipped = sorted(wheel.parents[1].rglob("tilebeam_host/data/tests/corpus/*.jsonl"))
    assert shipped
    assert [path.name for path in shipped] == sorted(
        path.name for path in ROOT.glob("tests/corpus/*.jsonl")
    )


def test_an_editable_install_copies_nothing_and_reads_the_checkouts_boards(tmp_path):
    project = copy_project(tmp_path / "project")
    scripts = install(tmp_path / "env", "--editable", project)
    shutil.copy(project / "boards" / "cyd.json", project / "boards" / "added-later.json")
    assert "added-later" in call(scripts / "tilebeam", "boards", "--json", cwd=tmp_path)
    assert not list((tmp_path / "env").rglob("cyd.json"))


def test_every_library_that_the_host_imports_is_a_declared_dependency():
    """The environments above borrow ours, where an undeclared one would go unnoticed."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["bench"]
    declared = {re.split("[<>=]", line)[0] for line in requirements} | {"tilebeam"}
    imported = set()
    for path in ROOT.glob("host/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    used = {providers[name][0].lower().replace("_", "-") for name in imported & providers.keys()}
    assert "numpy" in used
    assert used <= declared

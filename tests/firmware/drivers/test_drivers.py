"""Runs each file of cases/ in a process of its own, under both interpreters."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.micropython import run_micropython
from tilebeam_host.files import BOARDS_DIR

CASES = Path(__file__).parent / "cases"
NAMES = sorted(path.stem for path in CASES.glob("*_cases.py"))


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
@pytest.mark.parametrize("name", NAMES)
def test_cases(name, runtime, tmp_path):
    code = f"""
import sys
sys.path.insert(0, {str(CASES)!r})
import rig
rig.SCRATCH = {str(tmp_path)!r}
rig.BOARDS = {str(BOARDS_DIR)!r}
rig.run(__import__({name!r}).__dict__)
"""
    if runtime == "micropython":
        output = run_micropython(code)
    else:
        result = subprocess.run([sys.executable, "-Bc", code], capture_output=True, text=True)
        output = result.stdout + result.stderr
    count = (CASES / f"{name}.py").read_text().count("\ndef test_")
    assert output.endswith(f"{count} passed\n"), output

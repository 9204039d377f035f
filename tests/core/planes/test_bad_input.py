"""A mistake is a ValueError that names the argument, before anything is drawn."""

import runpy
from pathlib import Path

import pytest

from support.micropython import run_micropython
from support.planes import KERNEL_SETS, use_kernels

CASES = Path(__file__).with_name("bad_input_cases.py")


@pytest.mark.parametrize("name", KERNEL_SETS)
def test_under_cpython(name):
    use_kernels(name)
    assert runpy.run_path(CASES, run_name="cases")["PROBLEMS"] == []


def test_under_micropython():
    assert run_micropython(CASES.read_text() + "print(PROBLEMS)") == "[]\n"

import pytest

from support import ROOT
from support.canvas_cases import compare_with_plain
from support.guarded import use_guarded
from support.micropython import run_micropython
from tilebeam import kernels
from tilebeam_host.cpus import kernel_set


def test_numpy_agrees_with_the_definitions_between_guard_bytes():
    use_guarded(["canvas"])
    assert compare_with_plain(kernels.load("canvas"), 150) == 900


@pytest.mark.parametrize("name", ["shim", "xtensawin", "rv32imc"])
def test_viper_agrees_on_processors_that_check_bounds(name):
    kernels.use(kernel_set(name).package)
    assert compare_with_plain(kernels.load("canvas"), 25) == 150


def test_viper_agrees_on_micropython_between_guard_bytes():
    code = f"""
import sys
sys.path.append({str(ROOT / "tests" / "support")!r})
from canvas_cases import compare_with_plain
from guarded import use_guarded
from tilebeam import kernels
use_guarded(["canvas"])
print(compare_with_plain(kernels.load("canvas"), 150))
"""
    assert run_micropython(code) == "900\n"

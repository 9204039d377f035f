"""The original's own output, on the kernel sets that the tests of `conform` leave out."""

import json

import pytest

from support.planes import use_kernels
from tilebeam.conform.runner import check_line
from tilebeam_host.files import CORPUS_DIR

LINES = (CORPUS_DIR / "ti.jsonl").read_text().splitlines()
PLANES = [line for line in LINES if '"frames"' in line]
CALLS = [line for line in LINES if line not in PLANES]


def failures(lines):
    return {json.loads(line)["id"]: problem for line in lines if (problem := check_line(line))}


@pytest.mark.parametrize("name", ["plain", "xtensawin"])
def test_all_pass(name):
    use_kernels(name)
    assert len(LINES) == 300
    assert failures(LINES) == {}


@pytest.mark.parametrize("name", ["shim", "rv32imc"])
def test_every_single_call_passes_on_the_slow_checkers(name):
    # A plane's frames are these same calls again. `conform --kernels` runs them all.
    use_kernels(name)
    assert failures(CALLS + PLANES[::31]) == {}


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        (["big_crc"], "big_crc is"),
        (["crc"], "crc is"),
        *(
            (["frames", 2, key], f"{key} of frame 2")
            for key in ("crc", "refreshed", "step", "frame")
        ),
        (["fn"], "unknown function"),
        (["mode"], "unknown type"),
    ],
)
def test_a_wrong_record_fails(path, problem):
    record = owner = json.loads(PLANES[-1])
    for key in path[:-1]:
        owner = owner[key]
    owner[path[-1]] = "wrong"
    assert problem in check_line(json.dumps(record))

"""`conform --port` and `bench --port`, within a classic ESP32's heap."""

import json

import pytest

from support.pty_board import PtyBoard, with_heap_of, with_machine
from tilebeam_host.files import CORPUS_DIR

RECORDS = {path.stem: path.read_text("utf-8").splitlines() for path in CORPUS_DIR.glob("*.jsonl")}
CRASHING_KERNEL = b"""
import sys
class Family:
    def check(self, record):
        print("Guru Meditation Error: Core  1 panic'ed (LoadStoreAlignment).")
        sys.exit()  # restarts this board
sys.modules["tilebeam.conform.ti"] = Family()
"""


@pytest.fixture
def conform(tilebeam, engine_flash, tmp_path):
    engine_flash.setup = with_heap_of("cyd")

    def run(*lines, status):
        (tmp_path / "own.jsonl").write_text("\n".join(lines), "utf-8")
        files = [tmp_path / "own.jsonl"] if lines else []
        with PtyBoard(engine_flash) as board:
            return tilebeam("conform", *files, "--port", board.port, status=status)

    return run


def test_the_whole_corpus_fits(conform):
    assert conform(status=0).endswith(f"{sum(map(len, RECORDS.values()))} passed, 0 failed\n")


def test_a_record_that_is_wrong_unknown_or_too_large_is_named_and_never_passes(conform):
    good = next(line for line in RECORDS["m32"] if '"fill_rect"' in line)
    wrong = json.loads(good) | {"out": {"crc": "00000000"}}
    large = json.loads(good) | {"dest": {"w": 640, "h": 480, "seed": 1}}
    printed = conform(json.dumps(wrong), '{"op": "é"}', json.dumps(large), good, status=1)
    assert "own.jsonl:1: got " in printed and "own.jsonl:2: unknown op" in printed
    assert "own.jsonl:3: not checked, as it does not fit this board's RAM" in printed
    assert printed.endswith("1 passed, 3 failed\n")


def test_a_record_that_crashes_the_chip_is_named_and_the_rest_go_on(conform, engine_flash):
    engine_flash.write("/boot.py", CRASHING_KERNEL)
    printed = conform(RECORDS["ti"][0], RECORDS["m32"][0], status=1)
    assert "own.jsonl:1: the chip crashed (Guru Meditation Error" in printed
    assert printed.endswith("1 passed, 1 failed\n")


def test_bench_needs_a_board_file_and_then_times_each_scene(tilebeam, engine_flash, tmp_path):
    engine_flash.setup = with_machine() + with_heap_of("cyd")
    engine_flash.write("/main.py", b"# the user's own")
    with PtyBoard(engine_flash) as board:
        assert "flash --board NAME" in tilebeam("bench", "--port", board.port, status=1)
        tilebeam("flash", "--board", "cyd", "--port", board.port)
        tilebeam("bench", "--port", board.port, "--json", tmp_path / "out.json")
    figures = json.loads((tmp_path / "out.json").read_text())
    # Parallax redraws all 320x240 pixels of 2 bytes, and a window takes at most 11 bytes more.
    assert 153_600 <= figures["board_bytes_reference"] <= 153_611
    assert figures["board_bytes_still"] == 0
    assert figures["board_ms_reference"] > figures["board_ms_still"] > 0
    assert engine_flash.files()["/main.py"] == b"# the user's own"

"""The verdict of `build --board` and `deploy`."""

import re

import pytest

from support.virtual import write_game
from tilebeam_host.assets.building import budget, build_game
from tilebeam_host.boards import load_board
from tilebeam_host.cli.new import TEMPLATE_DIR
from tilebeam_host.errors import GameError, UserError
from tilebeam_host.runtime import fitting
from tilebeam_host.runtime.ram.report import RamReport

CYD = load_board("cyd")
HOLDING = """
from tilebeam import Graphic, Scene
%s
def main(console):
    held = %s
    scene = Scene()
    for _ in console.frames():
        console.show(scene)
"""


def judge(folder, held, imports=""):
    write_game(folder, HOLDING % (imports, held))
    return fitting.judge(folder, CYD, build_game(folder, CYD))


def test_a_refusal_says_by_how_much_and_that_much_less_is_accepted(tmp_path):
    refused = judge(tmp_path, "Graphic(100, 100), [bytearray(1024) for _ in range(150)]")
    assert not refused.fits and 'File "game.py", line 5' in refused.summary
    assert re.search(r"canvases and graphics +10\.\d KB", refused.summary)
    assert re.search(r"tilebeam\.console +\d\.\d KB", refused.summary)
    short = float(re.search(r"it needs ([\d.]+) KB more RAM", refused.summary)[1]) / 1.04
    for count, fits in (150 - short - 4, True), (150 - short + 4, False):
        held = f"Graphic(100, 100), [bytearray(1024) for _ in range({round(count)})]"
        assert judge(tmp_path, held).fits == fits


def test_a_buffer_that_no_piece_holds_is_refused_though_the_sum_would_do(tmp_path):
    assert "it needs 105.0 KB in one piece" in judge(tmp_path, "bytearray(105_000)").summary


def test_a_narrow_miss_among_small_pieces_is_given_no_false_figure():
    report = RamReport("cyd", {}, [2200, 900, 900], 0, [])
    assert "a few KB more RAM" in report.shortfall("MemoryError: allocating 1000 bytes")
    assert "at least 6.8 KB more RAM" in report.shortfall("MemoryError: allocating 9000 bytes")


def test_a_game_that_fails_at_its_start_is_refused_unless_the_pc_may_be_the_cause(tmp_path):
    with pytest.raises(GameError, match="(?s)line 5.*ZeroDivisionError.*fails at its start"):
        judge(tmp_path, "1 // 0")
    verdict = judge(tmp_path, "machine.UART(1)", "import machine")
    assert verdict.fits and "has no machine.UART), so this is an estimate" in verdict.summary


def test_with_no_micropython_the_figure_is_called_an_estimate_and_is_near(tmp_path, monkeypatch):
    write_game(tmp_path, (TEMPLATE_DIR / "game.py").read_text().replace("def main", "def play"))
    with (tmp_path / "game.py").open("a") as file:
        file.write(HOLDING % ("", "play"))
    built = build_game(tmp_path, CYD)
    measured = fitting.judge(tmp_path, CYD, built)
    assert budget.room_beside(measured.linked, CYD) == pytest.approx(
        measured.measured.spare_bytes, abs=5000
    )

    def absent():
        raise UserError("none")

    monkeypatch.setattr(fitting, "find_micropython", absent)
    assert (
        "has no MicroPython, so this is an estimate" in fitting.judge(tmp_path, CYD, built).summary
    )
    built.costs.append(budget.Cost("big", "graphic", None, {"data": 150_000}, 0, 0, True, True))
    assert not fitting.judge(tmp_path, CYD, built).fits


def test_a_peak_that_has_passed_is_given_no_false_figure():
    report = RamReport("cyd", {}, [60_000, 53_000], 0, [])
    assert "at a peak" in report.shortfall("MemoryError: allocating 48 bytes")

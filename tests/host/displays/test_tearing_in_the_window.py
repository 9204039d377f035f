"""The window shows the Appletini's part-written pictures, and files hold the finished one."""

import pygame

from support.desktop import read_png, tilebeam, write_game

GAME = """
from tilebeam import BLACK, WHITE, Scene, Text

def main(console):
    score = Text("0", 8, 8, BLACK)
    scene = Scene(score, background=BLACK)
    for step in console.frames():
        scene.background = WHITE if step else BLACK
        score.text = step
        console.show(scene)
"""


def test_a_whole_screen_tears_twice_and_a_hud_value_does_not(tmp_path, monkeypatch):
    white_lines = []

    def flip():
        surface = pygame.display.get_surface()
        white_lines.append(sum(surface.get_at((319, y)).r == 240 for y in range(200)))

    monkeypatch.setattr(pygame.display, "flip", flip)
    game, last = write_game(tmp_path / "g", GAME), tmp_path / "last.png"
    options = ("--display", "appletini", "--zoom", 1, "--frames", 4, "--screenshot", last)
    assert tilebeam("run", game, *options) == 0
    # Line y is written by 649 + 201.8 (y + 1) µs, and scan k reads it at 63.6 (262 k + 62 + y) µs.
    assert [lines for lines in white_lines if lines] == [23, 144, 200, 200, 200]
    assert (read_png(last)[:, -1] == 240).all()

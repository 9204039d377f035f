"""The command in a real X window, with real key presses."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from support.desktop import read_png, square_at, write_game


@pytest.fixture
def x_server():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool (Debian: xvfb, xdotool)")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def test_a_click_and_keys_play_the_game(tmp_path, x_server):
    env = os.environ | {"DISPLAY": x_server, "SDL_VIDEODRIVER": "x11"}

    def xdotool(*words):
        done = subprocess.run(["xdotool", *words], env=env, capture_output=True, timeout=30)
        return done.stdout.decode().strip()

    write_game(tmp_path / "g")
    command = [sys.executable, "-m", "tilebeam_host", "run", "g", "--zoom", "2"]
    with subprocess.Popen([*command, "--screenshot", "last.png"], cwd=tmp_path, env=env) as run:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--class", "tilebeam")
            xdotool("windowfocus", "--sync", window)
            for _ in range(100):  # the screenshot key answers once the game is running
                xdotool("key", "F3")
                time.sleep(0.2)
                if (tmp_path / "g-001.png").exists():
                    break
            xdotool("mousemove", "--window", window, "200", "100", "click", "1", "key", "Escape")
            assert run.wait(30) == 0
        finally:
            run.kill()
    assert square_at(read_png(tmp_path / "g-001.png")) == (10, 10)
    assert square_at(read_png(tmp_path / "last.png")) == (100, 50)

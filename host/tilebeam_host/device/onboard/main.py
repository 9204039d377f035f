# Written by `tilebeam deploy`: starts the deployed game at power-on.
import os
import sys


def start(home: str) -> None:
    # A deploy leaves a mark while it exchanges files, so a mix of two versions never runs.
    if any("unfinished-" + part in os.listdir(home) for part in ("engine", "board", "game")):
        print("Tilebeam: the last deploy was cut off. Run `tilebeam deploy` again.")
        return
    with open(home + "/game/name") as file:
        name = file.read()
    saves = home + "/saves/" + name
    for folder in home + "/saves", saves:
        try:
            os.stat(folder)
        except OSError:
            os.mkdir(folder)
    # A stray file in / must not stand in for a module of the engine or the game.
    sys.path[:] = [folder for folder in sys.path if folder]
    print("Tilebeam: starting", name)
    from tilebeam_esp32.start import run_game

    run_game(home + "/board.json", home + "/game/code", home + "/game/assets", saves)


if __name__ == "__main__":
    start("/.tilebeam")

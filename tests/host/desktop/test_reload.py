import pytest

from support.desktop import write_game
from tilebeam_host.desktop.reload import SaveWatcher
from tilebeam_host.desktop.source import Source

GAME_PARTS = ["game.py", "lib/enemy.py", "assets.toml", "assets/a.tmx", "assets/art/Hero.PNG"]
OTHERS = [
    "g-001.png",
    "keys.txt",
    ".tilebeam/saves/score.py",
    "__pycache__/game.py",
    ".#game.py",
    "assets/.a.tmx.swp",
    "assets/a.tmx~",
    "assets/4913",
    "../other.py",
]


@pytest.mark.parametrize("name", GAME_PARTS + OTHERS)
def test_only_what_a_game_is_made_from_restarts_it(tmp_path, name):
    game = write_game(tmp_path / ".hidden" / "g")
    watcher = SaveWatcher(Source(game, print), print)
    try:
        assert watcher.matters((game / name).resolve()) == (name in GAME_PARTS)
    finally:
        watcher.close()


def test_a_folder_that_cannot_be_watched_gets_a_line_of_advice(tmp_path, monkeypatch):
    def out_of_watches(*_, **__):
        raise OSError("OS file watch limit reached")
        yield  # watchfiles starts watching at the first `next`

    monkeypatch.setattr("watchfiles.watch", out_of_watches)
    source = Source(write_game(tmp_path / "g"), print)
    said = []
    SaveWatcher(source, said.append).close()
    assert len(said) == 1 and "Press F5" in said[0]

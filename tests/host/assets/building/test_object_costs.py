"""What the build sets aside for a level's objects and tables."""

import numpy as np
import pytest

from support.tiled import element, layer, save_image, write_map
from tilebeam_host.assets.building import build_game
from tilebeam_host.boards import load_board


def cost_of_level(game, code, *board):
    (game / "game.py").write_text(f"def main(console):\n level = console.load('level')\n {code}")
    return build_game(game, *board).costs[0]


@pytest.mark.parametrize(
    ("code", "made"),
    [
        ("pass", 0),
        ("level.find('start')", 1),
        ("level.find(console.name)", 0),
        ("level.find_all('door')", 50),
        ("level.find_all('do' + console.name)", 200),
        ("level.objects", 200),
        ("level.add_sprites()", 200),
        ("; ".join(f"level.find({n})" for n in range(1, 30)), 200),
    ],
)
def test_only_objects_that_the_code_can_ask_for_are_charged(code, made, tmp_path):
    kinds = ["start"] + ["door"] * 50 + ["wall"] * 149
    objects = (element("object", id=n + 1, x=n, type=kind) for n, kind in enumerate(kinds))
    write_map(tmp_path / "assets" / "level.tmx", element("objectgroup", *objects))
    cost = cost_of_level(tmp_path, code)
    assert cost.parts["objects"] == pytest.approx(100 * made, abs=1000 * bool(made))
    assert cost.flash_parts["objects"] > 10_000


def test_paged_tiles_are_not_credited_with_the_tables_that_they_spare(tmp_path):
    art = np.random.default_rng(0).integers(0, 4, (160, 160, 3)) * 80
    save_image(tmp_path / "assets" / "tiles.png", art)
    image = element("image", source="tiles.png")
    tiles = element("tileset", image, firstgid=1, tilewidth=8, tileheight=8)
    cells = np.arange(1, 401).reshape(20, 20).tolist()
    layers = (layer(cells, name=f"L{n}", parallaxx=n / 20) for n in range(20))
    size = {"width": 20, "height": 20, "tilewidth": 8, "tileheight": 8}
    write_map(tmp_path / "assets" / "level.tmx", tiles, *layers, **size)
    cost = cost_of_level(tmp_path, "pass", load_board("cyd"), 0)
    assert "tiles" in cost.paged
    assert min(cost.parts.values()) >= 0 and cost.parts["tiles"] > 20 * 800  # a pager a layer

"""What of a map the game cannot show costs it little, and what it can show is all there."""

import numpy as np
import pytest

from support.tiled import (
    built_assets,
    colors_of,
    element,
    layer,
    plain_tiles,
    tile_color,
    write_map,
)
from tilebeam_host.assets.building import build_game

LOAD = "level = console.load('cave')\n"
GROUND_TILES = 8


@pytest.fixture
def game(tmp_path):
    """A hidden, half-opaque tile lies over each of the ground's. An object shows one more."""
    art = tmp_path / "assets"
    ground = layer([range(1, GROUND_TILES + 1)])
    walls = layer([[21] * GROUND_TILES], name="Walls", class_="solid", visible=0, opacity=0.6)
    bat = element("object", id=1, name="bat", gid=24, x=8, y=4, width=4, height=4)
    layers = ground, walls, element("objectgroup", bat)
    write_map(art / "cave.tmx", plain_tiles(art, 24), *layers, width=GROUND_TILES)
    return tmp_path


def test_a_hidden_layer_is_blended_only_if_the_code_may_show_it(game):
    """One folder serves all, so that the cache is tried too."""
    for code, may_show in [
        ("", False),
        ("level['Walls'].visible = True", True),
        ("hero.visible = bat.visible = False\nif hero.visible: pass", False),
        ("for each in level.layers: each.visible = not each.visible", True),
        ("class Bat(Sprite):\n def wake(self): self.visible = True", False),
        ("walls.visible ^= True", True),
        ("a.visible, b.visible = False, True", True),
        ("setattr(walls, 'visible', True)", True),
        ("TurnedMap(level['Walls'], 0, 0, 8, 8)", True),
        ("exec(line)", True),
    ]:
        assets = built_assets(game, LOAD + code)
        tiles = colors_of(assets.load("cave")["Walls"].tiles, assets.palette)[:, 0, 0, :3]
        assert may_show or len(tiles) == GROUND_TILES + 1, code
        blend = 0.6 * np.array(tile_color(20)) + 0.4 * np.array(tile_color(3))
        assert (abs(tiles - blend).max(axis=1) <= 1).any() == may_show, code


def test_a_setting_says_that_hidden_layers_stay_so_and_they_still_collide(game):
    code = LOAD + "hero.visible = step & 1"
    built_assets(game, code)
    assert any("'Walls'" in note and "stays_hidden" in note for note in build_game(game).notes)
    level = built_assets(game, code, "assets.cave.stays_hidden = true").load("cave")
    assert not build_game(game).notes
    walls = level["Walls"]
    assert walls.tiles.frames == GROUND_TILES + 1
    assert walls.flags[walls.get(3, 0)] and level.tile_id(walls.get(3, 0)) == 20


def test_a_tile_object_has_a_picture_only_if_the_code_may_ask_for_it(game):
    for code, may_ask in [
        ("", False),
        ("level.add_sprites()", True),
        ("self.sprite = sprite = Sprite(art, level.find('bat').x)\nself.sprite.x += 1", False),
        ("level.find('bat').sprite()", True),
        ("hero.graphic = art", False),
        ("Body(found.graphic, level)", True),
        ("make = found.sprite", True),
        ("getattr(level, 'add_sprites')()", True),
    ]:
        assets = built_assets(game, LOAD + code)
        bat = assets.load("cave").find("bat")
        assert (bat.shape, bat.x, bat.y) == ("tile", 8, 0)
        assert ("tile objects" in build_game(game).needs) == may_ask, code
        if may_ask:
            assert (colors_of(bat.sprite().graphic, assets.palette) == (*tile_color(23), 255)).all()

"""What Tiled 1.8's rasterizer cannot check: newer features, time, and files as users save them."""

import base64
import json
import unicodedata

import numpy as np
import pytest
from PIL import Image

from support.tiled import (
    built_assets,
    colors_of,
    element,
    layer,
    plain_tiles,
    rendered,
    save_image,
    tile_color,
    write_map,
)
from tilebeam_host.assets.building import build_map
from tilebeam_host.testing import play


def opaque(*tile_ids):
    """The picture of a row of plain tiles."""
    row = np.array([[(*tile_color(tile_id), 255) for tile_id in tile_ids]])
    return row.repeat(4, 0).repeat(4, 1)


def animated(tile_id, *frames):
    parts = (element("frame", tileid=tile, duration=duration) for tile, duration in frames)
    return element("tile", element("animation", *parts), id=tile_id)


@pytest.mark.parametrize(
    ("folder", "written"),
    [
        ("my art", "my art/tiles.png"),
        ("art", "art\\tiles.png"),
        ("art", "ART/Tiles.PNG"),
        ("art", ".\\missing\\..\\art\\tiles.png"),
        ("forêt", unicodedata.normalize("NFD", "FORÊT/tiles.png")),
        (".", "C:\\Users\\someone\\tiles.png"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_other_systems_save_them(folder, written, encoding, tmp_path):
    plain_tiles(tmp_path / folder, 3)
    tileset = element("tileset", element("image", source=written), tilewidth=4, tileheight=4)
    (tmp_path / "décor set.tsx").write_text(tileset, encoding, newline="\r\n")
    link = element("tileset", firstgid=1, source="Décor Set.TSX")
    path = write_map(tmp_path / "ma carte.TMX", link, layer([[3, 1], [2, 2]]), height=2)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert np.array_equal(rendered(path, tmp_path), np.vstack([opaque(2, 0), opaque(1, 1)]))


@pytest.mark.parametrize("data", [[3, 1], base64.b64encode(b"\3\0\0\0\1\0\0\0").decode()])
def test_json_with_a_byte_order_mark_and_an_external_json_set(data, tmp_path):
    plain_tiles(tmp_path, 3)
    size = {"tilewidth": 4, "tileheight": 4}
    (tmp_path / "set.tsj").write_text(json.dumps(size | {"image": "tiles.png"}), "utf-8-sig")
    ground = {"type": "tilelayer", "width": 2, "height": 1, "data": data}
    ground["encoding"] = "base64" if isinstance(data, str) else "csv"
    sets = [{"firstgid": 1, "source": "set.tsj"}]
    document = size | {"width": 2, "height": 1, "tilesets": sets, "layers": [ground]}
    (tmp_path / "map.json").write_text(json.dumps(document), "utf-8-sig")
    assert np.array_equal(rendered(tmp_path / "map.json", tmp_path), opaque(2, 0))


def test_tiles_that_are_parts_of_one_image(tmp_path):
    plain_tiles(tmp_path, 3)
    image = element("image", source="tiles.png", width=12, height=4)
    tiles = [
        element("tile", image, id=7 * n, x=x, y=0, width=4, height=4) for n, x in enumerate((8, 4))
    ]
    tileset = element("tileset", *tiles, firstgid=1, tilewidth=4, tileheight=4)
    path = write_map(tmp_path / "map.tmx", tileset, layer([[1, 8]]))
    assert np.array_equal(rendered(path, tmp_path), opaque(2, 1))


def test_tiles_scaled_to_the_grid(tmp_path):
    tileset = plain_tiles(tmp_path, 2, tilerendersize="grid", fillmode="preserve-aspect-fit")
    path = write_map(
        tmp_path / "map.tmx", tileset, layer([[2]]), width=1, tilewidth=12, tileheight=8
    )
    expected = np.pad(opaque(1).repeat(2, 0).repeat(2, 1), ((0, 0), (2, 2), (0, 0)))
    assert np.array_equal(rendered(path, tmp_path), expected)


def test_a_broken_set_that_nothing_uses_does_no_harm(tmp_path):
    unused = element("tileset", firstgid=50, source=":/automap-tiles.tsx")
    path = write_map(tmp_path / "map.tmx", plain_tiles(tmp_path, 2), unused, layer([[1, 2]]))
    assert np.array_equal(rendered(path, tmp_path), opaque(0, 1))


def test_255_colours_are_exact_whatever_hidden_layers_hold(tmp_path):
    shown, hidden = layer([range(1, 256)]), layer([range(146, 401)], visible=0)
    path = write_map(tmp_path / "map.tmx", plain_tiles(tmp_path, 400), shown, hidden, width=255)
    assert np.array_equal(rendered(path, tmp_path), opaque(*range(255)))


def test_more_tiles_than_a_byte_holds(tmp_path):
    art = np.random.default_rng(0).integers(0, 2, (4, 4 * 600, 1)).repeat(3, 2) * 255
    tileset = plain_tiles(tmp_path, 1)
    save_image(tmp_path / "tiles.png", art)
    path = write_map(tmp_path / "map.tmx", tileset, layer([range(1, 601)]), width=600)
    assert np.array_equal(rendered(path, tmp_path)[..., :3], art)


def first_pixels(path, frames, **options):
    """The top left pixel at each step, of which the viewer takes 60 a second."""
    seen = []
    play(
        path,
        frames=frames,
        display="4x4",
        watch=lambda f: seen.append(f.picture()[0, 0].tolist()),
        **options,
    )
    return seen


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_each_frame_of_a_tile_has_its_own_duration(runtime, tmp_path):
    tileset = plain_tiles(tmp_path, 3, animated(0, (1, 100), (2, 200)))
    path = write_map(tmp_path / "map.tmx", tileset, layer([[1, 1]]))
    expected = [list(tile_color(tile_id)) for tile_id in 2 * ([1] * 6 + [2] * 12)]
    assert first_pixels(path, 36, runtime=runtime) == expected


def test_animations_play_through_a_see_through_layer(tmp_path):
    tileset = plain_tiles(
        tmp_path, 30, animated(0, (2, 100), (8, 100)), animated(1, (10, 200), (20, 100))
    )
    path = write_map(tmp_path / "map.tmx", tileset, layer([[1, 1]]), layer([[2, 2]], opacity=0.5))
    pairs = [(2, 10), (8, 10), (2, 20), (8, 10), (2, 10), (8, 20)]
    expected = [np.mean([tile_color(tile_id) for tile_id in pair], axis=0) for pair in pairs]
    assert np.allclose(first_pixels(path, 36)[::6], expected, atol=1)


def test_the_viewer_starts_at_the_top_left_of_the_picture(tmp_path):
    far = layer([[2, 3]], offsetx=-3, offsety=-1, parallaxx=0.5, parallaxy=2)
    parts = plain_tiles(tmp_path, 3), layer([[1, 1]]), far
    path = write_map(tmp_path / "map.tmx", *parts, parallaxoriginx=40)
    assert np.array_equal(
        play(path, frames=1, display="8x4").picture, rendered(path, tmp_path)[:4, :8, :3]
    )


def test_many_see_through_layers_each_with_its_own_offset(tmp_path):
    ids = np.random.default_rng(0).integers(0, 4, (12, 3))
    layers = [layer([row + 1], opacity=0.5, offsetx=n % 3) for n, row in enumerate(ids)]
    path = write_map(tmp_path / "map.tmx", plain_tiles(tmp_path, 4), *layers, width=3)
    expected = Image.new("RGBA", (14, 4))
    for n, row in enumerate(ids):
        half = np.array(opaque(*row) * [1, 1, 1, 0.499], np.uint8)
        expected.alpha_composite(Image.fromarray(half), (n % 3, 0))
    assert np.allclose(rendered(path, tmp_path), expected, atol=1)


# What Qt 5.15's QPainter gives for (200, 100, 50) over (60, 120, 240), opaque and at half opacity.
QT_BLENDS = {
    "add": [(255, 220, 255), (157, 170, 247)],
    "multiply": [(47, 47, 47), (54, 84, 144)],
    "screen": [(213, 173, 243), (136, 146, 241)],
    "overlay": [(94, 94, 231), (77, 107, 235)],
    "darken": [(60, 100, 50), (60, 110, 145)],
    "lighten": [(200, 120, 240), (130, 120, 240)],
    "color-dodge": [(255, 197, 255), (157, 159, 247)],
    "color-burn": [(6, 0, 178), (33, 60, 209)],
    "hard-light": [(171, 94, 94), (115, 107, 167)],
    "soft-light": [(96, 106, 231), (78, 113, 236)],
    "difference": [(140, 20, 190), (100, 70, 215)],
    "exclusion": [(166, 126, 196), (113, 123, 218)],
}


@pytest.mark.parametrize("mode", QT_BLENDS)
def test_blend_modes_alone_and_in_a_game(mode, tmp_path):
    art = tmp_path / "assets"
    tileset = plain_tiles(art, 2)
    save_image(
        art / "tiles.png", np.array([[(60, 120, 240), (200, 100, 50)]]).repeat(4, 0).repeat(4, 1)
    )
    tops = layer([[2, 0, 2]], mode=mode, name="Top"), layer([[0, 2, 0]], mode=mode, opacity=0.5)
    path = write_map(
        art / "map.tmx", tileset, layer([[1, 1, 0]]), *tops, width=3, backgroundcolor="#3c78f0"
    )
    whole, half = QT_BLENDS[mode]
    assert np.allclose(rendered(path, tmp_path)[0, ::4, :3], [whole, half, (200, 100, 50)], atol=1)
    assets = built_assets(tmp_path)
    top = assets.load("map")["Top"]
    over_background = colors_of(top.tiles, assets.palette)[top.remap[top.get(2, 0)], 0, 0, :3]
    assert np.allclose(over_background, whole, atol=1)


def test_a_layer_whose_blends_add_many_tiles_is_named_with_their_number(tmp_path):
    ground = layer([range(1, 121)])
    few, many = ([[121] * count + [0] * (120 - count)] for count in (20, 120))
    for rows, ending in (few, "beneath it."), (many, "It takes 120 tiles in place of 1."):
        fog = layer(rows, name="Fog", opacity=0.5)
        path = write_map(tmp_path / "map.tmx", plain_tiles(tmp_path, 121), ground, fog, width=120)
        (note,) = build_map(path, tmp_path).notes
        assert "'Fog'" in note and note.endswith(ending)


def test_an_even_animation_is_stored_with_one_duration_and_plays_the_same(tmp_path):
    def built(name, last_ms):
        timed = [(tile, 100) for tile in range(7)] + [(7, last_ms)]
        frames = (element("frame", tileid=tile, duration=ms) for tile, ms in timed)
        art = tmp_path / name / "assets"
        tiles = plain_tiles(art, 8, element("tile", element("animation", *frames), id=0))
        write_map(art / "map.tmx", tiles, layer([[1, 1]]))
        ground = built_assets(art.parent).load("map")["Ground"]
        shown = []
        for time_ms in 99, 100, 799, 800:
            ground.advance(time_ms)
            shown.append(ground.remap[ground.get(0, 0)])
        return shown, next(art.parent.glob(".tilebeam/assets/map.*")).stat().st_size

    (even, even_bytes), (uneven, uneven_bytes) = built("even", 100), built("uneven", 101)
    assert (even, uneven) == ([0, 1, 7, 0], [0, 1, 7, 7])
    assert even_bytes < uneven_bytes


def test_too_many_blends_fall_back_to_the_mean_colour(tmp_path):
    below, above = np.meshgrid(range(1, 151), range(1, 151))
    layers = layer(below), layer(above, name="Fog", opacity=0.5)
    path = write_map(
        tmp_path / "map.tmx", plain_tiles(tmp_path, 150), *layers, width=150, height=150
    )
    assert (
        "'Fog' is partly see-through: blended with the mean" in build_map(path, tmp_path).notes[0]
    )

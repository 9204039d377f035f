"""Makes a level from its file."""

from array import array

from tilebeam import kernels
from tilebeam.assets.level import Level
from tilebeam.checks import checked_int
from tilebeam.graphics.tileset import TileSet
from tilebeam.layers.remap import Remap
from tilebeam.layers.sprites import Sprites
from tilebeam.layers.tilemap import TileMap
from tilebeam.linking import mentions, needs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.assets.objects import StoredObjects
    from tilebeam.assets.store import Assets
    from tilebeam.layers.layer import Layer

    Description = dict[str, Any]


def make_level(description: "Description", buffers: "list[bytearray]", assets: "Assets") -> Level:
    level = Level()
    level.width, level.height = description["width"], description["height"]
    level.kind, level.properties = description["class"], description["properties"]
    level.background = buffers[description["background"]][0] if "background" in description else 0
    if mentions("_tile_sets"):
        _number_tiles(level, description, buffers)
    if mentions("_tile_properties"):
        level._tile_properties = {0: {}}
        for row in description["tile_properties"]:
            for cell in row[1:]:
                level._tile_properties[cell] = row[0]
    sheets = [_sheet(entry, buffers, description.get("pieces")) for entry in description["sheets"]]
    chunks = None
    if needs("paged cells") and "chunks" in description:
        from tilebeam.paging.chunks import Chunks

        chunks = Chunks(description["pieces"], description["chunks"])
    if mentions("_layer_properties"):
        level._layer_properties = [entry["properties"] for entry in description["layers"]]
    level.layers = []
    origin = description["parallax_origin"]
    for entry in description["layers"]:
        layer = _tile_layer(entry, sheets, buffers, chunks) if "sheet" in entry else Sprites()
        if mentions("add_sprites") and needs("tile objects") and "sprites" in entry:
            # Once the objects are made, the heap has no room for this in one piece.
            layer.reserve(entry["sprites"])  # type: ignore[attr-defined]
        layer.name, layer.visible = entry["name"], entry["visible"]
        across, down = entry["parallax"]
        layer.parallax = across / 256, down / 256
        if origin:  # Tiled lines the layers up when this point is in the middle of the view
            layer.x += (256 - across) * (assets.screen_size[0] // 2 - origin[0]) // 256
            layer.y += (256 - down) * (assets.screen_size[1] // 2 - origin[1]) // 256
        level.layers.append(layer)
    if needs("worlds") and "world" in description:
        from tilebeam.assets.world import Neighbour

        level.world_x, level.world_y, rows = description["world"]
        level.neighbours = tuple(Neighbour(*row) for row in rows)
    if needs("objects") and description["objects"]:
        level._stored = _stored_objects(description, buffers, level)
    return level


def _number_tiles(level: Level, description: "Description", buffers: "list[bytearray]") -> None:
    level._tile_sets = description["tile_sets"]
    numbers = description["tile_numbers"]
    if needs("paging") and isinstance(numbers, list):
        level._stored_numbers = description["pieces"], numbers[0], numbers[1]
    else:
        level._tile_numbers = buffers[numbers]
    level._placeable = description["placeable"]


def _sheet(
    entry: "Description", buffers: "list[bytearray]", pieces: "Any"
) -> "tuple[TileSet, Remap]":
    if needs("animation tracks") and "tracks" in entry:
        from tilebeam.layers.tracks import TrackedRemap

        remap: Any = TrackedRemap((0,))
    else:
        remap = Remap((0,))
    remap._entries = array("H", buffers[entry["remap"]])  # any two bytes are a valid entry
    checked_int("the number of cell values", len(remap), 1, 0x10000)
    buffers[entry["remap"]] = bytearray()
    if needs("tile animations"):
        for cell, entries, durations_ms, loop in entry["animations"]:
            from tilebeam.graphics.animation import Animation

            remap.animate(cell, Animation(entries, durations_ms, loop))
    if needs("animation tracks"):
        for rows, count, durations_ms, loop in entry.get("tracks", ()):
            from tilebeam.layers.tracks import Track

            remap.add_track(Track(buffers[rows], count, durations_ms, loop))
            buffers[rows] = bytearray()
    if needs("paged frames") and "paged" in entry:
        from tilebeam.paging.graphic import PagedGraphic

        return PagedGraphic(entry, buffers, pieces), remap
    pixels, classes = buffers[entry["pixels"]], buffers[entry["classes"]]
    return TileSet(entry["width"], entry["height"], pixels, 0, classes), remap


def _tile_layer(
    entry: "Description",
    sheets: "list[tuple[TileSet, Remap]]",
    buffers: "list[bytearray]",
    chunks: "Any",
) -> "Layer":
    tiles, remap = sheets[entry["sheet"]]
    if needs("paged cells") and "index" in entry:
        from tilebeam.paging.tilemap import ChunkedMap

        layer: TileMap = ChunkedMap(tiles, entry, chunks, remap)
    else:
        cells = buffers[entry["cells"]]
        layer = TileMap(tiles, entry["columns"], entry["rows"], cells, entry["bits"], remap)
    layer.x, layer.y = int(entry["x"]), int(entry["y"])
    layer.loop_x, layer.loop_y = entry["loop"]
    if "flags" in entry:
        layer.flags = buffers[entry["flags"]]
    if needs("tile shapes") and "shapes" in entry:
        layer._shapes, layer._slopes = buffers[entry["shapes"]], kernels.load("slopes")
    return layer


def _stored_objects(
    description: "Description", buffers: "list[bytearray]", level: Level
) -> "StoredObjects":
    from tilebeam.assets.objects import StoredObjects

    graphics = []
    if needs("tile objects"):
        shared = None
        if needs("shared parts") and "shared_parts" in description:
            from tilebeam.paging.cache import FrameCache

            shared = FrameCache(description["shared_parts"], buffers, description["pieces"])
        for entry in description["graphics"]:
            from tilebeam.assets.graphic import make_graphic

            graphics.append(make_graphic(entry, buffers, description["pieces"], shared))
    names = [layer.name for layer in level.layers]
    return StoredObjects(description["pieces"], description["objects"], names, graphics)

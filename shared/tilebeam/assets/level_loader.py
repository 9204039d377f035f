"""Makes a level from its file. The store unloads this module afterwards, to save a board RAM."""

import gc
from array import array

from tilebeam.assets.level import Level
from tilebeam.graphics.tileset import TileSet
from tilebeam.layers.remap import Remap
from tilebeam.layers.sprites import Sprites
from tilebeam.layers.tilemap import TileMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tilebeam.assets.store import Assets
    from tilebeam.layers.layer import Layer

    Description = dict[str, Any]

# The order of an object's row, which stops where only defaults would follow.
OBJECT_FIELDS = (
    "x y id layer name kind shape width height properties graphic points rotation visible text "
    "depth"
)


def make(description: "Description", buffers: "list[bytearray]", assets: "Assets") -> Level:
    level = Level()
    level.width, level.height = description["width"], description["height"]
    level.kind, level.properties = description["class"], description["properties"]
    level.background = buffers[description["background"]][0] if "background" in description else 0
    level._tile_sets = description["tile_sets"]
    level._tile_numbers = array("I", buffers[description["tile_numbers"]])
    level._placeable = description["placeable"]
    level._tile_properties = {0: {}}
    for row in description["tile_properties"]:
        for cell in row[1:]:
            level._tile_properties[cell] = row[0]
    sheets = [_sheet(entry, buffers) for entry in _used_up(description["sheets"])]
    level.layers, level._layer_properties = [], []
    origin = description["parallax_origin"]
    for entry in _used_up(description["layers"]):
        layer = _tile_layer(entry, sheets, buffers) if "sheet" in entry else Sprites()
        layer.name, layer.visible = entry["name"], entry["visible"]
        across, down = entry["parallax"]
        layer.parallax = across / 256, down / 256
        if origin:  # Tiled lines the layers up when this point is in the middle of the view
            layer.x += (256 - across) * (assets.screen_size[0] // 2 - origin[0]) // 256
            layer.y += (256 - down) * (assets.screen_size[1] // 2 - origin[1]) // 256
        level.layers.append(layer)
        level._layer_properties.append(entry["properties"])
    level.objects = description["objects"]
    if level.objects:
        _make_objects(description, buffers, level)
    return level


def _used_up(entries: "list[Description]") -> "Iterator[Description]":
    """Each entry is freed before the next is used. What lasts then fills the holes that it leaves.

    Otherwise a level ends up strewn over twice its size, with no room for a sprite sheet between.
    """
    while entries:
        if hasattr(gc, "mem_free"):
            gc.collect()
        yield entries.pop(0)


def _sheet(entry: "Description", buffers: "list[bytearray]") -> "tuple[TileSet, Remap]":
    pixels, classes = buffers[entry["pixels"]], buffers[entry["classes"]]
    remap = Remap(array("H", buffers[entry["remap"]]))
    for cell, entries, durations_ms, loop in entry["animations"]:
        from tilebeam.graphics.animation import Animation

        remap.animate(cell, Animation(entries, durations_ms, loop))
    return TileSet(entry["width"], entry["height"], pixels, 0, classes), remap


def _tile_layer(
    entry: "Description", sheets: "list[tuple[TileSet, Remap]]", buffers: "list[bytearray]"
) -> "Layer":
    tiles, remap = sheets[entry["sheet"]]
    cells = buffers[entry["cells"]]
    layer = TileMap(tiles, entry["columns"], entry["rows"], cells, entry["bits"], remap)
    layer.x, layer.y = int(entry["x"]), int(entry["y"])
    layer.loop_x, layer.loop_y = entry["loop"]
    if "flags" in entry:
        layer.flags = buffers[entry["flags"]]
    return layer


def _make_objects(description: "Description", buffers: "list[bytearray]", level: Level) -> None:
    """Replace each row with its object in place, so that the rows are freed one by one."""
    from tilebeam.assets import graphic
    from tilebeam.assets.objects import MapObject

    graphics = [graphic.make(entry, buffers, None) for entry in description["graphics"]]
    fields = OBJECT_FIELDS.split()
    rows = description["objects"]
    for number, row in enumerate(rows):
        found = rows[number] = MapObject()
        for name, value in zip(fields, row):
            if name in ("name", "kind", "shape"):
                value = description["words"][value]
            elif name == "layer":
                value = level.layers[value].name
            elif name == "graphic" and value is not None:
                value = graphics[value]
            elif name == "points" and value:
                value = tuple(zip(value[::2], value[1::2]))
            if value is not None and value != getattr(MapObject, name, None):
                setattr(found, name, value)

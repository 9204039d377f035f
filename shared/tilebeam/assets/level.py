"""A Tiled map, loaded."""

from array import array

from tilebeam.graphics.tileset import TileSet
from tilebeam.layers.remap import Remap
from tilebeam.layers.sprites import Sprites
from tilebeam.layers.tilemap import TileMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.assets.objects import MapObject
    from tilebeam.assets.store import Assets
    from tilebeam.layers.layer import Layer

    Description = dict[str, Any]


class Level:
    """Layers, bottom first, and objects. All tile layers share one set of cell values."""

    def __init__(self, description: "Description", buffers: "list[bytearray]") -> None:
        self.width: int = description["width"]
        self.height: int = description["height"]
        self.kind: str = description["class"]
        self.properties: dict[str, Any] = description["properties"]
        self.background = (
            buffers[description["background"]][0] if "background" in description else 0
        )
        self._tile_sets = description["tile_sets"]
        self._tile_numbers = array("I", buffers[description["tile_numbers"]])
        self._placeable = description["placeable"]
        self._tile_properties = {
            cell: row[0] for row in description["tile_properties"] for cell in row[1:]
        }
        self._no_properties: dict[str, Any] = {}
        sheets = [_make_sheet(entry, buffers) for entry in description["sheets"]]
        entries = description["layers"]
        self.layers = [self._make_layer(entry, sheets, buffers) for entry in entries]
        self._layer_properties = [entry["properties"] for entry in entries]
        self.objects: list[MapObject] = []
        if description["objects"]:
            self._make_objects(description, buffers)

    def _make_layer(
        self,
        entry: "Description",
        sheets: "list[tuple[TileSet, Remap]]",
        buffers: "list[bytearray]",
    ) -> "Layer":
        if "sheet" in entry:
            tiles, remap = sheets[entry["sheet"]]
            columns, rows, cells = entry["columns"], entry["rows"], buffers[entry["cells"]]
            grid = TileMap(tiles, columns, rows, cells, entry["bits"], remap)
            grid.x, grid.y = int(entry["x"]), int(entry["y"])
            grid.loop_x, grid.loop_y = entry["loop"]
            if entry["sheet"] == 0:
                grid.tile_properties = self._tile_properties
            if "flags" in entry:
                grid.flags = buffers[entry["flags"]]
            layer: Layer = grid
        else:
            layer = Sprites()
        layer.name = entry["name"]
        layer.visible = entry["visible"]
        layer.parallax = entry["parallax"][0] / 256, entry["parallax"][1] / 256
        return layer

    def _make_objects(self, description: "Description", buffers: "list[bytearray]") -> None:
        from tilebeam.assets import graphic, objects

        graphics = [graphic.make(entry, buffers, None) for entry in description["graphics"]]
        names = [layer.name for layer in self.layers]
        rows = description["objects"]
        for number, row in enumerate(rows):  # in place, so that each row is freed as it is used
            rows[number] = objects.make_object(row, description["words"], names, graphics)
        self.objects = rows

    def __getitem__(self, name: str) -> "Any":
        """The lowest layer of that name."""
        for layer in self.layers:
            if layer.name == name:
                return layer
        names = ", ".join(repr(layer.name) for layer in self.layers)
        raise ValueError("the level has no layer named %r. It has: %s" % (name, names))

    def __contains__(self, name: str) -> bool:
        return any(layer.name == name for layer in self.layers)

    def layer_properties(self, name: str) -> "dict[str, Any]":
        """A layer's properties and those of its groups, with its class under "class"."""
        found: dict[str, Any] = self._layer_properties[self.layers.index(self[name])]
        return found

    def tile(self, id_or_class: "int | str", tileset: "str | None" = None) -> int:
        """The cell value of a tile: by its class, or by the ID that Tiled shows for it."""
        number = -1
        if isinstance(id_or_class, int) and id_or_class >= 0:
            for entry in self._tile_sets:
                if number < 0 and (tileset is None or tileset == entry[0]):
                    number = entry[1] + id_or_class
        for cell in range(1, self._placeable):
            if self._tile_numbers[cell] == number or self.tile_kind(cell) == id_or_class != "":
                return cell
        raise ValueError(
            "the level has no tile %r to place. If its tile set has one that fits a cell, "
            "add it to the level's keep_tiles in assets.toml" % (id_or_class,)
        )

    def tile_id(self, cell: int) -> int:
        """The ID, in its own set, of the tile that a cell value stands for; -1 for none."""
        number = self._tile_numbers[cell]
        found = -1
        for entry in self._tile_sets:
            if entry[1] <= number:
                found = number - entry[1]
        return found

    def tile_properties(self, cell: int) -> "dict[str, Any]":
        """Shared between tiles, so only for reading."""
        found: dict[str, Any] = self._tile_properties.get(cell, self._no_properties)
        return found

    def tile_kind(self, cell: int) -> str:
        kind: str = self.tile_properties(cell).get("class", "")
        return kind

    def find(self, name_or_class: "str | int") -> "MapObject":
        """The first object with that name, class or ID."""
        for found in self.objects:
            if (
                found.name == name_or_class
                or found.kind == name_or_class
                or found.id == name_or_class
            ):
                return found
        raise ValueError("the level has no object with the name or class %r" % (name_or_class,))

    def find_all(self, name_or_class: str) -> "list[MapObject]":
        return [found for found in self.objects if name_or_class in (found.name, found.kind)]

    def add_sprites(self) -> None:
        """Show every tile object, as a sprite in its own layer."""
        layers = {layer.name: layer for layer in self.layers if isinstance(layer, Sprites)}
        shown = [found for found in self.objects if found.graphic]
        for found in sorted(shown, key=lambda found: (found.y + found.height, found.id)):
            layers[found.layer].sprites.append(found.sprite())


def _make_sheet(entry: "Description", buffers: "list[bytearray]") -> "tuple[TileSet, Remap]":
    tiles = TileSet(
        entry["width"], entry["height"], buffers[entry["pixels"]], 0, buffers[entry["classes"]]
    )
    remap = Remap(array("H", buffers[entry["remap"]]))
    for cell, entries, durations_ms, loop in entry["animations"]:
        from tilebeam.graphics.animation import Animation

        remap.animate(cell, Animation(entries, durations_ms, loop))
    return tiles, remap


def make(description: "Description", buffers: "list[bytearray]", assets: "Assets") -> Level:
    level = Level(description, buffers)
    origin = description["parallax_origin"]
    if origin:  # Tiled lines the layers up when this point is in the middle of the view
        width, height = assets.screen_size
        for layer, entry in zip(level.layers, description["layers"]):
            layer.x += (256 - entry["parallax"][0]) * (width // 2 - origin[0]) // 256
            layer.y += (256 - entry["parallax"][1]) * (height // 2 - origin[1]) // 256
    return level

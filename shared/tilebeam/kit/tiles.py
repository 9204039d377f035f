"""What lies at a point of a level."""

from tilebeam.layers.tilemap import ONE_WAY, SOLID, TileMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.assets.level import Level


def is_ground(layer: "Any") -> bool:
    """A layer with parallax is scenery: what it shows at a point depends on the camera."""
    return isinstance(layer, TileMap) and layer._parallax_x == layer._parallax_y == 256


def flags_of(layer: TileMap, cell: int) -> int:
    return layer.flags[cell] if cell < len(layer.flags) else 0


def solid_at(level: "Level | TileMap", x: int, y: int, one_way: bool = False) -> bool:
    """Is there a solid tile at this pixel? With `one_way`, those tiles count too."""
    if isinstance(level, TileMap):
        return flags_of(level, level.cell_at(x, y)) & (SOLID | ONE_WAY if one_way else SOLID) != 0
    layer: Any
    for layer in level.layers:
        if is_ground(layer) and solid_at(layer, x, y, one_way):
            return True
    return False


def properties_at(level: "Level", x: int, y: int) -> "dict[str, Any]":
    """The properties, with the class under "class", of the topmost tile here that has any."""
    found = level.tile_properties(0)
    layer: Any
    for layer in level.layers:
        if is_ground(layer):
            found = level.tile_properties(layer.cell_at(x, y)) or found
    return found

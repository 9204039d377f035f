"""The objects of a level: spawn points, doors, regions and tile objects."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.graphics.graphic import Graphic
    from tilebeam.layers.sprite import Sprite

# The order of a stored row, which may stop where only defaults follow.
FIELDS = (
    "x", "y", "id", "layer", "name", "kind", "shape",
    "width", "height", "properties", "graphic", "points", "rotation", "visible", "text",
)  # fmt: skip
DEFAULTS = {
    "width": 0,
    "height": 0,
    "properties": None,
    "graphic": None,
    "points": None,
    "rotation": 0,
    "visible": True,
    "text": "",
}


class MapObject:
    """In whole pixels of the world. `x` and `y` are the top left corner, before any rotation."""

    # An object stores only what differs from these, which saves a board half the memory.
    x = y = id = width = height = rotation = 0
    name = kind = layer = shape = text = ""
    visible = True
    graphic: "Graphic | None" = None
    points: "tuple[tuple[int, int], ...]" = ()
    properties: "dict[str, Any]"

    def __getattr__(self, name: str) -> "Any":
        if name != "properties":
            raise AttributeError("a map's object has no %r; see its .properties" % name)
        self.properties = {}
        return self.properties

    def __repr__(self) -> str:
        return "<%s %d %r at %d, %d>" % (
            self.shape,
            self.id,
            self.name or self.kind,
            self.x,
            self.y,
        )

    def sprite(self) -> "Sprite":
        """A new sprite that looks as this tile object does in Tiled."""
        from tilebeam.layers.sprite import Sprite

        if self.graphic is None:
            raise ValueError("%r is not a tile object, so it has no picture" % self)
        sprite = Sprite(self.graphic, self.x, self.y, visible=self.visible)
        if self.graphic.animations:
            sprite.play("default")
        return sprite


def make_object(
    row: "list[Any]", words: "list[str]", layer_names: "list[str]", graphics: "list[Graphic]"
) -> MapObject:
    found = MapObject()
    for name, value in zip(FIELDS, row):
        if name in ("name", "kind", "shape"):
            value = words[value]
        elif name == "layer":
            value = layer_names[value]
        elif name == "graphic" and value is not None:
            value = graphics[value]
        elif name == "points" and value:
            value = tuple(zip(value[::2], value[1::2]))
        if value is not None and value != getattr(MapObject, name, None):
            setattr(found, name, value)
    return found

"""The objects of a level: spawn points, doors, regions and tile objects."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tilebeam.graphics.graphic import Graphic
    from tilebeam.layers.sprite import Sprite


class MapObject:
    """In whole pixels of the world. `x` and `y` are the top left corner, before any rotation."""

    # An object stores only what differs from these, which saves a board half the memory.
    x = y = id = width = height = rotation = depth = 0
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

"""The objects of a level: spawn points, doors, regions and tile objects."""

from tilebeam.linking import rare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from tilebeam.assets.pieces import Pieces
    from tilebeam.graphics.graphic import Graphic
    from tilebeam.layers.sprite import Sprite

# The order of an object's row, which stops where only defaults would follow.
OBJECT_FIELDS = (
    "x y id layer name kind shape width height properties graphic points rotation visible text "
    "depth"
)
MOST_SEARCHES = 16


class MapObject:
    """In whole pixels of the world. `x` and `y` are the top left corner, before any rotation."""

    # An object stores only what differs from these, which saves a board half the memory.
    x = y = id = width = height = rotation = depth = 0
    name = kind = layer = text = ""
    shape = "rectangle"
    visible = True
    graphic: "Graphic | None" = None
    points: "tuple[tuple[int, int], ...]" = ()
    properties: "dict[str, Any]"
    _stored: "tuple[Pieces, int] | None" = None  # where the properties lie until they are read

    def __getattr__(self, name: str) -> "Any":
        if name != "properties":
            raise AttributeError("a map's object has no %r; see its .properties" % name)
        stored = self._stored
        self.properties = stored[0].value(stored[1]) if stored else {}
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


class StoredObjects:
    """A level's objects stay in its file, as pages of rows, until the game asks for them."""

    def __init__(
        self, pieces: "Pieces", places: "list[int]", layers: "list[str]", graphics: "list[Graphic]"
    ) -> None:
        """`places` is the number of objects, and then the offset of each page."""
        self._pieces = pieces
        self._places = places
        self._layers = layers
        self._graphics = graphics
        self._made: list[Any] = []
        self._asked: list[str | int | None] = []

    def made_for(self, wanted: "str | int | None") -> "list[Any]":
        """The objects, with None for those that were never wanted. None wants them all."""
        if wanted not in self._asked and None not in self._asked:
            # Each search reads every page, so a game that makes many is given all at once.
            self._read(wanted if len(self._asked) < MOST_SEARCHES else None)
        return self._made

    @rare
    def _read(self, wanted: "str | int | None") -> None:
        made = self._made = self._made or [None] * self._places[0]
        texts: dict[str, str] = {}
        fields = OBJECT_FIELDS.split()
        number = 0
        for offset in self._places[1:]:
            for row in self._pieces.value(offset):
                if made[number] is None and (wanted in (None, "", row[2]) or wanted in row[4:6]):
                    made[number] = self._make(zip(fields, row), texts)
                number += 1
        self._asked.append(wanted)

    def _make(self, row: "Iterable[tuple[str, Any]]", texts: "dict[str, str]") -> MapObject:
        found = MapObject()
        for name, value in row:
            if value is None:
                continue
            if name == "layer":
                value = self._layers[value]
            elif name == "properties":
                name, value = "_stored", (self._pieces, value)
            elif name == "graphic":
                value = self._graphics[value]
            elif name == "points":
                value = tuple(zip(value[::2], value[1::2]))
            elif isinstance(value, str):
                value = texts.setdefault(value, value)
            if value != getattr(MapObject, name):
                setattr(found, name, value)
        return found

"""Loads sprite sheets, pictures and tile sets."""

from tilebeam.graphics.graphic import Graphic
from tilebeam.linking import needs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def make_graphic(
    description: "dict[str, Any]", buffers: "list[bytearray]", pieces: "Any", shared: "Any" = None
) -> Graphic:
    """`shared` is the cache of a level's tile objects."""
    pixels = buffers[description.get("pixels", 0)]
    width, height, key = description["width"], description["height"], description["key"]
    if needs("paged frames") and "paged" in description:
        from tilebeam.paging.graphic import PagedGraphic

        graphic: Graphic = PagedGraphic(description, buffers, pieces)
    elif needs("shared parts") and "parts" in description:
        from tilebeam.paging.shared import SharedGraphic

        graphic = SharedGraphic(description, buffers, shared)
    elif needs("tiles assets") and description.get("kind") == "tiles":
        from tilebeam.graphics.tileset import TileSet

        graphic = TileSet(width, height, pixels, key)
    else:
        x, y = description["anchor"]
        graphic = Graphic(width, height, pixels, key, x, y, description["frames"])
    for name, (frames, durations_ms, loop) in description["animations"].items():
        from tilebeam.graphics.animation import Animation

        graphic.animations[name] = Animation(frames, durations_ms, loop)
    if "slices" in description:
        graphic.slices = description["slices"]
    return graphic

"""Plays a `scene` record with paged graphics and maps. Runs on MicroPython too."""

from tilebeam.assets.container import read_container
from tilebeam.assets.graphic import make_graphic
from tilebeam.conform import scenes
from tilebeam.paging.chunks import Chunks
from tilebeam.paging.packed import PackedCache
from tilebeam.paging.tilemap import ChunkedMap


def check_paged(record, folder):
    """Each graphic, and each map with chunks, names its `file` in `folder`."""
    plain = scenes._graphic, scenes._layer
    cache, files = record["packed_bytes"] and PackedCache(record["packed_bytes"]), []

    def opened(spec):
        description, buffers = read_container(str(folder) + "/" + spec["file"])
        description["pieces"].cache = cache
        description["pieces"].first_key = sum(pieces.size for pieces in files)
        files.append(description["pieces"])
        return description, buffers

    def graphic(spec):
        description, buffers = opened(spec)
        return make_graphic(description, buffers, description["pieces"])

    def layer(spec, graphics, earlier):
        made = plain[1](spec, graphics, earlier)
        if "file" not in spec:
            return made
        description, _ = opened(spec)
        chunks = Chunks(description["pieces"], description["chunks"])
        return ChunkedMap(made.tiles, description["layers"][0], chunks, made.remap)

    scenes._graphic, scenes._layer = graphic, layer
    try:
        return scenes.check(record)
    finally:
        scenes._graphic, scenes._layer = plain

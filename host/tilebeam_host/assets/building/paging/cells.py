"""A level's cells, as chunks and their index for `tilebeam.paging.chunks`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels.unpack import CELLS_HEADER_BYTES, CHECKSUM_BYTES, CHUNK_CELLS, CHUNK_SIDE
from tilebeam.paging.reader import MAX_UNITS
from tilebeam.paging.tilemap import PAGE_ACROSS, PAGE_BYTES, PAGE_DOWN
from tilebeam_host.assets.building.container import sealed, unit_bytes_for
from tilebeam_host.assets.building.paging.squeezing import pack_cells
from tilebeam_host.assets.building.storing import Stored

Cells = NDArray[np.uint16]
_CHANGES = 32  # the room for changed cells that a level starts with


def cells_of(stored: Stored, layer: dict[str, Any]) -> Cells:
    """Rows by columns."""
    cells = np.frombuffer(stored.buffers[layer["cells"]], "<u2" if layer["bits"] == 16 else "u1")
    if layer["bits"] == 4:
        cells = np.stack([cells >> 4, cells & 15], axis=1)
    return cells.reshape(layer["rows"], -1)[:, : layer["columns"]].astype(np.uint16)


def cell_bytes_of(layers: list[dict[str, Any]]) -> int:
    return 2 if any(layer["bits"] == 16 for layer in layers) else 1


def page_cells(stored: Stored, layers: list[dict[str, Any]], slots: int) -> None:
    """Move the cells of these layers from their buffers to the pieces."""
    cell_bytes = cell_bytes_of(layers)
    grids = [_blocks(cells_of(stored, layer), CHUNK_SIDE, CHUNK_SIDE) for layer in layers]
    mixed = [(grid != grid[..., :1]).any(axis=2) for grid in grids]
    distinct = dict.fromkeys(
        chunk.tobytes() for grid, chosen in zip(grids, mixed, strict=True) for chunk in grid[chosen]
    )
    packed = {data: pack_cells(np.frombuffer(data, np.uint16), cell_bytes) for data in distinct}
    # The reader has room for any chunk of these values, so its RAM is the same for any area.
    bits = max(int(grid.max()) for grid in grids).bit_length()
    most_bytes = max(CELLS_HEADER_BYTES + CHUNK_CELLS * bits // 8, PAGE_BYTES - CHECKSUM_BYTES)
    unit = unit_bytes_for(most_bytes, MAX_UNITS)
    words = {}
    for data, content in packed.items():
        piece = sealed(content, unit)
        words[data] = stored.pieces.add(piece) << 5 | len(piece) // unit
    for layer, grid, chosen in zip(layers, grids, mixed, strict=True):
        index = grid[..., 0].astype("<u4") << 5
        index[chosen] = [words[chunk.tobytes()] for chunk in grid[chosen]]
        pages = _blocks(index, PAGE_DOWN, PAGE_ACROSS).reshape(-1, PAGE_DOWN * PAGE_ACROSS)
        layer["index"] = stored.pieces.add(b"".join(sealed(page.tobytes()) for page in pages))
        stored.buffers[layer.pop("cells")] = b""
    stored.description["chunks"] = {
        "unit_bytes": unit,
        "most_units": len(sealed(bytes(most_bytes), unit)) // unit,
        "cell_bytes": cell_bytes,
        "slots": slots,
        "changes": _CHANGES,
    }


def _blocks(grid: NDArray[Any], height: int, width: int) -> NDArray[Any]:
    """Blocks down, blocks across, and each one's items. The edges are repeated to fill them."""
    grid = np.pad(grid, ((0, -len(grid) % height), (0, -grid.shape[1] % width)), "edge")
    down, across = len(grid) // height, grid.shape[1] // width
    return grid.reshape(down, height, across, width).swapaxes(1, 2).reshape(down, across, -1)

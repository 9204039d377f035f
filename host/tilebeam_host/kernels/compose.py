"""Drawing layers into a buffer of palette indices."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels import layout
from tilebeam.kernels.compose import put_sprite as put_sprite
from tilebeam.kernels.compose import resolve as resolve
from tilebeam.kernels.compose import spans
from tilebeam.kernels.layout import (
    BIAS,
    BLANK,
    COVERS,
    FLIP_X,
    FLIP_Y,
    INK,
    MAP_LOOKS,
    NEWLINE,
    NO_KEY,
    NO_TILE,
)
from tilebeam_host.mirror import Pixels


def fill(dest: bytearray, color: int, offset: int, stride: int, width: int, height: int) -> None:
    np.ndarray((height, width), np.uint8, dest, offset, (stride, 1)).fill(color)


def _window(dest: bytearray, view: array[int]) -> Pixels:
    base, stride, left, top, right, bottom = view[: layout.VIEW_SLACK]
    return np.ndarray((bottom - top, right - left), np.uint8, dest, base, (stride, 1))


def _paste(target: Pixels, source: Pixels, key: int) -> None:
    if key == NO_KEY:
        target[:] = source
    else:
        np.copyto(target, source, where=source != key)


def read_looks(params: array[int], cells: bytearray, rows: Any, columns: Any) -> NDArray[Any]:
    """The looks of the cells at these numpy indices, which are inside the map."""
    bits = params[layout.MAP_CELL_BITS]
    table = np.frombuffer(cells, "<u2" if bits == 16 else np.uint8)
    table = table.reshape(params[layout.MAP_ROWS], -1)
    values = (
        table[rows, columns >> 1] >> (~columns & 1) * 4 & 15 if bits == 4 else table[rows, columns]
    )
    looks = np.frombuffer(params, np.int32)[MAP_LOOKS:]
    return np.where(values < len(looks), looks.take(values, mode="clip"), 0)


def draw_tiles(
    dest: bytearray,
    cells: bytearray,
    view: array[int],
    params: array[int],
    pixels: bytearray,
    shifts: array[int],
) -> None:
    origin_x, origin_y = params[:2]
    width, height, count, key, columns, rows, _, loop_x, loop_y = params[
        layout.MAP_TILE_WIDTH : layout.MAP_LOOK_COUNT
    ]
    window = _window(dest, view)
    tiles = np.ndarray((count, height, width), np.uint8, pixels)
    for top, bottom, shift_x, shift_y in spans(view, params, shifts):
        # The span's corner is map pixel (u, v). Cut it to the map.
        u = view[layout.VIEW_LEFT] - shift_x + BIAS - origin_x
        v = top - shift_y + BIAS - origin_y
        left, right, first, last = 0, window.shape[1], 0, bottom - top
        if not loop_x:
            left, right = max(left, -u), min(right, columns * width - u)
        if not loop_y:
            first, last = max(first, -v), min(last, rows * height - v)
        if left >= right or first >= last:
            continue
        seen_rows = _touched(v + first, v + last, height) % rows
        seen_columns = _touched(u + left, u + right, width) % columns
        looks = read_looks(params, cells, seen_rows[:, None], seen_columns)
        top += first - view[layout.VIEW_TOP]
        down = (v + first) % height
        last += top - first
        for row_looks in looks:
            lines = min(last - top, height - down)
            target = window[top : top + lines, left:right]
            _draw_row(target, tiles, row_looks, (u + left) % width, down, key)
            top, down = top + lines, 0


def _touched(start: int, stop: int, size: int) -> NDArray[np.intp]:
    return np.arange(start // size, (stop - 1) // size + 1)


def _draw_row(
    target: Pixels, tiles: Pixels, looks: NDArray[Any], across: int, down: int, key: int
) -> None:
    """Fill `target` from a row of tiles, starting at this pixel of the first."""
    any_of = int(np.bitwise_or.reduce(looks))
    if not any_of & INK:
        return
    lines, width = target.shape
    numbers = looks >> 8 & NO_TILE
    strip = tiles[numbers, down : down + lines]
    if any_of >> 8 & FLIP_Y:
        flipped = looks >> 8 & FLIP_Y != 0
        strip[flipped] = tiles[:, ::-1][numbers[flipped], down : down + lines]
    if any_of >> 8 & FLIP_X:
        flipped = looks >> 8 & FLIP_X != 0
        strip[flipped] = strip[flipped, :, ::-1]
    side_by_side = strip.swapaxes(0, 1).reshape(lines, -1)[:, across : across + width]
    if np.bitwise_and.reduce(looks) & COVERS:
        target[:] = side_by_side
    else:
        inked = (looks & INK).astype(bool).repeat(tiles.shape[2])[across : across + width]
        np.copyto(target, side_by_side, where=inked & (side_by_side != key))


def draw_sprites(
    dest: bytearray,
    table: array[int],
    view: array[int],
    params: array[int],
    sheets: list[bytearray],
    shifts: array[int],
) -> None:
    window = _window(dest, view)
    entries = np.ndarray((params[layout.SPRITES_COUNT], layout.SPRITE_WORDS), np.int32, table)
    tops, bottoms = entries[:, layout.SPRITE_TOP], entries[:, layout.SPRITE_BOTTOM]
    for first, last, shift_x, shift_y in spans(view, params, shifts):
        # The span and the window's corner, in the table's coordinates.
        low, high = first - shift_y + BIAS, last - shift_y + BIAS
        corner_x = view[layout.VIEW_LEFT] - shift_x + BIAS
        corner_y = view[layout.VIEW_TOP] - shift_y + BIAS
        for entry in entries[(tops < high) & (bottoms > low)].tolist():
            top, bottom, left, right, offset, style, _, sheet = entry
            x0, x1 = max(left, corner_x), min(right, corner_x + window.shape[1])
            y0, y1 = max(top, low), min(bottom, high)
            if x0 < x1:
                pitch = style >> 11
                offset += right - 1 - x0 if style & 1 else x0 - left
                offset += (bottom - 1 - y0 if style & 2 else y0 - top) * pitch
                steps = (-pitch if style & 2 else pitch, -1 if style & 1 else 1)
                _paste(
                    window[y0 - corner_y : y1 - corner_y, x0 - corner_x : x1 - corner_x],
                    np.ndarray((y1 - y0, x1 - x0), np.uint8, sheets[sheet], offset, steps),
                    style >> 2 & 511,
                )


def draw_text(
    dest: bytearray,
    font_rows: bytes,
    view: array[int],
    params: array[int],
    glyphs: array[int],
    advances: bytes,
    shifts: array[int],
) -> None:
    origin_x, origin_y, _, count, color, background, scale, height, row_bytes = params
    window = _window(dest, view)
    font = np.frombuffer(font_rows, np.uint8).reshape(-1, height, row_bytes)
    text = np.frombuffer(glyphs, np.uint16, count)
    breaks = [-1, *np.flatnonzero(text == NEWLINE).tolist(), count]
    for y, bottom, shift_x, shift_y in spans(view, params, shifts):
        u = view[layout.VIEW_LEFT] - shift_x + BIAS - origin_x
        while y < bottom:
            line, down = divmod(y - shift_y + BIAS - origin_y, height * scale)
            lines = min(bottom - y, height * scale - down)
            if 0 <= line < len(breaks) - 1:
                ink = _text_line(font, advances, text[breaks[line] + 1 : breaks[line + 1]])
                start, stop = max(0, -u), min(window.shape[1], ink.shape[1] * scale - u)
                if start < stop:
                    first = y - view[layout.VIEW_TOP]
                    target = window[first : first + lines, start:stop]
                    if background != NO_KEY:
                        target[:] = background
                    ink = ink[np.arange(down, down + lines) // scale]
                    target[ink[:, np.arange(u + start, u + stop) // scale]] = color
            y += lines


def _text_line(font: Pixels, advances: bytes, line: NDArray[np.uint16]) -> NDArray[np.bool_]:
    """One line of text, unscaled."""
    known = np.where(line == BLANK, 0, line)
    widths = np.frombuffer(advances, np.uint8)[known]
    widest = int(widths.max(initial=1))
    cells = np.unpackbits(font[known], axis=2, count=widest).astype(bool)
    cells[line == BLANK] = False
    ink: NDArray[np.bool_] = cells.swapaxes(0, 1)[:, np.arange(widest) < widths[:, None]]
    return ink

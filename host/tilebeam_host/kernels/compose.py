"""Drawing layers into a buffer of palette indices."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilebeam.kernels import layout
from tilebeam.kernels.compose import resolve as resolve
from tilebeam.kernels.compose import spans
from tilebeam.kernels.layout import (
    BIAS,
    BLANK,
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
    for y, bottom, shift_x, shift_y in spans(view, params, shifts):
        # The window's column 0 is map pixel u, and its columns start to stop hold the map.
        u = view[layout.VIEW_LEFT] - shift_x + BIAS - origin_x
        start, stop = 0, window.shape[1]
        if not loop_x:
            start, stop = max(start, -u), min(stop, columns * width - u)
        if start >= stop:
            continue
        seen = np.arange((u + start) // width, (u + stop - 1) // width + 1) % columns
        skip = (u + start) % width
        while y < bottom:
            row, down = divmod(y - shift_y + BIAS - origin_y, height)
            lines = min(bottom - y, height - down)
            if loop_y or 0 <= row < rows:
                looks = read_looks(params, cells, row % rows, seen).tolist()
                entries = [look >> 8 if look & INK else NO_TILE for look in looks]
                strip, drawn = _tile_row(tiles, entries, down, lines, key)
                first = y - view[layout.VIEW_TOP]
                part = np.s_[:, skip : skip + stop - start]
                np.copyto(window[first : first + lines, start:stop], strip[part], where=drawn[part])
            y += lines


def _tile_row(
    tiles: Pixels, entries: list[int], down: int, lines: int, key: int
) -> tuple[Pixels, NDArray[np.bool_]]:
    """Some lines of a row of tiles, side by side, and which of their pixels are drawn."""
    count, height, _ = tiles.shape
    numbers = [entry & NO_TILE for entry in entries]
    strip = tiles[[number if number < count else 0 for number in numbers], down : down + lines]
    blank = []
    for at, entry in enumerate(entries):
        if numbers[at] >= count:
            blank.append(at)
        elif entry >= FLIP_X:
            tile = tiles[
                numbers[at], :: -1 if entry & FLIP_Y else 1, :: -1 if entry & FLIP_X else 1
            ]
            strip[at] = tile[down : down + lines]
    strip = np.ascontiguousarray(strip.swapaxes(0, 1))
    drawn = strip != key
    if blank:
        drawn[:, blank] = False
    return strip.reshape(lines, -1), drawn.reshape(lines, -1)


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

"""Drawing layers into a buffer of palette indices: the plain definitions."""

from tilebeam.kernels import layout
from tilebeam.kernels.layout import (
    BIAS,
    BLANK,
    CHANGED,
    COVERS,
    FLIP_X,
    FLIP_Y,
    INK,
    MAP_LOOKS,
    NEWLINE,
    NO_KEY,
    NO_TILE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator

    Words = array[int]


def fill(dest: bytearray, color: int, offset: int, stride: int, width: int, height: int) -> None:
    for row in range(height):
        start = offset + row * stride
        dest[start : start + width] = bytes((color,)) * width


def spans(view: "Words", params: "Words", shifts: "Words") -> "Iterator[tuple[int, int, int, int]]":
    """The view's lines, grouped by shift: top, bottom, x shift and y shift."""
    lines = params[layout.SHIFT_LINES]
    top, bottom = view[layout.VIEW_TOP], view[layout.VIEW_BOTTOM]
    for line in range(top, min(lines, bottom)):
        yield line, line + 1, shifts[line], shifts[lines + line]
    if lines < bottom:
        yield max(top, lines), bottom, 0, 0


def _rows(view: "Words", params: "Words", shifts: "Words") -> "Iterator[tuple[int, int, int]]":
    """For each line: where its x = 0 would be in the buffer, its x shift, and its unshifted y."""
    base, stride, left, first = view[: layout.VIEW_RIGHT]
    for top, bottom, shift_x, shift_y in spans(view, params, shifts):
        for y in range(top, bottom):
            yield base + (y - first) * stride - left, shift_x, y - shift_y


def resolve(params: "Words", remap: "Words", classes: bytearray, keep: int) -> None:
    """Work out a map's looks, and flag those that change. `keep` is CHANGED to keep older flags."""
    for cell in range(params[layout.MAP_LOOK_COUNT]):
        tile = remap[cell] & NO_TILE
        look = 0
        if tile < params[layout.MAP_TILE_COUNT] and classes[tile] != layout.EMPTY:
            look = remap[cell] << 8 | INK | (COVERS if classes[tile] == layout.OPAQUE else 0)
        old = params[MAP_LOOKS + cell]
        params[MAP_LOOKS + cell] = look | (old & keep if look == old & ~CHANGED else CHANGED)


def look_under(params: "Words", cells: bytearray, u: int, v: int) -> int:
    """The look of the cell that holds map pixel (u, v)."""
    columns, rows, bits, loop_x, loop_y, count = params[layout.MAP_COLUMNS : MAP_LOOKS]
    column = u // params[layout.MAP_TILE_WIDTH]
    row = v // params[layout.MAP_TILE_HEIGHT]
    if not ((loop_x or 0 <= column < columns) and (loop_y or 0 <= row < rows)):
        return 0
    column %= columns
    at = row % rows * ((columns * bits + 7) // 8) + column * bits // 8
    if bits == 4:
        cell = cells[at] & 15 if column % 2 else cells[at] >> 4
    else:
        cell = cells[at] if bits == 8 else cells[at] | cells[at + 1] << 8
    return params[MAP_LOOKS + cell] if cell < count else 0


def draw_tiles(
    dest: bytearray,
    cells: bytearray,
    view: "Words",
    params: "Words",
    pixels: bytearray,
    shifts: "Words",
) -> None:
    """Draws only the columns in the view's mask. The other sets may draw more of each row."""
    width, height, _, key = params[layout.MAP_TILE_WIDTH : layout.MAP_COLUMNS]
    mask, pad, shift = view[layout.VIEW_MASK :]
    for row, shift_x, y in _rows(view, params, shifts):
        v = y + BIAS - params[layout.ORIGIN_Y]
        for x in range(view[layout.VIEW_LEFT], view[layout.VIEW_RIGHT]):
            u = x - shift_x + BIAS - params[layout.ORIGIN_X]
            look = look_under(params, cells, u, v)
            if look & INK and mask >> ((x + pad) >> shift) & 1:
                entry = look >> 8
                across = (~u if entry & FLIP_X else u) % width
                down = (~v if entry & FLIP_Y else v) % height
                pixel = pixels[((entry & NO_TILE) * height + down) * width + across]
                if pixel != key:
                    dest[row + x] = pixel


def put_sprite(
    table: "Words",
    at: int,
    x: int,
    y: int,
    width: int,
    height: int,
    frame: int,
    style: int,
    stamp: int,
    sheet: int,
) -> None:
    """Write the entry that starts at word `at`. In viper this takes half the time of the stores."""
    for word in y, y + height, x, x + width, frame * width * height, style, stamp, sheet:
        table[at] = word
        at += 1


def draw_sprites(
    dest: bytearray,
    table: "Words",
    view: "Words",
    params: "Words",
    sheets: "list[bytearray]",
    shifts: "Words",
) -> None:
    for row, shift_x, y in _rows(view, params, shifts):
        y += BIAS
        for at in range(0, params[layout.SPRITES_COUNT] * layout.SPRITE_WORDS, layout.SPRITE_WORDS):
            top, bottom, left, right, offset, style, _, sheet = table[at : at + layout.SPRITE_WORDS]
            if top <= y < bottom:
                offset += (bottom - 1 - y if style & 2 else y - top) * (style >> 11)
                for u in range(right - left):
                    x = left - BIAS + shift_x + u
                    pixel = sheets[sheet][offset + (right - left - 1 - u if style & 1 else u)]
                    inside = view[layout.VIEW_LEFT] <= x < view[layout.VIEW_RIGHT]
                    if inside and pixel != style >> 2 & 511:
                        dest[row + x] = pixel


def draw_text(
    dest: bytearray,
    font_rows: bytes,
    view: "Words",
    params: "Words",
    glyphs: "Words",
    advances: bytes,
    shifts: "Words",
) -> None:
    count, color, background, scale, height, row_bytes = params[layout.TEXT_COUNT :]
    for row, shift_x, y in _rows(view, params, shifts):
        line, down = divmod((y + BIAS - params[layout.ORIGIN_Y]) // scale, height)
        x = params[layout.ORIGIN_X] - BIAS + shift_x
        for glyph in glyphs[:count]:
            if glyph == NEWLINE:
                line -= 1
            elif line == 0:
                for across in range(advances[0 if glyph == BLANK else glyph]):
                    pixel = background
                    if glyph != BLANK and across < 8 * row_bytes:
                        byte = font_rows[(glyph * height + down) * row_bytes + across // 8]
                        if byte << across % 8 & 128:
                            pixel = color
                    for _ in range(scale):
                        if (
                            pixel != NO_KEY
                            and view[layout.VIEW_LEFT] <= x < view[layout.VIEW_RIGHT]
                        ):
                            dest[row + x] = pixel
                        x += 1

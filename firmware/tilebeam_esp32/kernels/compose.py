"""Drawing layers into a buffer of palette indices.

Only a function's first two locals get registers, so the destination and the source come first and
are reused as the moving pointers. A call costs as much as a tile, so the copying loops are spelt
out in each kernel. They copy strips 16 or 8 pixels wide, then what is left a column at a time.
"""

# ruff: noqa: E701, E702
import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam_host.cpus.viper import ptr8, ptr16, ptr32

_BIAS = const(1 << 24)
_NO_KEY = const(256)
_NO_TILE = const(0x3FFF)
_FLIP_X = const(0x4000)
_FLIP_Y = const(0x8000)
_OPAQUE = const(2)
_NEWLINE = const(0xFFFF)
_BLANK = const(0xFFFE)

_BASE = const(0)
_STRIDE = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_SLACK = const(6)
_MASK = const(7)
_PAD = const(8)
_SHIFT = const(9)

_ORIGIN_X = const(0)
_ORIGIN_Y = const(1)
_SHIFT_LINES = const(2)
_COUNT = const(3)
_TILE_WIDTH = const(3)
_TILE_HEIGHT = const(4)
_TILE_COUNT = const(5)
_KEY = const(6)
_COLUMNS = const(7)
_ROWS = const(8)
_CELL_BITS = const(9)
_LOOP_X = const(10)
_LOOP_Y = const(11)
_REMAP_COUNT = const(12)
_COLOR = const(4)
_BACKGROUND = const(5)
_SCALE = const(6)
_GLYPH_HEIGHT = const(7)
_ROW_BYTES = const(8)

# How a strip is copied; 0 means that only the column loop can.
_COPY = const(1)
_SKIP_ZERO = const(2)
_MIRROR = const(4)


@micropython.viper
def fill(d: ptr8, color: int, offset: int, stride: int, width: int, height: int) -> object:
    color *= 0x101
    color |= color << 16
    row = int(d) + offset
    while height:
        d = ptr8(row)
        end = row + width
        while int(d) & 3 and end - int(d):
            d[0] = color
            d = ptr8(int(d) + 1)
        stop = end - ((end - int(d)) & 31)
        while stop - int(d):
            ptr32(d)[0] = color
            ptr32(d)[1] = color
            ptr32(d)[2] = color
            ptr32(d)[3] = color
            ptr32(d)[4] = color
            ptr32(d)[5] = color
            ptr32(d)[6] = color
            ptr32(d)[7] = color
            d = ptr8(int(d) + 32)
        while end - int(d):
            d[0] = color
            d = ptr8(int(d) + 1)
        row += stride
        height -= 1


# fmt: off
@micropython.viper
def draw_tiles(
    d: ptr8, s: ptr8, view: ptr32, params: ptr32, cells: ptr8, remap: ptr16, classes: ptr8,
    shifts: ptr16,
) -> object:
    pixels = int(s)
    stride = view[_STRIDE]
    left = view[_LEFT]
    right = view[_RIGHT]
    y = view[_TOP]
    row_start = int(d) + view[_BASE] - left
    width = params[_TILE_WIDTH]
    height = params[_TILE_HEIGHT]
    size = width * height
    tile_count = params[_TILE_COUNT]
    remap_count = params[_REMAP_COUNT]
    columns = params[_COLUMNS]
    bits = params[_CELL_BITS]
    key = params[_KEY]
    keyed = _COPY if key == _NO_KEY else 0 if key else _SKIP_ZERO
    mirrored = 0 if key else _MIRROR
    # Tiles that fit the slack are drawn whole; wider ones are cut, to whole strips if there is any.
    clipped = width > view[_SLACK]
    grain = -8 if view[_SLACK] else -1
    pad = view[_PAD]
    shift = view[_SHIFT]
    mask = view[_MASK]
    wanted = (2 << ((right - 1 + pad) >> shift)) - (1 << ((left + pad) >> shift))
    masked = (mask & wanted) - wanted
    lines = 0
    while True:
        y += lines
        row_start += lines * stride
        lines = view[_BOTTOM] - y
        if not lines:
            break
        u = left + _BIAS - params[_ORIGIN_X]
        v = y + _BIAS - params[_ORIGIN_Y]
        if y < params[_SHIFT_LINES]:
            lines = 1
            u -= (shifts[y] ^ 0x8000) - 0x8000
            v -= (shifts[params[_SHIFT_LINES] + y] ^ 0x8000) - 0x8000
        row = v // height
        down = v - row * height
        if height - down < lines:
            lines = height - down
        if row < 0 or row >= params[_ROWS]:
            if not params[_LOOP_Y]:
                continue
            row %= params[_ROWS]
        column = u // width
        x = left - u + column * width
        stop = right
        if params[_LOOP_X]:
            column %= columns
        else:
            if column < 0:
                x -= column * width
                column = 0
            if x + (columns - column) * width < stop:
                stop = x + (columns - column) * width
        row_cells = int(cells) + row * ((columns * bits + 7) >> 3)
        first_row = pixels + down * width
        x -= width
        stop -= width
        while x < stop:
            x += width
            if bits & 8:
                cell = ptr8(row_cells + column)[0]
            elif bits & 4:
                cell = ptr8(row_cells + (column >> 1))[0] >> (4 - ((column & 1) << 2)) & 15
            else:
                cell = ptr16(row_cells)[column]
            column += 1
            if not column - columns:
                column = 0
            if cell >= remap_count:
                continue
            entry = remap[cell]
            tile = entry & _NO_TILE
            if tile >= tile_count:
                continue
            how = classes[tile]
            if not how:
                continue
            how = keyed if how - _OPAQUE else _COPY
            target = x
            w = width
            source = first_row + tile * size
            pitch = width
            step = 1
            if entry >> 14:
                if entry & _FLIP_Y:
                    source += (height - 1 - down - down) * width
                    pitch = 0 - width
                if entry & _FLIP_X:
                    source += width - 1
                    step = -1
                    how = mirrored
            if clipped:
                if x + width > right:
                    w -= (x + width - right) & grain
                if x < left:
                    cut = (left - x) & grain
                    w -= cut
                    target += cut
                    source += cut * step
            if masked:
                seen = mask & ((2 << ((target + w - 1 + pad) >> shift)) - 1)
                if not seen >> ((target + pad) >> shift):
                    continue
            target += row_start
            span = lines * pitch
            if how:
                while w >> 3:
                    wide = w >> 4
                    d = ptr8(target)
                    s = ptr8(source)
                    end = source + span
                    if how & _COPY:
                        if (target | source | pitch | stride) & 3:
                            while end - int(s):
                                d[0] = s[0]; d[1] = s[1]; d[2] = s[2]; d[3] = s[3]
                                d[4] = s[4]; d[5] = s[5]; d[6] = s[6]; d[7] = s[7]
                                if wide:
                                    d[8] = s[8]; d[9] = s[9]; d[10] = s[10]; d[11] = s[11]
                                    d[12] = s[12]; d[13] = s[13]; d[14] = s[14]; d[15] = s[15]
                                s = ptr8(int(s) + pitch)
                                d = ptr8(int(d) + stride)
                        else:
                            while end - int(s):
                                ptr32(d)[0] = ptr32(s)[0]
                                ptr32(d)[1] = ptr32(s)[1]
                                if wide:
                                    ptr32(d)[2] = ptr32(s)[2]
                                    ptr32(d)[3] = ptr32(s)[3]
                                s = ptr8(int(s) + pitch)
                                d = ptr8(int(d) + stride)
                    elif how & _SKIP_ZERO:
                        while end - int(s):
                            if s[0]: d[0] = s[0]
                            if s[1]: d[1] = s[1]
                            if s[2]: d[2] = s[2]
                            if s[3]: d[3] = s[3]
                            if s[4]: d[4] = s[4]
                            if s[5]: d[5] = s[5]
                            if s[6]: d[6] = s[6]
                            if s[7]: d[7] = s[7]
                            if wide:
                                if s[8]: d[8] = s[8]
                                if s[9]: d[9] = s[9]
                                if s[10]: d[10] = s[10]
                                if s[11]: d[11] = s[11]
                                if s[12]: d[12] = s[12]
                                if s[13]: d[13] = s[13]
                                if s[14]: d[14] = s[14]
                                if s[15]: d[15] = s[15]
                            s = ptr8(int(s) + pitch)
                            d = ptr8(int(d) + stride)
                    else:
                        # Indices cannot be negative, so the row is read from 15 bytes back.
                        s = ptr8(source - 15)
                        end -= 15
                        while end - int(s):
                            if s[15]: d[0] = s[15]
                            if s[14]: d[1] = s[14]
                            if s[13]: d[2] = s[13]
                            if s[12]: d[3] = s[12]
                            if s[11]: d[4] = s[11]
                            if s[10]: d[5] = s[10]
                            if s[9]: d[6] = s[9]
                            if s[8]: d[7] = s[8]
                            if wide:
                                if s[7]: d[8] = s[7]
                                if s[6]: d[9] = s[6]
                                if s[5]: d[10] = s[5]
                                if s[4]: d[11] = s[4]
                                if s[3]: d[12] = s[3]
                                if s[2]: d[13] = s[2]
                                if s[1]: d[14] = s[1]
                                if s[0]: d[15] = s[0]
                            s = ptr8(int(s) + pitch)
                            d = ptr8(int(d) + stride)
                    done = 16 if wide else 8
                    w -= done
                    if w:
                        target += done
                        source += done * step
            while w:
                d = ptr8(target)
                s = ptr8(source)
                end = source + span
                while end - int(s):
                    if s[0] - key: d[0] = s[0]
                    s = ptr8(int(s) + pitch)
                    d = ptr8(int(d) + stride)
                w -= 1
                target += 1
                source += step


@micropython.viper
def draw_sprites(
    d: ptr8, s: ptr8, view: ptr32, params: ptr32, sheets: object, shifts: ptr16,
) -> object:
    table = int(s)
    table_end = table + (params[_COUNT] << 5)
    stride = view[_STRIDE]
    y = view[_TOP]
    row_start = int(d) + view[_BASE]
    grain = -8 if view[_SLACK] else -1
    sheet = -1
    pixels = 0
    while y < view[_BOTTOM]:
        # This run of lines and the view's sides, in the table's coordinates.
        left = view[_LEFT] + _BIAS
        top = y + _BIAS
        run = view[_BOTTOM] - y
        if y < params[_SHIFT_LINES]:
            run = 1
            left -= (shifts[y] ^ 0x8000) - 0x8000
            top -= (shifts[params[_SHIFT_LINES] + y] ^ 0x8000) - 0x8000
        right = left + view[_RIGHT] - view[_LEFT]
        last = top + run - 1
        s = ptr8(table)
        while table_end - int(s):
            # Most entries miss: one test, on the signs of two differences.
            if (ptr32(s)[1] - 1 - top | last - ptr32(s)[0]) >> 30:
                s = ptr8(int(s) + 32)
                continue
            entry = ptr32(s)
            s = ptr8(int(s) + 32)
            x = entry[2]
            if x >= right or entry[3] <= left:
                continue
            if entry[7] - sheet:
                sheet = entry[7]
                pixels = int(ptr8(sheets[sheet]))  # type: ignore[index]
            style = entry[5]
            key = style >> 2 & 511
            how = (_COPY if key >> 8 else 0) if key else _SKIP_ZERO
            pitch = style >> 11
            first = entry[0] if entry[0] > top else top
            lines = (entry[1] if entry[1] <= last else last + 1) - first
            w = entry[3] - x
            source = pixels + entry[4]
            if style & 2:
                source += (entry[1] - 1 - first) * pitch
                pitch = 0 - pitch
            else:
                source += (first - entry[0]) * pitch
            step = 1
            if style & 1:
                source += w - 1
                step = -1
                how = 0 if key else _MIRROR
            if entry[3] > right:
                w -= (entry[3] - right) & grain
            if x < left:
                cut = (left - x) & grain
                w -= cut
                x += cut
                source += cut * step
            target = row_start + (first - top) * stride + x - left
            span = lines * pitch
            if how:
                while w >> 3:
                    wide = w >> 4
                    d = ptr8(target)
                    s = ptr8(source)
                    end = source + span
                    if how & _COPY:
                        while end - int(s):
                            d[0] = s[0]; d[1] = s[1]; d[2] = s[2]; d[3] = s[3]
                            d[4] = s[4]; d[5] = s[5]; d[6] = s[6]; d[7] = s[7]
                            if wide:
                                d[8] = s[8]; d[9] = s[9]; d[10] = s[10]; d[11] = s[11]
                                d[12] = s[12]; d[13] = s[13]; d[14] = s[14]; d[15] = s[15]
                            s = ptr8(int(s) + pitch)
                            d = ptr8(int(d) + stride)
                    elif how & _SKIP_ZERO:
                        while end - int(s):
                            if s[0]: d[0] = s[0]
                            if s[1]: d[1] = s[1]
                            if s[2]: d[2] = s[2]
                            if s[3]: d[3] = s[3]
                            if s[4]: d[4] = s[4]
                            if s[5]: d[5] = s[5]
                            if s[6]: d[6] = s[6]
                            if s[7]: d[7] = s[7]
                            if wide:
                                if s[8]: d[8] = s[8]
                                if s[9]: d[9] = s[9]
                                if s[10]: d[10] = s[10]
                                if s[11]: d[11] = s[11]
                                if s[12]: d[12] = s[12]
                                if s[13]: d[13] = s[13]
                                if s[14]: d[14] = s[14]
                                if s[15]: d[15] = s[15]
                            s = ptr8(int(s) + pitch)
                            d = ptr8(int(d) + stride)
                    else:
                        # Indices cannot be negative, so the row is read from 15 bytes back.
                        s = ptr8(source - 15)
                        end -= 15
                        while end - int(s):
                            if s[15]: d[0] = s[15]
                            if s[14]: d[1] = s[14]
                            if s[13]: d[2] = s[13]
                            if s[12]: d[3] = s[12]
                            if s[11]: d[4] = s[11]
                            if s[10]: d[5] = s[10]
                            if s[9]: d[6] = s[9]
                            if s[8]: d[7] = s[8]
                            if wide:
                                if s[7]: d[8] = s[7]
                                if s[6]: d[9] = s[6]
                                if s[5]: d[10] = s[5]
                                if s[4]: d[11] = s[4]
                                if s[3]: d[12] = s[3]
                                if s[2]: d[13] = s[2]
                                if s[1]: d[14] = s[1]
                                if s[0]: d[15] = s[0]
                            s = ptr8(int(s) + pitch)
                            d = ptr8(int(d) + stride)
                    done = 16 if wide else 8
                    w -= done
                    if w:
                        target += done
                        source += done * step
            while w:
                d = ptr8(target)
                s = ptr8(source)
                end = source + span
                while end - int(s):
                    if s[0] - key: d[0] = s[0]
                    s = ptr8(int(s) + pitch)
                    d = ptr8(int(d) + stride)
                w -= 1
                target += 1
                source += step
            s = ptr8(int(entry) + 32)
        y += run
        row_start += run * stride
# fmt: on


@micropython.viper
def draw_text(
    d: ptr8, s: ptr8, view: ptr32, params: ptr32, glyphs: ptr16, advances: ptr8, shifts: ptr16
) -> object:
    font = int(s)
    color = params[_COLOR]
    background = params[_BACKGROUND]
    scale = params[_SCALE]
    height = params[_GLYPH_HEIGHT]
    row_bytes = params[_ROW_BYTES]
    glyph_bytes = height * row_bytes
    glyphs_end = int(glyphs) + (params[_COUNT] << 1)
    y = view[_TOP]
    left = int(d) + view[_BASE] - view[_STRIDE]
    while y < view[_BOTTOM]:
        # x and the sides are addresses.
        left += view[_STRIDE]
        right = left + view[_RIGHT] - view[_LEFT]
        x = left + params[_ORIGIN_X] - _BIAS - view[_LEFT]
        v = y + _BIAS - params[_ORIGIN_Y]
        if y < params[_SHIFT_LINES]:
            x += (shifts[y] ^ 0x8000) - 0x8000
            v -= (shifts[params[_SHIFT_LINES] + y] ^ 0x8000) - 0x8000
        y += 1
        if v < 0:
            continue
        v //= scale
        line = v // height
        font_row = font + (v - line * height) * row_bytes
        s = ptr8(glyphs)
        while line and glyphs_end - int(s):
            if ptr16(s)[0] == _NEWLINE:
                line -= 1
            s = ptr8(int(s) + 2)
        while glyphs_end - int(s) and right - x > 0:
            glyph = ptr16(s)[0]
            s = ptr8(int(s) + 2)
            if glyph == _NEWLINE:
                break
            if glyph == _BLANK:
                unread = 0
                advance = advances[0]
            else:
                unread = row_bytes
                advance = advances[glyph]
            source = font_row + glyph * glyph_bytes
            d = ptr8(x)
            x += advance * scale
            if x - left <= 0:
                continue
            if background >> 8 and advance * scale == advance and advance <= 8 and unread:
                if int(d) - left >= 0 and right - x >= 0:
                    # Most text: small, plain and wholly in view.
                    ink = ptr8(source)[0] & (0xFF00 >> advance)
                    while ink:
                        if ink & 128:
                            d[0] = color
                        ink = ink << 1 & 255
                        d = ptr8(int(d) + 1)
                    continue
            across = 0
            ink = 0
            while across < advance:
                if unread and not across & 7:
                    ink = ptr8(source)[across >> 3]
                    unread -= 1
                pixel = color if ink & 128 else background
                ink = ink << 1 & 255
                across += 1
                end = int(d) + scale
                while not pixel >> 8 and end - int(d):
                    if int(d) - left >= 0 and right - int(d) > 0:
                        d[0] = pixel
                    d = ptr8(int(d) + 1)
                d = ptr8(end)

"""One-bit fonts."""

from array import array

from tilebeam.checks import checked_int
from tilebeam.kernels.layout import BLANK

MISSING = "\ufffd"  # Unicode's replacement character


class Font:
    """Glyphs of one height, whose ink may overhang their advances.

    `rows` has `height * row_bytes` bytes a glyph, high bit at the left. With an `overhang` of
    (left, right), that bit lies `left` pixels before the pen, and ink may go `right` past the
    advance. A character that is not in `characters` shows as MISSING does: a box, unless the font
    has its own. A missing space or control character is blank, as wide as the first glyph.
    """

    _aliases = ""  # the characters that are drawn as others
    _index: "array[int] | None" = None  # made by the first canvas that draws with the font

    def __init__(
        self,
        height: int,
        characters: str,
        advances: "bytes | bytearray",
        rows: "bytes | bytearray",
        row_bytes: int = 1,
        overhang: "tuple[int, int]" = (0, 0),
    ) -> None:
        self._height = checked_int("height", height, 1, 255)
        self._row_bytes = checked_int("row_bytes", row_bytes, 1, 32)
        self._overhang_left = checked_int("overhang", overhang[0], 0, 8 * row_bytes)
        self._overhang_right = checked_int("overhang", overhang[1], 0, 8 * row_bytes)
        count = checked_int("the number of characters", len(characters), 1, BLANK - 1)
        if len(advances) != count:
            raise ValueError("advances must have %d bytes, not %d" % (count, len(advances)))
        size = count * height * row_bytes
        if len(rows) != size:
            raise ValueError("rows must have %d bytes, not %d" % (size, len(rows)))
        if MISSING not in characters:
            advance = max(advances[0], min(max(advances), height * 3 // 4))
            characters += MISSING
            advances = bytes(advances) + bytes((advance,))
            rows = rows + _box(advance, height, row_bytes, overhang[0])
        self._missing = characters.find(MISSING)
        self._characters = characters
        self._advances = advances
        self._rows = rows
        self._digits = array("H", map(self.glyph, "0123456789"))

    @property
    def height(self) -> int:
        return self._height

    def glyph(self, character: str) -> int:
        number = self._characters.find(character)
        return number if number >= 0 else BLANK if character <= " " else self._missing

    def advance(self, character: str) -> int:
        """The character's width in pixels."""
        glyph = self.glyph(character)
        return self._advances[0 if glyph == BLANK else glyph]


def _box(advance: int, height: int, row_bytes: int, left: int) -> bytes:
    """The rows of an outline that leaves the last column and the last row of its cell free."""
    free = 8 * row_bytes - left
    width = min(max(advance - 1, 1), free)
    edge = (1 << width) - 1
    sides = edge ^ (edge >> 2 << 1)
    rows = [edge] + [sides] * (height - 3) + [edge, 0]
    return b"".join((row << free - width).to_bytes(row_bytes, "big") for row in rows[:height])


_ACCENTED = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿ‘’“”–—\u2212\u00a0\u03bc"
_UNACCENTED = "AAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyy''\"\"--- µ"


class _AsciiFont(Font):
    """Draws an accented letter as its plain one, which reads better than a box in the word."""

    _aliases = _ACCENTED

    def __init__(self) -> None:
        # 5x7 in cells of 6x8. `Font.__init__` would take more RAM than the glyphs do.
        self._height = 8
        self._row_bytes = 1
        self._overhang_left = self._overhang_right = 0
        self._characters = str(bytes(range(32, 127)), "ascii") + "°±µ" + MISSING
        self._missing = len(self._characters) - 1
        self._advances = b"\x06" * len(self._characters)
        self._rows = _ROWS
        self._digits = array("H", map(self.glyph, "0123456789"))

    def glyph(self, character: str) -> int:
        at = _ACCENTED.find(character)
        return Font.glyph(self, character if at < 0 else _UNACCENTED[at])


_ROWS = (
    b"\x00\x00\x00\x00\x00\x00\x00\x00\x20\x20\x20\x20\x20\x00\x20\x00"  # space !
    b"\x50\x50\x00\x00\x00\x00\x00\x00\x00\x50\xf8\x50\xf8\x50\x00\x00"  # " #
    b"\x20\x78\xa0\x70\x28\xf0\x20\x00\xc8\xc8\x10\x20\x40\x98\x98\x00"  # $ %
    b"\x40\xa0\xa0\x48\xa8\x90\x68\x00\x20\x20\x00\x00\x00\x00\x00\x00"  # & '
    b"\x10\x20\x20\x20\x20\x20\x10\x00\x40\x20\x20\x20\x20\x20\x40\x00"  # ( )
    b"\x00\xa8\x70\xf8\x70\xa8\x00\x00\x00\x20\x20\xf8\x20\x20\x00\x00"  # * +
    b"\x00\x00\x00\x00\x00\x20\x40\x00\x00\x00\x00\x70\x00\x00\x00\x00"  # , -
    b"\x00\x00\x00\x00\x00\x00\x20\x00\x08\x10\x10\x20\x40\x40\x80\x00"  # . /
    b"\x70\x88\x88\xa8\x88\x88\x70\x00\x20\xe0\x20\x20\x20\x20\xf8\x00"  # 0 1
    b"\xf0\x08\x08\x70\x80\x80\xf8\x00\xf0\x08\x08\x70\x08\x08\xf0\x00"  # 2 3
    b"\x90\x90\x90\x90\xf8\x10\x10\x00\xf8\x80\x80\xf0\x08\x08\xf0\x00"  # 4 5
    b"\x70\x80\x80\xf0\x88\x88\x70\x00\xf8\x08\x08\x10\x20\x20\x20\x00"  # 6 7
    b"\x70\x88\x88\x70\x88\x88\x70\x00\x70\x88\x88\x78\x08\x08\x70\x00"  # 8 9
    b"\x00\x00\x20\x00\x00\x20\x00\x00\x00\x00\x20\x00\x00\x20\x40\x00"  # : ;
    b"\x00\x10\x20\x40\x20\x10\x00\x00\x00\x00\xf8\x00\xf8\x00\x00\x00"  # < =
    b"\x00\x40\x20\x10\x20\x40\x00\x00\xf0\x08\x08\x30\x20\x00\x20\x00"  # > ?
    b"\x70\x88\xb8\xa8\xb0\x80\x78\x00\x70\x88\x88\x88\xf8\x88\x88\x00"  # @ A
    b"\xf0\x88\x88\xf0\x88\x88\xf0\x00\x78\x80\x80\x80\x80\x80\x78\x00"  # B C
    b"\xf0\x88\x88\x88\x88\x88\xf0\x00\xf8\x80\x80\xf0\x80\x80\xf8\x00"  # D E
    b"\xf8\x80\x80\xf0\x80\x80\x80\x00\x78\x80\x80\x98\x88\x88\x78\x00"  # F G
    b"\x88\x88\x88\xf8\x88\x88\x88\x00\xf8\x20\x20\x20\x20\x20\xf8\x00"  # H I
    b"\x38\x08\x08\x08\x08\x88\x70\x00\x88\x88\x90\xe0\x90\x88\x88\x00"  # J K
    b"\x80\x80\x80\x80\x80\x80\xf8\x00\x88\xd8\xa8\x88\x88\x88\x88\x00"  # L M
    b"\x88\xc8\xa8\x98\x88\x88\x88\x00\x70\x88\x88\x88\x88\x88\x70\x00"  # N O
    b"\xf0\x88\x88\x88\xf0\x80\x80\x00\x70\x88\x88\x88\x88\x90\x68\x00"  # P Q
    b"\xf0\x88\x88\x88\xf0\x90\x88\x00\x78\x80\x80\x70\x08\x08\xf0\x00"  # R S
    b"\xf8\x20\x20\x20\x20\x20\x20\x00\x88\x88\x88\x88\x88\x88\x70\x00"  # T U
    b"\x88\x88\x88\x88\x50\x50\x20\x00\x88\x88\x88\x88\xa8\xd8\x88\x00"  # V W
    b"\x88\x88\x50\x20\x50\x88\x88\x00\x88\x88\x88\x70\x20\x20\x20\x00"  # X Y
    b"\xf8\x08\x10\x20\x40\x80\xf8\x00\x30\x20\x20\x20\x20\x20\x30\x00"  # Z [
    b"\x80\x40\x40\x20\x10\x10\x08\x00\x60\x20\x20\x20\x20\x20\x60\x00"  # backslash ]
    b"\x20\x50\x88\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xf8\x00"  # ^ _
    b"\x40\x20\x00\x00\x00\x00\x00\x00\x00\x00\x78\x88\x88\x98\x68\x00"  # ` a
    b"\x80\x80\xf0\x88\x88\x88\xf0\x00\x00\x00\x78\x80\x80\x80\x78\x00"  # b c
    b"\x08\x08\x78\x88\x88\x88\x78\x00\x00\x00\x70\x88\xf8\x80\x78\x00"  # d e
    b"\x38\x40\xf0\x40\x40\x40\x40\x00\x00\x00\x78\x88\x78\x08\xf0\x00"  # f g
    b"\x80\x80\xf0\x88\x88\x88\x88\x00\x20\x00\x60\x20\x20\x20\x70\x00"  # h i
    b"\x10\x00\x30\x10\x10\x10\xe0\x00\x80\x80\x88\x90\xe0\x90\x88\x00"  # j k
    b"\x60\x20\x20\x20\x20\x20\x18\x00\x00\x00\xf0\xa8\xa8\xa8\xa8\x00"  # l m
    b"\x00\x00\xf0\x88\x88\x88\x88\x00\x00\x00\x70\x88\x88\x88\x70\x00"  # n o
    b"\x00\x00\xf0\x88\x88\xf0\x80\x00\x00\x00\x78\x88\x88\x78\x08\x00"  # p q
    b"\x00\x00\xb8\xc0\x80\x80\x80\x00\x00\x00\x78\x80\x70\x08\xf0\x00"  # r s
    b"\x40\x40\xf0\x40\x40\x40\x38\x00\x00\x00\x88\x88\x88\x88\x78\x00"  # t u
    b"\x00\x00\x88\x88\x50\x50\x20\x00\x00\x00\x88\x88\xa8\xa8\x50\x00"  # v w
    b"\x00\x00\x88\x50\x20\x50\x88\x00\x00\x00\x88\x88\x78\x08\xf0\x00"  # x y
    b"\x00\x00\xf8\x10\x20\x40\xf8\x00\x18\x20\x20\xc0\x20\x20\x18\x00"  # z {
    b"\x20\x20\x20\x20\x20\x20\x20\x00\xc0\x20\x20\x18\x20\x20\xc0\x00"  # | }
    b"\x00\x00\x68\xb0\x00\x00\x00\x00\x60\x90\x90\x60\x00\x00\x00\x00"  # ~ °
    b"\x20\x20\xf8\x20\x20\x00\xf8\x00\x00\x00\x90\x90\x90\xe8\x80\x00"  # ± µ
    b"\xf8\x88\x88\x88\x88\x88\xf8\x00"  # missing
)

BUILT_IN = _AsciiFont()

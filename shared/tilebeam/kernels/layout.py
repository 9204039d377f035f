"""The words of the arrays that the core hands to kernels.

Every word is from 0 to 2**30: a negative one reads differently on a board and on a 64-bit PC, and a
larger one allocates. Viper folds only a module's own constants, so its modules repeat these.
"""

BIAS = 1 << 24  # added to coordinates that may be negative
FAR = 1 << 23  # beyond every screen and every map

# A view: the rectangle to draw, and its place in the destination buffer. Screen pixel (x, y) is at
# BASE + (y - TOP) * STRIDE + x - LEFT.
VIEW_BASE = 0
VIEW_STRIDE = 1
VIEW_LEFT = 2
VIEW_TOP = 3
VIEW_RIGHT = 4
VIEW_BOTTOM = 5
VIEW_SLACK = 6  # pixels either side of each row that a kernel may overwrite, to avoid clipping
VIEW_MASK = 7  # the grid columns that can be seen; a kernel may skip the others
VIEW_PAD = 8
VIEW_SHIFT = 9
VIEW_WORDS = 10

# A grid: one mask for each band, in which screen x belongs to bit (x + PAD) >> SHIFT.
GRID_WIDTH = 0
GRID_HEIGHT = 1
GRID_PAD = 2
GRID_SHIFT = 3
ALL_COLUMNS = 0x3FFFFFFF

# Every layer's parameters start with these.
ORIGIN_X = 0  # on the screen, biased
ORIGIN_Y = 1
SHIFT_LINES = 2  # the shift table holds this many x shifts, then as many y shifts

MAP_MARK = 3  # holds IS_MAP, where sprites have their count
MAP_TILE_WIDTH = 4
MAP_TILE_HEIGHT = 5
MAP_TILE_COUNT = 6
MAP_KEY = 7  # NO_KEY if every index is drawn
MAP_COLUMNS = 8
MAP_ROWS = 9
MAP_CELL_BITS = 10
MAP_LOOP_X = 11
MAP_LOOP_Y = 12
MAP_LOOK_COUNT = 13
MAP_LOOKS = 14
IS_MAP = 1 << 29

# From MAP_LOOKS on comes one look for each cell value, so that a cell costs a single look-up. It is
# the remap entry << 8, and these bits; 0 if it draws nothing. Bits 3 to 7 are the kernel set's own.
INK = 1
COVERS = 2
CHANGED = 4

TEXT_COUNT = 3
TEXT_COLOR = 4
TEXT_BACKGROUND = 5  # NO_KEY for none
TEXT_SCALE = 6
TEXT_GLYPH_HEIGHT = 7
TEXT_ROW_BYTES = 8
TEXT_WORDS = 9
NEWLINE = 0xFFFF  # in place of a glyph number
BLANK = 0xFFFE  # a character that the font lacks, as wide as glyph 0

SPRITES_COUNT = 3
SPRITES_WORDS = 4

# One entry of a sprite table. The edges are on the screen, biased; a BOTTOM of 0 hides the entry.
SPRITE_TOP = 0
SPRITE_BOTTOM = 1
SPRITE_LEFT = 2
SPRITE_RIGHT = 3
SPRITE_OFFSET = 4  # of its top left pixel in its sheet
SPRITE_STYLE = 5  # 1 flips x, 2 flips y, key << 2, bytes between rows << 11
SPRITE_STAMP = 6  # differs whenever the sheet's pixels do
SPRITE_SHEET = 7
SPRITE_WORDS = 8

NO_KEY = 256

# A remap entry, and a tile's class.
NO_TILE = 0x3FFF
FLIP_X = 0x4000
FLIP_Y = 0x8000
EMPTY = 0
KEYED = 1
OPAQUE = 2

"""A room of 14x9 tiles of 7x7, typed in hex as in Axe. Walls stop you; A changes the theme.

Run it with `--display ti84`, or on any board.
"""

from tilebeam import WHITE, A, Scene, Sprite, TileMap

ROOM = """
    11111111111111
    10000010000031
    10300010022001
    10000000000001
    10002000300001
    10002000000111
    11100000200001
    13000000200301
    11111111111111
"""
WALL, CRATE, GEM = 1, 2, 3
THEME_TILES = 3
SIDE = 7


def blocked(room, player, x, y):
    for corner in range(4):
        corner_x = x + (corner & 1) * (player.graphic.width - 1)
        corner_y = y + (corner >> 1) * (player.graphic.height - 1)
        if WALL <= room.cell_at(corner_x, corner_y) <= CRATE:
            return True
    return False


def main(console):
    room = TileMap.from_hex(console.load("tiles"), ROOM)
    player = Sprite(console.load("player"), x=15, y=22)
    scene = Scene(room, player, background=WHITE)
    # The room is 98 pixels wide, so a TI-84 clips two columns. A larger screen centres it.
    scene.camera.x = min(0, (room.width - console.width) // 2)
    scene.camera.y = min(0, (64 - console.height) // 2)
    keys = console.keys

    for _ in console.frames(fps=30):
        if not blocked(room, player, player.x + keys.dx, player.y):
            player.x += keys.dx
        if not blocked(room, player, player.x, player.y + keys.dy):
            player.y += keys.dy
        column, row = (player.x + 2) // SIDE, (player.y + 2) // SIDE
        if room.get(column, row) == GEM:
            room.set(column, row, 0)
        if keys.pressed(A):
            room.theme = THEME_TILES - room.theme
        console.show(scene)

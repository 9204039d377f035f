"""Tilebeam: a tile and sprite engine. This core runs on MicroPython and on CPython."""

# ruff: noqa: I001
from tilebeam.console import Console as Console
from tilebeam.graphics.animation import Animation as Animation
from tilebeam.graphics.font import Font as Font
from tilebeam.graphics.graphic import Graphic as Graphic
from tilebeam.graphics.palette import (
    BLACK as BLACK,
    BLUE as BLUE,
    GREEN as GREEN,
    GREY as GREY,
    RED as RED,
    WHITE as WHITE,
    YELLOW as YELLOW,
    Palette as Palette,
)
from tilebeam.graphics.tileset import TileSet as TileSet
from tilebeam.io.keys import (
    A as A,
    B as B,
    DOWN as DOWN,
    ESC as ESC,
    LEFT as LEFT,
    RIGHT as RIGHT,
    SELECT as SELECT,
    START as START,
    UP as UP,
)
from tilebeam.layers.picture import Picture as Picture
from tilebeam.layers.remap import (
    FLIP_X as FLIP_X,
    FLIP_Y as FLIP_Y,
    NO_TILE as NO_TILE,
    Remap as Remap,
)
from tilebeam.layers.shifts import LineShifts as LineShifts
from tilebeam.layers.sprite import Sprite as Sprite
from tilebeam.layers.sprites import Sprites as Sprites
from tilebeam.layers.text import Text as Text
from tilebeam.layers.tilemap import ONE_WAY as ONE_WAY, SOLID as SOLID, TileMap as TileMap
from tilebeam.scene import Scene as Scene

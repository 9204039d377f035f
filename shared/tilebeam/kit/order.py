"""Drawing order within a layer of sprites. `list.sort` and `list.insert` may allocate."""

from tilebeam.kit.boxes import picture_top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.layers.sprite import Sprite
    from tilebeam.layers.sprites import Sprites


def _foot(sprite: "Sprite") -> int:
    return picture_top(sprite) + sprite.graphic._height


def sort_by_y(layer: "Sprites") -> None:
    """Draw what stands lower over what stands higher. Sprites that are level keep their order.

    An insertion sort: from one step to the next, the list is nearly in order already.
    """
    sprites = layer.sprites
    lowest = 0
    for at in range(len(sprites)):
        sprite = sprites[at]
        foot = _foot(sprite)
        if at == 0 or foot >= lowest:
            lowest = foot
            continue
        to = at
        while to and _foot(sprites[to - 1]) > foot:
            sprites[to] = sprites[to - 1]
            to -= 1
        sprites[to] = sprite


def _move(sprites: "list[Sprite]", sprite: "Sprite", to: int) -> None:
    if sprite not in sprites:
        raise ValueError("that sprite is not in this layer")
    at = sprites.index(sprite)
    step = 1 if to > at else -1
    while at != to:
        sprites[at] = sprites[at + step]
        at += step
    sprites[to] = sprite


def to_front(layer: "Sprites", sprite: "Sprite") -> None:
    _move(layer.sprites, sprite, len(layer.sprites) - 1)


def to_back(layer: "Sprites", sprite: "Sprite") -> None:
    _move(layer.sprites, sprite, 0)

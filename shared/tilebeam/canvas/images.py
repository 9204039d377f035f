"""New graphics out of old ones."""

from tilebeam import kernels
from tilebeam.canvas.canvas import check_graphic, check_rect
from tilebeam.graphics.graphic import Graphic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def intersect(a: "Sequence[int]", b: "Sequence[int]") -> "tuple[int, int, int, int]":
    """The overlap of two rectangles (x, y, width, height); all zeros if there is none."""
    for rect in a, b:
        if len(rect) != 4:
            raise ValueError("a rectangle is (x, y, width, height), not %r" % (rect,))
        check_rect(*rect)
    x = max(a[0], b[0])
    y = max(a[1], b[1])
    width = min(a[0] + a[2], b[0] + b[2]) - x
    height = min(a[1] + a[3], b[1] + b[3]) - y
    return (x, y, width, height) if width > 0 and height > 0 else (0, 0, 0, 0)


def copy(graphic: Graphic, crop: "Sequence[int] | None" = None) -> Graphic:
    """A new graphic of what each frame has of `crop`. The anchor stays on the same pixel."""
    check_graphic(graphic)
    everything = (0, 0, graphic.width, graphic.height)
    x, y, width, height = intersect(everything if crop is None else crop, everything)
    if not width:
        raise ValueError(
            "the crop %r lies outside the %dx%d source" % (crop, graphic.width, graphic.height)
        )
    anchor_x = graphic.anchor_x - x
    anchor_y = graphic.anchor_y - y
    part = Graphic(width, height, None, graphic.key, anchor_x, anchor_y, graphic.frames)
    part.animations.update(graphic.animations)
    copy_rows = kernels.load("canvas").copy_rows
    for frame in range(graphic.frames):
        offset = (frame * graphic.height + y) * graphic.width + x
        start = frame * width * height
        copy_rows(part.pixels, graphic.pixels, start, width, offset, graphic.width, width, height)
    return part


def masked(graphic: Graphic, mask: "bytes | bytearray") -> Graphic:
    """A copy that shows a pixel, of colour 0 too, only where `mask` has a bit set.

    The mask has whole bytes a row, high bit at the left. It becomes a key, an index that the
    graphic does not use, so that the copy obeys it wherever it is drawn and at no extra cost.
    """
    check_graphic(graphic)
    rows = graphic.height * graphic.frames
    size = (graphic.width + 7) // 8 * rows
    if len(mask) != size:
        raise ValueError("the mask must have %d bytes, not %d" % (size, len(mask)))
    used = bytearray(256)
    for pixel in graphic.pixels:
        used[pixel] = 1
    key = bytes(used).rfind(b"\0")
    if key < 0:
        raise ValueError("a masked graphic can use at most 255 colours")
    result = copy(graphic)
    kernels.load("canvas").apply_mask(result.pixels, bytes(mask), graphic.width, rows, key)
    result.key = key
    return result

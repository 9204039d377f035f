"""Finds what changed since the last picture, and sends only that."""

from tilebeam import kernels
from tilebeam.checks import whole
from tilebeam.io.display import BAND_LINES, NO_SCROLL, SCROLL_X
from tilebeam.kernels.layout import FAR, GRID_SHIFT
from tilebeam.layers.layer import Layer
from tilebeam.render.blocks import Blocks, make_grid
from tilebeam.render.composer import ANY_BAND, Composer, stride_for
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam.graphics.palette import Palette
    from tilebeam.io.display import Display
    from tilebeam.scene import Scene


class Renderer:
    """Keeps a display equal to a total redraw of whichever scene it is given.

    Damage is in screen coordinates. A display that scrolls hides its own offset and wrap.
    """

    def __init__(self, display: "Display", palette: "Palette") -> None:
        self.display = display
        self._palette = palette
        self._width = display.width
        self._height = display.height
        self.composer = Composer(self._width, self._height)
        grid = make_grid(self._width, self._height)
        self._shift = grid[GRID_SHIFT]
        self._full_band = (1 << ((self._width - 1) >> self._shift)) - 1 << 1 | 1
        self.damage = Blocks(grid)
        self._damage_if_scrolled = Blocks(grid)
        self._runs = bytearray(32)
        self._kernels = kernels.load("damage")
        self._shown_rgb = bytearray(768)
        self.changed_colors = bytearray(b"\x01" * 256)
        self._has_palette = False
        self._shown: list[Layer] = []
        self._shown_background = -1
        self._shown_x = self._shown_y = 0

    def invalidate(self, x: int = 0, y: int = 0, width: int = FAR, height: int = FAR) -> None:
        """Redraw this part of the screen in the next picture; by default, all of it."""
        self.damage.mark(
            min(max(x, 0), FAR),
            min(max(y, 0), FAR),
            min(max(x + width, 0), FAR),
            min(max(y + height, 0), FAR),
        )

    def forget(self) -> None:
        """Let go of the shown layers, so that their memory can be freed."""
        self._shown.clear()
        self._shown_background = -1

    def sync_palette(self) -> bool:
        """Give the display the palette if it changed. True if some pixels must be sent again."""
        rgb = self._palette.rgb
        if not self._has_palette:
            self._has_palette = True
            self._shown_rgb[WHOLE] = rgb
        elif rgb == self._shown_rgb:
            return False
        else:
            self._kernels.diff_colors(self.changed_colors, self._shown_rgb, rgb)
        return self.display.set_palette(self._palette, self.changed_colors)

    def show(self, scene: "Scene", camera_x: int, camera_y: int) -> None:
        layers = scene.layers
        background = whole("a scene's background", scene.background, 0, 255)
        kept = self._count_kept(layers)
        for layer in layers:
            layer.place(camera_x, camera_y, self._width, self._height)
        if background != self._shown_background:
            self.damage.fill()
        # If drawing is interrupted, the next picture is a whole one.
        self._shown_background = -1
        scrolled = self._find_damage(
            layers, kept, camera_x - self._shown_x, camera_y - self._shown_y
        )
        if kept != len(layers) or kept != len(self._shown):
            self._shown[WHOLE] = layers
        recolored = self.sync_palette()
        if scrolled or recolored or self.damage.is_full or self.damage.count():
            self.composer.survey(self._shown, background)
            if scrolled:
                self._scroll(scrolled)
            self._send_bands(recolored)
            self.damage.clear()
        for layer in layers:
            layer.commit()
        self._shown_background = background
        self._shown_x = camera_x
        self._shown_y = camera_y

    def _count_kept(self, layers: "list[Layer]") -> int:
        """How many layers, from the bottom, are the ones shown last. Adopts the rest."""
        kept = 0
        for layer in layers:
            if not isinstance(layer, Layer):
                raise ValueError("%r is not a layer; put it in with scene.add" % (layer,))
            if layer.needed.grid is not self.composer.grid:
                layer.needed = Blocks(self.composer.grid)
                if layer in self._shown:
                    # Another display has shown it since, so its memory is not of this screen.
                    self.damage.fill()
        for layer in layers:
            if kept < len(self._shown) and layer is self._shown[kept]:
                kept += 1
            else:
                for later in layers:
                    if layers.count(later) > 1:
                        raise ValueError("a layer is in the scene twice; make a second one")
                break
        return kept

    def _find_damage(self, layers: "list[Layer]", kept: int, dx: int, dy: int) -> int:
        """Fill `damage`. Returns how far to scroll the display first, if that sends less."""
        axis = self.display.scroll_axis
        if axis == SCROLL_X:
            pixels, length, breadth = dx, self._width, self._height
        else:
            pixels, length, breadth = dy, self._height, self._width
        may_scroll = axis != NO_SCROLL and 0 < abs(pixels) < length and not self.damage.count()
        self._mark(self.damage, layers, kept, 0, 0)
        if not may_scroll:
            return 0
        other = self._damage_if_scrolled
        other.clear()
        if axis == SCROLL_X:
            self._mark(other, layers, kept, -pixels, 0)
        else:
            self._mark(other, layers, kept, 0, -pixels)
        if (self.damage.count() - other.count()) * BAND_LINES << self._shift <= abs(
            pixels
        ) * breadth:
            return 0
        self._damage_if_scrolled = self.damage
        self.damage = other
        return pixels

    def _mark(self, damage: Blocks, layers: "list[Layer]", kept: int, dx: int, dy: int) -> None:
        for at in range(kept):
            if damage.is_full:
                return
            layers[at].mark(damage, dx, dy)
        for at in range(kept, len(self._shown)):
            self._shown[at].mark_shown(damage, dx, dy)
        for at in range(kept, len(layers)):
            layers[at].mark_placed(damage)

    def _scroll(self, pixels: int) -> None:
        """Scroll, and send the strip that comes in as one window, in pieces as tall as will fit."""
        self.display.scroll(pixels)
        left = top = 0
        right = self._width
        bottom = self._height
        if self.display.scroll_axis == SCROLL_X:
            if pixels > 0:
                left = right - pixels
            else:
                right = -pixels
        elif pixels > 0:
            top = bottom - pixels
        else:
            bottom = -pixels
        composer = self.composer
        width = right - left
        lines = min(len(composer.pixels) // stride_for(width), self._width * BAND_LINES // width)
        while top < bottom:
            lines = min(lines, bottom - top)
            offset = composer.compose(left, top, right, top + lines, ANY_BAND)
            self.display.write(composer.pixels, offset, composer.stride, left, top, width, lines)
            top += lines

    def _send_bands(self, recolored: bool) -> None:
        composer = self.composer
        masks = self.damage.masks
        width = self._width
        for band in range(len(masks) - 1):
            mask = masks[band]
            if not (mask or recolored):
                continue
            top = band * BAND_LINES
            lines = BAND_LINES if top + BAND_LINES < self._height else self._height - top
            if mask == self._full_band:
                offset = composer.compose(0, top, width, top + lines, band)
                self.display.write(composer.pixels, offset, composer.stride, 0, top, width, lines)
            elif recolored:
                offset = composer.compose(0, top, width, top + lines, band)
                mask |= self._kernels.find_colors(
                    composer.pixels,
                    self.changed_colors,
                    offset,
                    composer.stride,
                    width,
                    lines,
                    self._shift,
                )
                self._send_runs(self._find_runs(mask), offset, top, lines)
            else:
                # Composing the gaps between runs costs less than the calls to skip them.
                end = self._find_runs(mask)
                left = self._runs[0] << self._shift
                right = min(self._runs[end - 1] << self._shift, width)
                offset = composer.compose(left, top, right, top + lines, band)
                self._send_runs(end, offset - left, top, lines)

    def _find_runs(self, mask: int) -> int:
        end: int = self._kernels.find_runs(self._runs, mask, self.display.merge_gap_blocks)
        return end

    def _send_runs(self, end: int, origin: int, top: int, lines: int) -> None:
        composer = self.composer
        for at in range(0, end, 2):
            left = self._runs[at] << self._shift
            width = min(self._runs[at + 1] << self._shift, self._width) - left
            self.display.write(
                composer.pixels, origin + left, composer.stride, left, top, width, lines
            )

"""A chain of WS2812 LEDs: three bytes each, in the order of the wire."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def place(
    chain: bytearray,
    colors: bytearray,
    pixels: bytearray,
    places: "array[int]",
    offset: int,
    stride: int,
    first: int,
    pitch: int,
    width: int,
    height: int,
) -> None:
    """Colour the LEDs of a rectangle. Their numbers are in `places` from `first`, `pitch` apart."""
    for row in range(height):
        for column in range(width):
            led = 3 * places[first + row * pitch + column]
            color = 3 * pixels[offset + row * stride + column]
            for channel in range(3):
                chain[led + channel] = colors[color + channel]


def total(chain: bytearray, count: int) -> int:
    """The sum of the first `count` bytes, which the current follows."""
    return sum(chain[i] for i in range(count))


def dim(out: bytearray, chain: bytearray, count: int, scale: int) -> None:
    """Copy `count` bytes, each times `scale` / 256, rounded down. `scale` is at most 256."""
    for i in range(count):
        out[i] = chain[i] * scale >> 8

"""`tilebeam.kernels.mono` in viper."""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilebeam_host.cpus.viper import ptr8


@micropython.viper
def pack(
    pages: ptr8,
    greys: ptr8,
    pixels: ptr8,
    offset: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    height: int,
    page_bytes: int,
) -> object:
    while height:
        bit = 1 << (y & 7)
        # Moving one column turns 0 into 2, and 3 into 1.
        threshold = ((y & 1) * 3) ^ ((x & 1) << 1)
        at = (y >> 3) * page_bytes + x
        source = offset
        end = at + width
        while end - at:
            if greys[pixels[source]] > threshold:
                pages[at] = pages[at] | bit
            else:
                pages[at] = pages[at] & (255 ^ bit)
            threshold ^= 2
            source += 1
            at += 1
        offset += stride
        y += 1
        height -= 1

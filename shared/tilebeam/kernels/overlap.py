"""Whether two pictures touch."""


def touch(
    first: bytearray,
    first_offset: int,
    first_step: int,
    first_stride: int,
    first_key: int,
    second: bytearray,
    second_offset: int,
    second_step: int,
    second_stride: int,
    second_key: int,
    width: int,
    height: int,
) -> int:
    """1 if at some place in `width` x `height` neither picture has its key, otherwise 0.

    Pixel (x, y) is at `offset + x * step + y * stride`. A negative step or stride flips the
    picture, and a key of 256 matches nothing. Neither size may be 0.
    """
    for y in range(height):
        for x in range(width):
            if (
                first[first_offset + x * first_step + y * first_stride] != first_key
                and second[second_offset + x * second_step + y * second_stride] != second_key
            ):
                return 1
    return 0

"""Random calls of the canvas kernels, for any kernel set. Runs on MicroPython too."""

from tilebeam.kernels import canvas as plain
from tilebeam.kit.random import Random


def _pixels(random, count):
    """Noise, flat colour and long runs, as each takes its own path through the run kernels."""
    out = bytearray()
    while len(out) < count:
        out += bytes((random.choice((0, 1, 255)),)) * random.choice((1, 1, 1, 3, 254, 255, 600))
    return out[:count]


def _noise(random, count):
    return bytearray(random.below(256) for _ in range(count))


def _runs(random, picture):
    runs = bytearray()
    for index in picture:
        if not runs or runs[-1] != index or runs[-2] == 255 or not random.below(200):
            runs += bytes((0, index))
        runs[-2] += 1
    return runs


def _calls(random):
    width, height = random.between(1, 70), random.between(1, 8)
    ends = [random.between(-20, 20 + side) for side in (width, height, width, height)]
    yield "line", [_noise(random, width * height), width, height] + ends + [7]
    mask = bytes(_noise(random, (width + 7) // 8 * height))
    yield "apply_mask", [_noise(random, width * height), mask, width, height, 9]
    offset, stride = random.below(5), width + random.below(4)
    size = offset + (height - 1) * stride
    out = _noise(random, 3 + (height - 1) * (width + 1) + width)
    yield (
        "copy_rows",
        [out, _noise(random, size + width), 3, width + 1, offset, stride, width, height],
    )
    packed = _noise(random, size + (width + 1) // 2)
    yield "unpack", [bytearray(width * height), packed, offset, stride, width, height]
    row_length = width + random.choice((0, 0, 1, 40))
    rows = height + random.below(3)
    runs = _runs(random, _pixels(random, row_length * rows))
    yield "expand_runs", [_noise(random, row_length * rows), runs, len(runs)]
    start = random.between(0, rows - height) * row_length + random.between(0, row_length - width)
    buffers = [bytearray(2 * row_length * rows), _pixels(random, size + width), runs]
    yield "splice_runs", buffers + [len(runs), start, row_length, offset, stride, width, height]


def compare_with_plain(group, rounds):
    """Returns how many calls agreed."""
    random = Random(6)
    agreed = 0
    for _ in range(rounds):
        for name, arguments in _calls(random):
            twins = [bytearray(a) if isinstance(a, bytearray) else a for a in arguments]
            expected = getattr(plain, name)(*twins)
            result = getattr(group, name)(*arguments)
            assert arguments == twins and (expected is None or result == expected), name
            agreed += 1
    return agreed

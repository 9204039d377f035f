"""The cache of packed pieces: right bytes, few reads, and the same in every kernel set."""

import io
import random

import pytest

from tilebeam import kernels
from tilebeam.assets.pieces import Pieces
from tilebeam.kernels.packed import FIRST_ENTRY
from tilebeam.paging.packed import PackedCache
from tilebeam.paging.reader import make_reader
from tilebeam_host.assets.building.container import sealed
from tilebeam_host.checks.cpus import kernel_set

SETS = [kernels.PLAIN, "shim", "xtensawin", "rv32imc"]


class File:
    """Pieces that are read through `cache`. `reads` lists those that came from the file."""

    def __init__(self, contents, cache, first_key=0, unit=16):
        self.pieces = [sealed(content, unit) for content in contents]
        data = b"".join(self.pieces)
        self.size, self.reads = len(data), []
        source = Pieces("file", io.BytesIO(data), len(data))
        source.cache, source.first_key = cache, first_key
        read_into = source.read_into
        source.read_into = lambda *args: (self.reads.append(args[0]), read_into(*args))
        self.reader = make_reader(source, {"unit_bytes": unit, "most_units": 31})

    def check(self, number):
        piece, offset = self.pieces[number], sum(map(len, self.pieces[:number]))
        read = self.reader.read(offset, len(piece) // self.reader.unit_bytes)
        assert bytes(read)[:-4] == piece[:-4]

    def reads_for(self, numbers):
        before = len(self.reads)
        for number in numbers:
            self.check(number)
        return len(self.reads) - before


def use(name):
    kernels.use(name if "." in name else kernel_set(name).package)


def test_every_set_gives_the_files_bytes_after_the_same_reads():
    outcomes = []
    for name in SETS:
        use(name)
        dice, cache = random.Random(5), PackedCache(FIRST_ENTRY + 1200)
        sizes = [0, 1, 12, 13, 60, 100, 400]
        contents = [dice.randbytes(dice.choice(sizes)) + bytes(n % 3 * 9) for n in range(40)]
        small = File(contents, cache)
        large = File([dice.randbytes(n) for n in (9, 1020, 1021, 1900)], cache, small.size, 64)
        for turn in range(700):
            small.check((turn // 6 + dice.randrange(4)) % 40)
            if turn % 50 == 0:
                large.check(turn // 50 % 4)
        outcomes.append((small.reads, large.reads))
    assert 40 < len(outcomes[0][0]) < 350
    assert all(outcome == outcomes[0] for outcome in outcomes)


@pytest.fixture(params=SETS[:2])
def tiles(request):
    """Ninety pieces, and room for thirty."""
    use(request.param)
    return File([bytes([n + 1]) * 92 for n in range(90)], PackedCache(FIRST_ENTRY + 30 * 100))


def test_pictures_that_fit_are_read_once(tiles):
    assert [tiles.reads_for(range(30)) for _ in range(3)] == [30, 0, 0]


def test_pictures_that_do_not_fit_read_only_the_excess(tiles):
    assert [tiles.reads_for(range(40)) for _ in range(12)] == [40] + [10] * 11


def test_pieces_that_are_no_longer_used_make_way(tiles):
    tiles.reads_for(range(30))
    assert [tiles.reads_for(range(50, 75)) for _ in range(25)][-1] == 0


def test_a_damaged_piece_is_never_kept():
    file = File([b"tile"], PackedCache(FIRST_ENTRY + 100))
    file.reader.pieces._file = io.BytesIO(b"Tile" + file.pieces[0][4:])
    for _ in range(2):
        with pytest.raises(ValueError, match="the checksum of a piece is wrong"):
            file.check(0)

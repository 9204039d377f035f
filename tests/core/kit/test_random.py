import operator
from collections import Counter

import pytest

from support.micropython import run_micropython
from tilebeam.kit import Random


def test_it_is_marsaglias_generator():
    dice = Random()
    state = 2463534242  # the seed in his paper
    dice._high, dice._low = divmod(state, 1 << 16)
    for _ in range(1000):
        state ^= state << 13 & 0xFFFFFFFF
        state ^= state >> 17
        state ^= state << 5 & 0xFFFFFFFF
        assert dice.below(1 << 28) == state >> 4


def test_no_integer_reaches_what_a_board_would_allocate():
    """A PC's MicroPython has wider small integers, so `heap_lock` cannot show this."""
    results = []

    class Watched(int):
        pass

    def watch(name, operation):
        def call(left, right):
            results.append(operation(int(left), int(right)))
            return Watched(results[-1])

        setattr(Watched, f"__{name}__", call)
        setattr(Watched, f"__r{name}__", lambda right, left: call(left, right))

    for name in "add sub mul floordiv mod lshift rshift and or xor".split():
        watch(name, getattr(operator, f"__{name}__"))
    dice = Random(Watched((1 << 30) - 1))
    for _ in range(500):
        assert isinstance(dice.between(-5, 1 << 27), Watched)
    assert 1 << 28 < max(results) < 1 << 30


def test_both_runtimes_agree(capsys):
    code = """
from tilebeam.kit import Random
for seed in (0, 1, 0x3FFFFFFF):
    dice, cards = Random(seed), list(range(9))
    dice.shuffle(cards)
    print(cards, dice.below(1 << 28), dice.between(-9, 9), dice.choice("abc"), dice.chance(50))
"""
    exec(code)
    assert run_micropython(code) == capsys.readouterr().out


def chi_squared(draws, kinds):
    counts = Counter(draws)
    assert len(counts) == kinds
    expected = len(draws) / kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_draws_are_even():
    # 20.5 is passed once in a thousand times with five degrees of freedom.
    dice = Random(5)
    assert chi_squared([dice.between(1, 6) for _ in range(3000)], 6) < 20.5
    assert chi_squared([Random(seed).below(6) for seed in range(3000)], 6) < 20.5
    hands = [[0, 1, 2] for _ in range(3000)]
    for hand in hands:
        dice.shuffle(hand)
    assert chi_squared(list(map(tuple, hands)), 6) < 20.5
    assert [sum(dice.chance(percent) for _ in range(500)) for percent in (0, 100)] == [0, 500]


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="seed must be"):
        Random(-1)
    with pytest.raises(ValueError, match="must not be less than low"):
        Random().between(2, 1)
    with pytest.raises(ValueError, match=r"high must be a whole number .* not 160\.0"):
        Random().between(0, 320 / 2)
    with pytest.raises(ValueError, match="percent must be a whole number from 0 to 100"):
        Random().chance(0.5)
    with pytest.raises(ValueError, match="nothing to choose from"):
        Random().choice([])

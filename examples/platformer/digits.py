"""Scores, as outlined sprites that can be read over any sky."""

from tilebeam import Sprite


def make_digits(art, right, y):
    return [Sprite(art, right - 8 - 6 * at, y) for at in range(4)]


def show_digits(digits, value):
    for digit in digits:
        digit.frame = value % 10
        value //= 10

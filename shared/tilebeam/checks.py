"""Argument checks. Viper checks no bounds, so every size passes through here first."""


def whole(name: str, value: int, low: int, high: int) -> int:
    """Return `value` if it is a whole number from `low` to `high`."""
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(
            "%s must be a whole number from %d to %d, not %r" % (name, low, high, value)
        )
    return value

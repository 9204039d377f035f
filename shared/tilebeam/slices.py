"""`target[WHOLE] = source` copies in place. Written as `[:]`, it allocates on MicroPython."""


class _Slicer:
    # MicroPython cannot call `slice`.
    def __getitem__(self, key: slice) -> slice:
        return key


WHOLE = _Slicer()[:]

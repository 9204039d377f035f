"""Maps typed as rows of hex digits."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def parse_rows(rows: "str | Sequence[str]", tile_count: int) -> "tuple[int, int, bytearray]":
    """The columns, the rows and the half-byte cells."""
    lines = rows.split() if isinstance(rows, str) else [row.strip() for row in rows]
    if not lines or not lines[0]:
        raise ValueError("rows must hold at least one hex digit")
    columns = len(lines[0])
    cells = bytearray()
    for number, line in enumerate(lines):
        if len(line) != columns:
            raise ValueError(
                "rows[%d] has %d digits, but rows[0] has %d" % (number, len(line), columns)
            )
        for column, digit in enumerate(line):
            cell = "0123456789abcdef".find(digit.lower())
            if cell < 0:
                raise ValueError("rows[%d] has %r, which is not a hex digit" % (number, digit))
            if cell > tile_count:
                raise ValueError(
                    "rows[%d] has tile %s, but the set has %d tiles" % (number, digit, tile_count)
                )
            if column & 1:
                cells[-1] |= cell
            else:
                cells.append(cell << 4)
    return columns, len(lines), cells

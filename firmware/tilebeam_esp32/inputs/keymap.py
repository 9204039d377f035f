"""From the labels on a keyboard to our keys."""

from tilebeam.io.keys import KEY_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    Labels = Mapping[str, Sequence[str]]


def find_keys(layout: "Sequence[str]", keys: "Labels") -> "list[tuple[int, int, int]]":
    """Row, column and key bit of each label in `keys`, which is like {"a": ["z", "space"]}."""
    places = {
        label: (row, column)
        for row, labels in enumerate(layout)
        for column, label in enumerate(labels.split())
    }
    found = []
    for name, labels in keys.items():
        for label in labels:
            if name not in KEY_NAMES or label not in places:
                raise ValueError(
                    "keys: cannot make %r press %r. The labels are: %s. The keys are: %s"
                    % (label, name, " ".join(layout), " ".join(KEY_NAMES))
                )
            found.append(places[label] + (1 << KEY_NAMES.index(name),))
    return sorted(found)

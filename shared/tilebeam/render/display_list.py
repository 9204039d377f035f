"""The records of the layers that a display shows, from the bottom up."""

from tilebeam import kernels
from tilebeam.kernels.layout import (
    ENTRY_COUNT,
    FLAGS,
    HAS_SPRITES,
    OWNER,
    RESTACKED,
    SHOWN_ENTRY_COUNT,
)
from tilebeam.slices import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tilebeam.layers.layer import Layer
    from tilebeam.record import Record, Viewpoint, Words


def check_layers(layers: "Sequence[Layer]") -> None:
    """Kernels do not check the types of a game's values, so this names the one that they met."""
    for layer in layers:
        layer._check()


class DisplayList:
    """The first `count` of `records`. A layer that has left stays, hidden, until it is erased."""

    _made = 0

    def __init__(self, viewpoint: "Viewpoint") -> None:
        self.owner = DisplayList._made = DisplayList._made + 1
        self.viewpoint = viewpoint
        self._are_same = kernels.load("records").are_same
        self._place_layers = kernels.load("records").place_layers
        # Kernels as methods, since a call through Python would cost as much again.
        DisplayList.keep_shown = kernels.load("records").keep_shown  # type: ignore[method-assign]
        DisplayList.find_damage = kernels.load("damage").find_damage  # type: ignore[method-assign]
        self._layers: list[Layer] = []
        self._layer_count = 0
        # It never shrinks, so that going back to an earlier scene allocates nothing.
        self.records: list[Any] = []
        self.count = 0
        self.has_leavers = False
        self._one: list[Any] = [None]

    def place(self, layers: "list[Layer]") -> None:
        if not self._are_same(layers, self._layers, self._layer_count):
            self._restack(layers)
        try:
            self._place_layers(layers, self.viewpoint)
        except TypeError:
            check_layers(layers)
            raise

    def place_all_but_sprites(self) -> None:
        """Place the same layers again. Sprites stay where they were."""
        one = self._one
        for layer in self._layers:
            if not layer._record.words[FLAGS] & HAS_SPRITES:
                one[0] = layer
                self._place_layers(one, self.viewpoint)
        one[0] = None

    def cover(self, record: "Record") -> None:
        """Compose one more record on top, until `uncover`."""
        self._append(record)

    def uncover(self) -> None:
        """Drop what is not a layer of the scene: a cover, or those that have left."""
        self.has_leavers = False
        self._cut(self._layer_count)

    if TYPE_CHECKING:

        def find_damage(self, grid: "Words", dx: int, dy: int) -> int:
            """Mark what is wrong once the glass has moved by (dx, dy). Returns how many blocks."""

        def keep_shown(self) -> None:
            """What was placed is now on the glass."""

    def clear(self) -> None:
        """Let go of every layer, so that its memory can be freed."""
        self._layers.clear()
        self._layer_count = 0
        self._cut(0)

    def _cut(self, count: int) -> None:
        while self.count > count:
            self.count -= 1
            self.records[self.count] = None

    def _restack(self, layers: "list[Layer]") -> None:
        for layer in layers:
            if not hasattr(layer, "_record"):
                raise ValueError("%r is not a layer; put it in with scene.add" % (layer,))
            if layers.count(layer) > 1:
                raise ValueError("a layer is in the scene twice; make a second one")
        self._cut(0)
        highest = -1
        for layer in layers:
            words = self._append(layer._record)
            if layer not in self._layers:
                words[OWNER] = self.owner
                words[SHOWN_ENTRY_COUNT] = 0
            elif (before := self._layers.index(layer)) < highest:
                words[RESTACKED] = 1
            else:
                highest = before
        for layer in self._layers:
            if layer not in layers:
                self._append(layer._record)[ENTRY_COUNT] = 0
                self.has_leavers = True
        self._layers[WHOLE] = layers
        self._layer_count = len(layers)

    def _append(self, record: "Record") -> "Words":
        if self.count == len(self.records):
            self.records += (None, None, None, None)
        self.records[self.count] = record
        self.count += 1
        return record.words

"""Shares a board's RAM among the assets: what stays whole, and how large each cache is."""

import bisect
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tilebeam.io.display import BAND_LINES
from tilebeam.kernels import packed
from tilebeam.kernels.panel_layout import FASTEST_FOR_A_BAND_HZ
from tilebeam_host.assets.building.budget import TABLES, Cost, total_ram_bytes
from tilebeam_host.assets.building.paging.choices import Choice, Urgency, choices_of
from tilebeam_host.assets.building.storing import Stored
from tilebeam_host.boards import Board
from tilebeam_host.boards.ram import capacity_bytes
from tilebeam_host.toolchain.linker.features import LITTLE_RAM, LONG_QUEUE

_NEEDS = {"pieces", "paging", "paged cells", "paged frames", "paged rings"}
_PACKED = "a packed cache"
_WORTH_PAGING_BYTES = 16_000  # less is smaller than the code that would page it
_CRAMPED_BYTES = 10_000  # beyond the caches that a game cannot do without
_ROOMY_BYTES = 8_000  # more is left to the game, unless a screen's tiles would be read twice
_WORTH_PACKING = 0.8  # of the RAM that slots would take
_LEAST_PACKED_BYTES = 1000
_LARGE_PACKED_BYTES = 25_000  # a larger one gains less than hardware scroll does
# Shares of the packed cache that the most crowded screen needs.
_USUAL_SHARE = 0.7  # enough for nearly every other
_SHARE_BEFORE_A_QUEUE = 0.5


@dataclass(frozen=True)
class Paged:
    costs: list[Cost]
    needs: set[str] = field(default_factory=set)  # beyond those of the assets themselves
    packed_cache_bytes: int = 0
    queue_bytes: int = 0  # by which the panel's is longer


def page_assets(
    stored: dict[str, Stored], costs: list[Cost], board: Board, room: Callable[[set[str]], int]
) -> Paged:
    """Page those of `stored`, by name, that must be.

    `room` is the RAM for assets when they need that much more of the engine.
    """
    # An image that is hardly ever loaded is not worth the RAM of the code that pages.
    buffers = [cost.largest_buffer_bytes for cost in costs if not cost.is_spare_part]
    too_large = max(buffers, default=0) > _largest_buffer_bytes(board)
    if total_ram_bytes(costs) < _WORTH_PAGING_BYTES and not too_large:
        return Paged(costs)
    spare_bytes = room(set()) - total_ram_bytes(costs)
    # Large buffers leave the ends of the heap's pieces unused.
    if spare_bytes >= total_ram_bytes(costs) // 5 and not too_large:
        return Paged(costs)
    plan = _Plan(stored, costs, board)
    if room(_NEEDS) - plan.total_bytes() <= spare_bytes and not too_large:
        return Paged(costs)
    needs = _further_needs(plan, lambda more: room(_NEEDS | more) - plan.total_bytes())
    room_bytes = room(_NEEDS | needs)
    packed_bytes = queue_bytes = 0
    if _PACKED in needs:
        plan.grow_chunks(room_bytes - _LEAST_PACKED_BYTES)
        packed_bytes, queue_bytes = _packed_and_queue_bytes(
            plan.packed_bytes(), room_bytes - plan.total_bytes(), board
        )
        needs |= {LONG_QUEUE} if queue_bytes else set()
        # With every piece at hand, further slots spare little.
        room_bytes -= packed_bytes + queue_bytes + _ROOMY_BYTES
    plan.share(room_bytes)
    if LITTLE_RAM in needs:
        plan.even_out_levels()
    return Paged(plan.carry_out(packed_bytes), needs, packed_bytes, queue_bytes)


def _further_needs(plan: "_Plan", spare: Callable[[set[str]], int]) -> set[str]:
    """`spare` is the RAM beyond the smallest caches."""
    if spare(set()) >= plan.lacking_bytes():
        return set()
    if plan.packed_bytes() > _WORTH_PACKING * plan.lacking_bytes():
        return set() if spare(set()) >= _CRAMPED_BYTES else {LITTLE_RAM}
    if spare({_PACKED}) >= min(plan.packed_bytes() + _CRAMPED_BYTES, _LARGE_PACKED_BYTES):
        return {_PACKED}
    lean = {LITTLE_RAM, _PACKED}
    return lean if spare(lean) >= _LEAST_PACKED_BYTES else {LITTLE_RAM}


def _packed_and_queue_bytes(wanted_bytes: int, spare_bytes: int, board: Board) -> tuple[int, int]:
    """Unpacking takes longer than the panel's usual queue lasts, so the bus would stand idle."""
    queue_bytes = 0
    if board.sends_by_dma and board.data["display"]["spi"]["baud"] <= FASTEST_FOR_A_BAND_HZ:
        queue_bytes = 2 * board.width * BAND_LINES
    if spare_bytes - queue_bytes < _SHARE_BEFORE_A_QUEUE * wanted_bytes:
        queue_bytes = 0
    spare_bytes -= queue_bytes
    usual_bytes = min(spare_bytes, int(_USUAL_SHARE * wanted_bytes))
    size = min(max(usual_bytes, spare_bytes - _ROOMY_BYTES), wanted_bytes + 3)
    size = min(max(size, _LEAST_PACKED_BYTES), _largest_buffer_bytes(board), packed.MAX_BYTES)
    return size & -4, queue_bytes


def _largest_buffer_bytes(board: Board) -> int:
    """The heap grows in about three pieces, and the engine lies in part of each."""
    return capacity_bytes(board) // 3


def _packed_bytes(choice: Choice) -> int:
    size = choice.piece_bytes()
    if size > 4 * packed.MOST_WORDS:  # too large to be kept, so it is as dear as its slots
        return choice.enough_slots * choice.slot_bytes
    return choice.enough_slots * (size + packed.ENTRY_HEADER_BYTES)


class _Plan:
    """Starts with the least RAM that will do."""

    def __init__(self, stored: dict[str, Stored], costs: list[Cost], board: Board) -> None:
        self._stored = stored
        self._whole = costs
        self._largest_bytes = _largest_buffer_bytes(board)
        self.choices = {
            name: list(choices_of(asset, board.width, board.height))
            for name, asset in stored.items()
        }
        for choice in self._all():
            choice.slots = choice.least_slots
            self._keep_whole_if_smaller(choice)

    def _all(self) -> list[Choice]:
        return [choice for choices in self.choices.values() for choice in choices]

    def _paged(self) -> list[Choice]:
        paged = [choice for choice in self._all() if choice.slots is not None]
        return sorted(paged, key=lambda choice: choice.urgency)

    def costs(self) -> list[Cost]:
        return [self._cost(cost) for cost in self._whole]

    def _cost(self, whole: Cost) -> Cost:
        choices = self.choices[whole.name]
        paged = [choice for choice in choices if choice.slots is not None]
        if not paged:
            return whole
        parts = dict(whole.parts)
        for choice in paged:
            parts[choice.part] += choice.ram_bytes - choice.whole_bytes
            if choice.spared_bytes:
                parts[choice.part] += choice.spared_bytes
                parts[TABLES] -= choice.spared_bytes
        largest = max(
            choice.largest_buffer_bytes
            if choice.slots is None
            else choice.slots * choice.slot_bytes
            for choice in choices
        )
        return replace(
            whole,
            parts=parts,
            largest_buffer_bytes=largest,
            paged=tuple(dict.fromkeys(choice.part for choice in paged)),
        )

    def total_bytes(self) -> int:
        return total_ram_bytes(self.costs())

    def _most_together(self, size_of: Callable[[Choice], int]) -> int:
        """Summed over the crowded caches of the assets that a game may hold at once."""
        costs = []
        for cost in self._whole:
            sizes = (size_of(choice) for choice in self.choices[cost.name] if choice.is_crowded)
            costs.append(replace(cost, parts={"": sum(sizes)}))
        return total_ram_bytes(costs)

    def lacking_bytes(self) -> int:
        """What more slots would take, for no screen to read a part twice."""
        return self._most_together(lambda it: (it.enough_slots - it.least_slots) * it.slot_bytes)

    def packed_bytes(self) -> int:
        """What a packed cache would take for the same."""
        return packed.FIRST_ENTRY + self._most_together(_packed_bytes)

    def grow_chunks(self, room_bytes: int) -> None:
        """Bodies and `get` go to and fro among chunks, too often to unpack them each time."""
        for choice in self._paged():
            if choice.urgency == Urgency.CELLS:
                self._grow(choice, choice.enough_slots, room_bytes)

    def carry_out(self, packed_cache_bytes: int) -> list[Cost]:
        """Move to the pieces what is paged, and return the costs."""
        costs, first_key = [], 0
        for cost, whole in zip(self.costs(), self._whole, strict=True):
            stored, flash_parts = self._stored[cost.name], dict(whole.flash_parts)
            pieces = stored.pieces.data
            for choice in self.choices[cost.name]:
                if choice.slots is not None:
                    before = len(pieces)
                    choice.page(choice.slots)
                    flash_parts[choice.part] += len(pieces) - before - choice.whole_bytes
            if packed_cache_bytes and cost.paged:
                stored.description["first_key"] = first_key
                first_key += len(pieces)
            crowded = [choice for choice in self.choices[cost.name] if choice.is_crowded]
            is_crowded = bool(crowded) and (
                not packed_cache_bytes or sum(map(_packed_bytes, crowded)) > packed_cache_bytes
            )
            costs.append(replace(cost, flash_parts=flash_parts, is_crowded=is_crowded))
        return costs

    def share(self, room_bytes: int) -> None:
        for choice in self._paged():
            self._grow(choice, choice.enough_slots, room_bytes)
        limit_bytes = room_bytes - _ROOMY_BYTES
        for choice in self._paged():
            if choice.urgency < Urgency.PICTURES:
                self._grow(choice, choice.ample_slots, limit_bytes)
        for choice in sorted(self._paged(), key=lambda it: it.whole_bytes - it.ram_bytes):
            slots, allowed = choice.slots, max(limit_bytes, self.total_bytes())
            choice.slots = None
            if self.total_bytes() > allowed or choice.largest_buffer_bytes > self._largest_bytes:
                choice.slots = slots

    def even_out_levels(self) -> None:
        """In a full heap, a level can count only on pieces as large as the dearest one leaves."""
        levels = [cost for cost in self.costs() if cost.kind == "level"]
        for level in levels:
            most_bytes = max(levels, key=lambda cost: cost.ram_bytes).largest_buffer_bytes
            for choice in self.choices[level.name]:
                slots = max(most_bytes // choice.slot_bytes, choice.least_slots)
                if choice.slots is not None or choice.largest_buffer_bytes > most_bytes:
                    choice.slots = min(slots, choice.slots or choice.ample_slots)

    def _grow(self, choice: Choice, slots: int, limit_bytes: int) -> None:
        """As far toward `slots` as the limit allows. A level that is not the dearest grows free."""
        assert choice.slots is not None
        limit_bytes = max(limit_bytes, self.total_bytes())
        most = min(slots, self._largest_bytes // choice.slot_bytes)
        counts = range(choice.slots, max(most, choice.slots) + 1)

        def total_with(count: int) -> int:
            choice.slots = count
            return self.total_bytes()

        choice.slots = counts[bisect.bisect_right(counts, limit_bytes, key=total_with) - 1]
        self._keep_whole_if_smaller(choice)

    def _keep_whole_if_smaller(self, choice: Choice) -> None:
        fits = choice.largest_buffer_bytes <= self._largest_bytes
        if fits and choice.whole_bytes <= choice.ram_bytes:
            choice.slots = None

"""Whose place it is to write an event."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from ledger.entries import Entry
from ledger.evidence.register import Register, Seat
from ledger.evidence.replaying import Replayer
from projections.findings import Position
from projections.rulings import in_force, ruling_numbers
from schemas import events as common
from schemas.events import TurnEnded, TurnStarted
from schemas.wire import Event

# These change nothing, or the audit lists them whoever made them.
_ANYONES = (
    common.Note,
    common.Claim,
    common.Edit,
    common.RulesChanged,
    common.Ruling,
    common.Paperwork,
    common.PhaseStarted,
    TurnEnded,
)
_NOWHERE = Position(0, 0, None, None, "")


class Turns:
    """Whose turn each event fell in when it was written, which a rewind can turn back."""

    def __init__(self, events: Sequence[Event], replayer: Replayer) -> None:
        self._events, self._replayer = events, replayer
        self._starts = {n: n for n, event in enumerate(events) if type(event) is TurnStarted}
        for number in ruling_numbers(events):
            counted = in_force(events[: number + 1])
            starts = (n for n in range(number, 0, -1) if type(counted[n]) is TurnStarted)
            self._starts[number] = next(starts, 0)
        self._marks = sorted(self._starts)

    def start_of(self, number: int) -> int:
        """0 before the first turn."""
        index = bisect_right(self._marks, number)
        return self._starts[self._marks[index - 1]] if index else 0

    def trespasses(
        self, numbers: Iterable[int], seat: Seat, register: Register
    ) -> Iterator[tuple[int, str, Seat]]:
        """For each turn, the first act written for another's nation, with it and its player."""
        told, boundary = set(), 0
        for number in () if seat.moderator else numbers:
            event, start = self._events[number], self.start_of(number)
            boundary = number if isinstance(event, TurnStarted | TurnEnded) else boundary
            if start in told or isinstance(event, _ANYONES) or getattr(event, "skipped", False):
                continue
            nation = getattr(self._events[start] if start else event, "nation", "")
            holder = register.holder(nation)
            if holder is None or holder is seat:
                continue
            # A defender scrambles, rolls and takes losses in the attacker's turn.
            if set(Entry(_NOWHERE, event, "").nations) <= set(seat.nations):
                continue
            if boundary < number and boundary and event in self._replayer.consequences(boundary):
                continue
            told.add(start)
            yield number, nation, holder

"""Finding a battle among a turn's events, and saying how it ended."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from ledger.entries import Entry, entries
from projections.phrases import join_list
from schemas import board
from schemas.events import Edit, Note, PhaseStarted, Roll, Ruling, TurnEnded, TurnStarted
from schemas.wire import Event

BOUNDARIES = (TurnStarted, TurnEnded, PhaseStarted)

_FIGHTING = (board.Battle, Roll, board.Loss, board.Hits, board.Damage, board.Capture)


def _fought_in(entry: Entry, place: str) -> bool:
    event = entry.event
    if isinstance(event, board.Move):
        return event.mode in ("retreat", "landing") and event.route[:1] == (place,)
    if isinstance(event, Edit) or getattr(event, "place", None) != place:
        return False
    return entry.at.phase == "combat" or (not entry.at.phase and isinstance(event, _FIGHTING))


def battle_entries(events: Sequence[Event], first: int, last: int, place: str) -> list[Entry]:
    """The fighting in a place, with what followed from it on the same lines of the record."""
    found, inside = [], False
    for _, group in groupby(entries(events, first, last), lambda e: e.event.source or e.at.event):
        line = [
            entry for entry in group if not isinstance(entry.event, (*BOUNDARIES, Edit, Ruling))
        ]
        remarks = all(isinstance(e.event, Note) and e.event.voice == "engine" for e in line)
        inside = (inside and remarks) or any(_fought_in(entry, place) for entry in line)
        found += line if inside else []
    return found


def outcome(battle: Sequence[Entry]) -> str:
    lost: dict[str, Counter[str]] = {}
    for entry in battle:
        for stack in entry.event.units if isinstance(entry.event, board.Loss) else ():
            lost.setdefault(stack.owner, Counter())[stack.unit] += stack.count
    parts = [
        f"{owner} lose {join_list(f'{count} {unit}' for unit, count in units.items())}"
        for owner, units in lost.items()
    ]
    for entry in battle:
        event = entry.event
        if isinstance(event, board.Capture | board.Damage | board.Move) or (
            isinstance(event, Note) and event.text.endswith((" win", " stalemate"))
        ):
            parts.append(entry.text)
    return "; ".join(parts) or "nothing is lost"

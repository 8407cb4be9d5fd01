"""How two copies of a campaign stand to each other."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from ledger.battles import battle_entries, outcome
from ledger.carrying_out import on_the_table
from ledger.entries import Entry, entries
from ledger.merging import Action, actions_of, first_unshared
from ledger.posts.charter import CAMPAIGN as POSTS
from projections.fold import open_world
from projections.rulings import ruling_numbers
from projections.timeline import Timeline
from schemas.errors import InputError
from schemas.events import CampaignStarted, Roll, TurnStarted, Unexplained
from schemas.wire import Event

Verdict = Literal["same", "ahead", "behind", "conflict", "unrelated"]
Copy = Sequence[Event]


@frozen
class Throw:
    """One copy's version of dice that were thrown twice."""

    roll: Roll
    outcome: str


@frozen
class Comparison:
    """The verdict is said of the first copy. `parting` holds each copy's first event that the
    other lacks, or None where a copy just ends."""

    verdict: Verdict
    parting: tuple[Entry | None, Entry | None] = (None, None)
    rerolls: tuple[tuple[Throw, Throw], ...] = ()


def _entry(copy: Copy, number: int | None) -> Entry | None:
    return (
        next(entries(copy, number, number)) if number is not None and number < len(copy) else None
    )


def _from_a_save(copy: Copy) -> bool:
    return getattr(getattr(open_world(copy[0]), "board", None), "origin", None) is not None


def _identity(copy: Copy) -> tuple[str, str]:
    return (copy[0].game, copy[0].campaign) if isinstance(copy[0], CampaignStarted) else ("", "")


def _parting_of_ledgers(a: Copy, b: Copy) -> tuple[int | None, int | None]:
    shared = next(
        (n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
    return (shared if shared < len(a) else None), (shared if shared < len(b) else None)


def _parting_of_saves(a: Copy, b: Copy) -> tuple[int | None, int | None]:
    """Honest saves of one game differ in their reloads and such, so only play counts."""
    if not (ruling_numbers(a) and ruling_numbers(b)):
        a, b = on_the_table(a, ("rewind",)), on_the_table(b, ("rewind",))
    ours, theirs = actions_of(a), actions_of(b)

    def following(actions: Sequence[Action], index: int) -> int | None:
        return actions[index].numbers[0] if index < len(actions) else None

    for index, (mine, other) in enumerate(zip(ours, theirs, strict=False)):
        if mine.events != other.events:
            return (
                first_unshared(a, mine, other) or following(ours, index + 1),
                first_unshared(b, other, mine) or following(theirs, index + 1),
            )
    shared = min(len(ours), len(theirs))
    return following(ours, shared), following(theirs, shared)


def _extras(copy: Copy, other: Copy, kind: type[Event]) -> int | None:
    """The first event of a kind that only this copy has."""
    theirs = {event for event in other if type(event) is kind}
    return next(
        (n for n, event in enumerate(copy) if type(event) is kind and event not in theirs), None
    )


def compare(a: Copy, b: Copy) -> Comparison:
    if (_identity(a)[1] == POSTS) != (_identity(b)[1] == POSTS):
        raise InputError(
            "Forum posts leave too much out to be compared with a save or a typed ledger. Import "
            "the save into a ledger, and then the posts: each is held against its turn."
        )
    saves = _from_a_save(a), _from_a_save(b)
    # A ledger that was started by hand and then fed with saves has an identity of its own.
    adopted = saves[0] != saves[1] and _identity(a)[0] == _identity(b)[0]
    if _identity(a) != _identity(b) and not (adopted and _shares_a_roll(a, b)):
        return Comparison("unrelated")
    ours, theirs = _parting_of_saves(a, b) if any(saves) else _parting_of_ledgers(a, b)
    if any(saves) and (ours is None or theirs is None):
        # A board altered behind the history's back is a difference, unless later play brought it.
        altered = _extras(a, b, Unexplained), _extras(b, a, Unexplained)
        if (altered[0] and ours is None) or (altered[1] and theirs is None):
            return Comparison("conflict", (_entry(a, altered[0]), _entry(b, altered[1])))
        if ours is None and theirs is None:
            ours, theirs = _extras(a, b, TurnStarted), _extras(b, a, TurnStarted)
    parting = _entry(a, ours), _entry(b, theirs)
    if ours is None:
        return Comparison("same" if theirs is None else "behind", parting)
    if theirs is None:
        return Comparison("ahead", parting)
    return Comparison("conflict", parting, _rerolls(a, ours, b, theirs))


def _shares_a_roll(a: Copy, b: Copy) -> bool:
    firsts = [next((event for event in copy if type(event) is Roll), None) for copy in (a, b)]
    return firsts[0] is not None and firsts[0] == firsts[1]


def _first_throws(copy: Copy, number: int) -> dict[tuple[object, ...], Throw]:
    """The first roll for each thing, from an event to the end of its turn."""
    turn = Timeline(copy).turn_at(number)
    first, last = (turn.first, turn.last) if turn else (number, number)
    throws: dict[tuple[object, ...], Throw] = {}
    outcomes = {"": ""}
    for roll in copy[number : last + 1]:
        if isinstance(roll, Roll):
            if roll.place not in outcomes:
                outcomes[roll.place] = outcome(battle_entries(copy, first, last, roll.place))
            key = turn and (turn.round, turn.nation), roll.nation, roll.purpose, roll.place
            throws.setdefault((*key, roll.battle_round), Throw(roll, outcomes[roll.place]))
    return throws


def _rerolls(a: Copy, ours: int, b: Copy, theirs: int) -> tuple[tuple[Throw, Throw], ...]:
    """One pair for each battle or other roll that both copies have, with other faces."""
    others = _first_throws(b, theirs)
    pairs: dict[str, tuple[Throw, Throw]] = {}
    for key, throw in _first_throws(a, ours).items():
        if key in others and others[key].roll.faces != throw.roll.faces:
            pairs.setdefault(throw.roll.place or throw.roll.purpose, (throw, others[key]))
    return tuple(pairs.values())

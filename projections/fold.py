"""Folding events into a world. Folding never refuses: a disputed game most needs to open."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from projections.rulebook import Rulebook
from projections.world import World
from schemas.errors import InputError
from schemas.events import CampaignStarted
from schemas.wire import Event


def open_world(charter: Event | None) -> World:
    if not isinstance(charter, CampaignStarted):
        raise InputError("The events do not begin with the start of a campaign.")
    book = Rulebook(charter.rules, charter.options, charter.tables)
    make_world = book.rule_sets[0].world
    if make_world is None:
        raise InputError("The campaign names no game.")
    world = make_world(charter, book)
    prepare(world, [each.name for each in book.rule_sets])
    return world


def prepare(world: World, rule_sets: Iterable[str]) -> None:
    for name in rule_sets:
        for handler in world.book.prepares[name]:
            handler(world)


def apply(world: World, event: Event) -> None:
    """Fold an event that has no number of its own: one inside an edit or an undo."""
    for handler in world.book.folds.get(type(event), ()):
        handler(world, event)


def advance(world: World, event: Event) -> None:
    """Fold the next event of the log."""
    world.event += 1
    apply(world, event)
    world.turn_events.setdefault(type(event), []).append(event)


def world_after(events: Sequence[Event], number: int | None = None) -> World:
    world = open_world(events[0] if events else None)
    for event in islice(events, 1, None if number is None else number + 1):
        advance(world, event)
    return world


def worlds_at(events: Sequence[Event], numbers: Iterable[int]) -> Iterator[World]:
    """One world, yielded as it reaches each of the rising event numbers."""
    world = open_world(events[0] if events else None)
    for number in numbers:
        for event in events[world.event + 1 : number + 1]:
            advance(world, event)
        yield world

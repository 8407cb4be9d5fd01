"""Conscription: one free infantry."""

import re
from collections.abc import Iterator

from projections.board.unit_lists import read_units, write_units
from projections.dijitz.tables import holds, ruling, whole_turn
from projections.findings import Breach
from projections.g40.world import GlobalWorld
from projections.rules import Chapter
from schemas.board import Grant
from schemas.values import Stack
from schemas.wire import Event

CAUSE = "conscription"

chapter = Chapter[GlobalWorld]("dijitz.conscription")


class _LastCalledUp(dict[str, int]):
    """The round in which each nation last took its conscript."""


@chapter.watches(Grant)
def note_conscript(world: GlobalWorld, event: Grant) -> None:
    if event.cause == CAUSE:
        number, nation = whole_turn(world)
        world.slice(_LastCalledUp)[nation] = number


def _obstacle(world: GlobalWorld, event: Grant) -> str:
    number, nation = whole_turn(world)
    owner, last = world.owner(event.place), world.slice(_LastCalledUp).get(nation)
    if not holds(world, nation, "Conscription"):
        return "they do not have Conscription"
    if event.units != (Stack(1, "infantry", nation),):
        return "Conscription gives one infantry of their own"
    if last == number:
        return "they have had their conscript this turn"
    if last is not None and ruling(world, "conscription") == "once":
        return f"they had their one conscript in {world.round_name(last)}"
    territory = world.territory(event.place)
    if territory.sea or territory.impassable:
        return "no infantry can stand there"
    if world.commander(owner) != nation or not world.held_since_turn_began(owner, event.place):
        return "they have not held it since the turn began"
    return ""


@chapter.checks(Grant)
def check_conscript(world: GlobalWorld, event: Grant) -> Iterator[Breach]:
    if event.cause == CAUSE and (reason := _obstacle(world, event)):
        nation = world.commander(world.nation)
        units = write_units(event.units, nation)
        yield Breach(CAUSE, f"{nation} cannot conscript {units} in {event.place}: {reason}.")


def _conscript(world: GlobalWorld, units: str, place: str) -> Grant:
    nation = world.commander(world.acting_nation())
    listed = f"1 {units}" if world.unit_names.knows(units) else units
    return Grant(world.place_names.resolve(place), read_units(world, listed, nation), CAUSE)


@chapter.reads(
    "conscript|conscription",
    r"(?:(?P<units>.+?) )?(?:in|at) (?P<place>.+)",
    "conscript 1 infantry in Poland",
)
def read_conscript(world: GlobalWorld, match: re.Match[str]) -> Iterator[Event]:
    yield _conscript(world, match["units"] or "infantry", match["place"])


@chapter.reads(
    "place|mobilize|mobilise",
    r"(?:1|an?|one) (?:free infantry|conscript(?:ed)?(?: infantry)?) (?:in|at|on) (?P<place>.+)",
    "place 1 free infantry in Poland",
)
def read_free_placement(world: GlobalWorld, match: re.Match[str]) -> Iterator[Event]:
    yield _conscript(world, "infantry", match["place"])


@chapter.writes(Grant)
def write_conscript(world: GlobalWorld, event: Grant) -> str:
    units = write_units(event.units, world.commander(world.nation))
    return f"conscript {units} in {event.place}" if event.cause == CAUSE else ""

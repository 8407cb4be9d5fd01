"""The board's part of the state."""

from collections.abc import Iterator, Mapping
from typing import Any

from projections.board.income import territory_income, value_of
from projections.board.production import capacities
from projections.board.world import BoardWorld
from projections.rules import Chapter, Panel
from schemas.board import UNPLACED

chapter = Chapter[BoardWorld]("board.view")


def by_owner(held: Mapping[tuple[str, str], int]) -> dict[str, dict[str, int]]:
    nested: dict[str, dict[str, int]] = {}
    for (owner, unit), count in sorted(held.items()):
        nested.setdefault(owner, {})[unit] = count
    return nested


@chapter.describes
def describe(world: BoardWorld, state: dict[str, Any]) -> None:
    unplaced = by_owner(world.forces(UNPLACED))
    for name, nation in state["nations"].items():
        sites = {place: answer.value for place, answer in sorted(capacities(world, name).items())}
        nation["income"] = territory_income(world, name)
        nation["unplaced"] = unplaced.get(name, {})
        nation["production"] = {"sites": sites}
        nation["at_war_with"] = [other for other in world.turn_order if world.at_war(name, other)]
    for place in world.board.territories:
        state["territories"][place] = {
            "owner": world.owner(place) or None,
            "value": value_of(world, place),
            "units": by_owner(world.forces(place)),
            "damage": by_owner(world.damage[place]) if place in world.damage else {},
            "hits": by_owner(world.hits[place]) if place in world.hits else {},
        }


@chapter.shows
def show_sites(world: BoardWorld, nation: str) -> Iterator[Panel]:
    rows = tuple(
        (place, str(answer.value), answer.vetoes[0].text if answer.vetoes else answer.working())
        for place, answer in sorted(capacities(world, nation).items())
    )
    yield Panel("Production", ("Site", "Units", "Because"), rows)

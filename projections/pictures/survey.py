"""Following a board from point to point, at a cost that goes by what moved."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from projections.board.income import value_of
from projections.board.production import capacities
from projections.board.world import BoardWorld, Holdings
from projections.pictures.board import ARMY, Force, Place, Units
from schemas.board import UNPLACED

_Held = Mapping[tuple[str, str], int]


class _Watch:
    def __init__(self) -> None:
        self._seen: dict[str, _Held] = {}

    def changes(self, holdings: Holdings) -> dict[str, _Held]:
        """The places that differ from the last look, each with what it held then."""
        seen = self._seen
        moved = [place for place, held in holdings.items() if held != seen.get(place)]
        before = {place: seen.get(place, {}) for place in (*moved, *seen.keys() - holdings.keys())}
        for place in before:
            seen[place] = dict(holdings.get(place, {}))
        return before


class Survey:
    """Gives what `board.view.describe` would, and the tests hold it to that."""

    def __init__(self) -> None:
        self._units, self._damage, self._hits = _Watch(), _Watch(), _Watch()
        self._armies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._sites: dict[str, dict[str, int]] = {}
        self._standing: tuple[object, ...] = ()
        self._values: dict[str, int] = {}
        self._owners: dict[str, str] = {}
        self._touched: set[str] = set()
        self._outlines: dict[str, tuple[str, int, int | None, Mapping[str, Any]]] = {}

    def describe(self, world: BoardWorld, state: dict[str, Any], thoroughly: bool) -> None:
        """Within a turn, only changes to the board or to technology alter others' factories."""
        moved, bombed = self._units.changes(world.units), self._damage.changes(world.damage)
        self._touched = {*moved, *bombed, *self._hits.changes(world.hits)}
        built = self._count_armies(world, moved)
        self._values = values = {place: value_of(world, place) for place in world.owners}
        standing = values, {nation: list(held) for nation, held in world.technologies.items()}
        thoroughly = thoroughly or built or bool(bombed) or standing != self._standing
        traded = {owner for _, owner in world.owners.items() ^ self._owners.items()}
        self._owners = dict(world.owners)
        self._standing = standing

        incomes = dict.fromkeys(state["nations"], 0)
        for place, owner in world.owners.items():
            incomes[owner] = incomes.get(owner, 0) + values[place]
        waiting = sorted(world.forces(UNPLACED).items())
        for name in dict.fromkeys(world.turn_order):
            is_acting = world.commander(name) == world.commander(world.nation)
            if thoroughly or is_acting or name in traded:
                sites = sorted(capacities(world, name).items())
                self._sites[name] = {place: answer.value for place, answer in sites}
            state["nations"][name] |= {
                "income": incomes[name],
                "unplaced": {unit: count for (owner, unit), count in waiting if owner == name},
                "production": {"sites": self._sites[name]},
                "at_war_with": [other for other in world.turn_order if world.at_war(name, other)],
                ARMY: sorted((+self._armies[name]).items()),
            }
        state["territories"] = {place: {} for place in world.board.territories}

    def _count_armies(self, world: BoardWorld, moved: Mapping[str, _Held]) -> bool:
        """Returns whether any factory came or went."""
        built = False
        for place, before in moved.items():
            now = world.forces(place)
            for key in before.keys() | now.keys() if place != UNPLACED else ():
                if gain := now.get(key, 0) - before.get(key, 0):
                    self._armies[key[0]][key[1]] += gain
                    built = built or world.unit_type(key[1]).factory
        return built

    def changed_places(self, world: BoardWorld, state: Mapping[str, Any]) -> dict[str, Place]:
        """Once the house rules have put their markers in the state."""
        sites = {place: n for made in self._sites.values() for place, n in made.items()}
        owners, values, before = world.owners, self._values, self._outlines
        self._outlines = {
            place: (owners.get(place, ""), values.get(place, -1), sites.get(place), markers)
            for place, markers in state["territories"].items()
        }
        return {
            place: _place(world, place, outline[2], outline[3])
            for place, outline in self._outlines.items()
            if place in self._touched or outline != before.get(place)
        }


def _place(world: BoardWorld, name: str, capacity: int | None, markers: Mapping[str, Any]) -> Place:
    held, damage, hits = world.forces(name), world.damage.get(name, {}), world.hits.get(name, {})
    forces: dict[str, list[Units]] = {}
    for key, count in sorted(held.items()):
        units = Units(key[1], count, damage.get(key, 0), hits.get(key, 0))
        forces.setdefault(key[0], []).append(units)
    return Place(
        world.owner(name),
        value_of(world, name),
        sum(held.values()),
        capacity,
        tuple([Force(owner, tuple(units)) for owner, units in forces.items()]),
        tuple([(key, str(value)) for key, value in markers.items()]),
    )

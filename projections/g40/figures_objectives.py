"""National objectives as lines: what each pays, and what was checked."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from projections.board.unit_lists import write_units
from projections.explain.board.meters import forces, last_capture
from projections.explain.past import Past
from projections.explain.values import Line
from projections.g40.conditions import holds, places_passing
from projections.g40.objectives import is_met
from projections.g40.tables import Condition, Objective
from projections.g40.world import GlobalWorld
from projections.phrases import join_list
from schemas.values import Stack

RULE = "income"
_MOST_PLACES_NAMED = 8

_DEMANDS = {
    "owned": "held by {}",
    "friendly": "held by {} or an ally",
    "troops": "with land units of {}",
    "allies-present": "with units of an ally of {}",
    "enemy-warships": "with warships at war with {}",
    "enemy-surface-warships": "with surface warships at war with {}",
}


def relations(world: GlobalWorld) -> dict[tuple[str, str], str]:
    return world.relations


def _latest(causes: Sequence[Line | None]) -> Line | None:
    return max(filter(None, causes), key=lambda line: line.at.event, default=None)


def _relations(past: Past[GlobalWorld], nation: str, test: Condition) -> tuple[str, Line | None]:
    world, others = past.world, " or ".join(test.nations)
    wanted = "at war" if test.test == "at-war" else f"in the relation '{test.relation}'"
    found = join_list(f"{n}: {world.relation(nation, n) or 'none'}" for n in test.nations)
    changes = [past.changes(relations, (nation, other)) for other in test.nations]
    cause = _latest([each[-1].line for each in changes if each])
    return f"{'not ' * test.negate}{wanted} with {others} ({found})", cause


def _seen(past: Past[GlobalWorld], nation: str, test: Condition, place: str) -> Line:
    """What a test of places saw in one of them."""
    world = past.world
    if test.test in ("owned", "friendly"):
        holder = world.owner(place) or "nobody"
        return past.line(None, f"{place} is held by {holder}", RULE, last_capture(past, place))
    whose = (test.nations or (nation,))[0]
    counts = {
        "troops": lambda owner: owner == whose,
        "allies-present": lambda owner: owner != whose and world.allied(whose, owner),
    }.get(test.test, lambda owner: world.at_war(whose, owner))
    here = [Stack(n, u, owner) for (owner, u), n in world.forces(place).items() if counts(owner)]
    changes = past.changes(forces, place)
    text = f"{place} has {write_units(here, '') if here else 'no such units'}"
    return past.line(None, text, RULE, changes[-1].line if changes else None)


def _places(past: Past[GlobalWorld], nation: str, test: Condition) -> tuple[str, list[Line]]:
    """The places that a test looks at, and what was seen in those that tell the outcome."""
    world = past.world
    places = list(test.places or world.homeland(nation))
    passing = places_passing(world, nation, test)
    named = join_list(places) if test.places else f"the {len(places)} original territories"
    demand = _DEMANDS.get(test.test, "passing '{}'").format(" or ".join(test.nations or (nation,)))
    if len(places) > _MOST_PLACES_NAMED:
        few = test.negate or test.at_least
        places = passing if few else [place for place in places if place not in passing]
    return f"{named} {demand}", [_seen(past, nation, test, place) for place in places]


def _quantifier(test: Condition) -> str:
    if len(test.places) == 1:
        return "not " * test.negate
    if test.negate:
        return {0: "not all of ", 1: "none of "}.get(test.at_least, f"under {test.at_least} of ")
    return f"at least {test.at_least} of " if test.at_least else "all of "


def _checked(past: Past[GlobalWorld], nation: str, test: Condition) -> Line:
    verdict = "Met" if holds(past.world, nation, test) else "NOT MET"
    if test.test in ("at-war", "relation"):
        text, cause = _relations(past, nation, test)
        return past.line(None, f"{verdict}: {text}", RULE, cause)
    text, seen = _places(past, nation, test)
    return past.line(None, f"{verdict}: {_quantifier(test)}{text}", RULE, _latest(seen), seen)


def _objective(past: Past[GlobalWorld], objective: Objective) -> Line:
    world, nation = past.world, objective.nation
    checks = [_checked(past, nation, test) for test in objective.when]
    amount = objective.value if is_met(world, objective) else 0
    worth = f"worth {objective.value}"
    if objective.each is not None:
        passing = places_passing(world, nation, objective.each)
        text, seen = _places(past, nation, evolve(objective.each, at_least=1))
        text = f"{len(passing) or 'None'} of {text}"
        checks.append(past.line(None, text, RULE, _latest(seen), seen))
        amount, worth = amount * len(passing), f"{objective.value} for each"
    spent = not amount and objective.once and all(holds(world, nation, c) for c in objective.when)
    outcome = "pays" if amount else "pays only once, and has" if spent else "does not pay"
    text = f"Objective '{objective.name}' ({worth}) {outcome}"
    return past.line(amount, text, RULE, _latest(checks), checks)


def objective_lines(past: Past[GlobalWorld], nation: str) -> Iterator[Line]:
    world = past.world
    if world.option("g40.objectives") == "off":
        yield past.line(0, "National objectives are switched off in this game", RULE)
        return
    for objective in world.board.objectives:
        if objective.nation == nation:
            yield _objective(past, objective)

"""Units, damage and land on the Global 1940 board."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.testing.review import Review, Stretch, agree, place_of, require
from projections.state import State
from schemas import atomic_bomb, board
from schemas.board import UNPLACED
from schemas.events import Roll
from schemas.limited_industry import Redeployment
from schemas.values import Stack
from schemas.wire import Event

Key = tuple[str, str, str]
"""A place, an owner and a unit."""

_BOMB = "atomic_bomb"
_PERISHABLE = ("research_marker", "reactor", _BOMB)
_PIECES = (*_PERISHABLE, "heavy_water_plant")
_DROPS = (atomic_bomb.ATTACK_ROLL, atomic_bomb.RAID_ROLL)


def _on_board(state: State, figure: str) -> Counter[Key]:
    return Counter(
        {
            (place, owner, unit): count
            for place, territory in state.territories.items()
            for owner, held in getattr(territory, figure).items()
            for unit, count in held.items()
        }
    )


def _units(state: State) -> Counter[Key]:
    units = _on_board(state, "units")
    for name, nation in state.nations.items():
        units.update({(UNPLACED, name, unit): n for unit, n in nation.unplaced.items()})
    return units


def _passing(
    stacks: Iterable[Stack], origin: str | None, goal: str | None
) -> Iterator[tuple[Key, int]]:
    for stack in stacks:
        for place, sign in ((origin, -1), (goal, 1)):
            if place is not None:
                yield (place, stack.owner, stack.unit), sign * stack.count


def _changes(event: Event) -> Iterable[tuple[Key, int]]:
    match event:
        case board.Purchase() | board.Bid():
            return _passing(event.units, None, UNPLACED)
        case board.Placement():
            return _passing(event.units, UNPLACED, event.place)
        case board.Move():
            return _passing(event.units, event.route[0], event.route[-1])
        case Redeployment():
            return _passing(event.units, event.origin, event.goal)
        case atomic_bomb.BombsCarried(nation, origin, goal, count):
            return _passing([Stack(count, _BOMB, nation)], origin, goal)
        case board.Grant():
            return _passing(event.units, None, event.place)
        case board.Loss():
            return _passing(event.units, event.place, None)
        case Roll() if event.purpose in _DROPS:
            return _passing([Stack(1, _BOMB, event.nation)], event.place, None)
        case board.Handover(place, units, receiver):
            received = [Stack(stack.count, stack.unit, receiver) for stack in units]
            return [*_passing(units, place, None), *_passing(received, None, place)]
        case board.Conversion(place, stack, into):
            made = Stack(stack.count, into, stack.owner)
            return [*_passing([stack], place, None), *_passing([made], None, place)]
    return ()


def _endangered(event: Event) -> Iterator[tuple[str, str]]:
    """Atomic pieces fall, or change hands, with no event of their own. These may have."""
    match event:
        case board.Capture():
            yield from ((event.place, piece) for piece in _PIECES)
        case board.Damage() if event.unit in _PIECES:
            yield event.place, event.unit
        case board.Loss() if any(stack.unit == "bomber" for stack in event.units):
            yield event.place, _BOMB
        case atomic_bomb.BombsCarried():
            yield event.goal, _BOMB


def _write_off(due: Counter[Key], found: Counter[Key], place: str, piece: str) -> None:
    """Take the state's word for pieces that may be gone, so long as there are no more of them."""
    keys = [key for key in {**due, **found} if (key[0], key[2]) == (place, piece)]
    if sum(found[key] for key in keys) <= sum(due[key] for key in keys):
        for key in keys:
            due[key] = found[key]


def units_are_conserved(review: Review) -> None:
    due, at_risk = _units(review.opening), set[tuple[str, str]]()
    for stretch in review.stretches:
        for event, edited in stretch.steps:
            at_risk.update(_endangered(event) if "atomic-bomb" in review.rules else ())
            for key, change in _changes(event):
                excused = edited or not review.legal or (key[0], key[2]) in at_risk
                if due[key] + change < 0:
                    require(excused, f"{place_of(stretch.after)}, {event} took absent units.")
                due[key] = max(due[key] + change, 0)
        found = _units(stretch.after)
        for place, piece in at_risk:
            _write_off(due, found, place, piece)
        agree("the count", due, found, stretch.after)
        _check_captured_pieces(stretch)
        # A bomb that is left behind is lost only as the turn ends.
        at_risk = {each for each in at_risk if each[1] == _BOMB}
        at_risk &= {each for event in stretch.events for each in _endangered(event)}


def _check_captured_pieces(stretch: Stretch) -> None:
    captures = {e.place: e for e in stretch.events if isinstance(e, board.Capture)}
    for place, capture in captures.items():
        left = stretch.after.territories[place].units.get(capture.previous, {})
        if capture.by and capture.owner != capture.previous and left.keys() & {*_PIECES}:
            enemies = stretch.after.nations[capture.by].details["at_war_with"]
            message = f"{capture.previous} keep atomic pieces in {place}, which they have lost"
            require(capture.previous not in enemies, f"{place_of(stretch.after)}, {message}.")


def _cap_is_the_printed_one(review: Review, unit: str) -> bool:
    if review.start.unit_type(unit).factory:
        return review.option("limited-industry.damage-cap") != "twice-output"
    return unit in ("airfield", "harbour", "barracks")


def damage_adds_up(review: Review) -> None:
    """Bombing less repairs, up to the cap. It stays on a facility that changes hands."""
    for stretch in review.stretches:
        due, found = _on_board(stretch.before, "damage"), _on_board(stretch.after, "damage")
        unsure = set()
        for event in stretch.events:
            if isinstance(event, board.Damage):
                key = event.place, event.owner, event.unit
                cap = review.start.unit_type(event.unit).max_damage
                due[key] = max(min(due[key] + event.amount, cap), 0)
                if not (review.knows_every_rule and _cap_is_the_printed_one(review, event.unit)):
                    unsure.add(event.place)
            elif isinstance(event, board.Repair):
                for place, stack in zip(event.places, event.units, strict=True):
                    due[place, stack.owner, stack.unit] -= stack.damage
            elif isinstance(event, board.Handover):
                for stack in event.units:
                    marks = due.pop((event.place, stack.owner, stack.unit), 0)
                    due[event.place, event.receiver, stack.unit] += marks
            else:
                changed = (key for key, _ in _changes(event))
                unsure |= {k[0] for k in changed if review.start.unit_type(k[2]).max_damage}
                unsure |= {
                    place for place, piece in _endangered(event) if _is_marked(due, place, piece)
                }
        sure = [Counter({k: n for k, n in m.items() if k[0] not in unsure}) for m in (due, found)]
        agree("the damage", sure[0], sure[1], stretch.after)
        _check_marks(review, stretch.after)


def _is_marked(marks: Counter[Key], place: str, unit: str) -> bool:
    return any((key[0], key[2]) == (place, unit) for key in marks)


def _check_marks(review: Review, state: State) -> None:
    for (place, owner, unit), damage in _on_board(state, "damage").items():
        count = state.territories[place].units.get(owner, {}).get(unit, 0)
        most = count * review.start.unit_type(unit).max_damage
        message = f"{count} {unit} in {place} have {damage} damage, and can take {most}"
        require(0 < damage <= most, f"{place_of(state)}, {message}.")


def land_adds_up(review: Review) -> None:
    """Owners follow captures, values follow radiation, and income is the sum of the values."""
    opening = review.opening.territories
    owners = {place: territory.owner for place, territory in opening.items()}
    bombs = Counter[str]()
    for stretch in review.stretches:
        state = stretch.after
        for event in stretch.events:
            if isinstance(event, board.Capture):
                owners[event.place] = event.owner
            elif isinstance(event, Roll) and event.purpose in _DROPS:
                bombs[event.place] += not review.start.territory(event.place).sea
        income, markers, values = Counter[str | None](), {}, {}
        for place, territory in state.territories.items():
            income[territory.owner] += territory.value
            radiation = territory.details.get("radiation", 0)
            markers[place] = radiation + territory.details.get("explosions", 0)
            values[place] = max(opening[place].value - radiation, 0)
        del income[None]
        agree("the owner", owners, {p: t.owner for p, t in state.territories.items()}, state)
        agree("the income", income, {n: held.income for n, held in state.nations.items()}, state)
        if review.knows_every_rule:
            agree("the fallout", bombs, markers, state)
            agree("the value", values, {p: t.value for p, t in state.territories.items()}, state)

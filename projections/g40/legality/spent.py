"""Land and sea units whose movement is over for the turn, whatever range they have left."""

from collections.abc import Iterable, Iterator

from projections.findings import Breach
from projections.g40.legality.neutrals import is_friendly_neutral
from projections.g40.legality.passage import blocker
from projections.g40.legality.severity import left_to_players
from projections.g40.world import GlobalWorld
from schemas.board import Loss, Move
from schemas.events import Roll
from schemas.values import Stack


def _like(stack: Stack, events: Iterable[Move | Loss]) -> int:
    key = stack.owner, stack.unit
    return sum(s.count for event in events for s in event.units if (s.owner, s.unit) == key)


def _under_own_power(world: GlobalWorld, event: Move) -> Iterator[tuple[Stack, set[int]]]:
    """The mover's ships, or troops that leave from land, each with its tags if it has any."""
    domain, start = "sea" if world.territory(event.route[0]).sea else "land", 0
    for stack in event.units:
        if stack.owner == event.nation and world.unit_type(stack.unit).domain == domain:
            yield stack, set(event.tags[start : start + stack.count])
        start += stack.count


def _had_arrived(
    world: GlobalWorld, event: Move, stack: Stack, tags: set[int], arrivals: list[Move]
) -> int:
    """How many of the moving units must be among the arrivals. Losses are taken to be of them."""
    if tags and all(move.tags for move in arrivals):
        return len(tags.intersection(tag for move in arrivals for tag in move.tags))
    origin = event.route[0]
    gone: list[Move | Loss] = [loss for loss in world.this_turn(Loss) if loss.place == origin]
    gone += [m for m in world.this_turn(Move) if m.route[:1] == (origin,) and m.mode != "noncombat"]
    spent = _like(stack, arrivals) - _like(stack, gone)
    return min(stack.count - (world.count(origin, stack.owner, stack.unit) - spent), spent)


def _fought_at_sea(world: GlobalWorld, event: Move, stack: Stack) -> int:
    """Every ship in a zone takes part in its battle, so only later arrivals may move on."""
    origin, moves = event.route[0], [m for m in world.this_turn(Move) if m.mode == "noncombat"]
    if not any(r.place == origin and r.purpose == "battle" for r in world.this_turn(Roll)):
        return 0
    return stack.count - _like(stack, (m for m in moves if m.route[-1:] == (origin,)))


def _stopped(
    world: GlobalWorld, event: Move, rule: str, count: int, stack: Stack, why: str
) -> Breach:
    message = f"{count} {stack.unit} of {stack.owner} cannot move on from {event.route[0]}: {why}."
    severity = left_to_players(world, event)
    return Breach(rule, message, stack.count - count, stack.count, severity, needs_others=True)


def spent_fault(world: GlobalWorld, event: Move) -> Breach | None:
    origin, nation = event.route[:1], event.nation
    arrivals = [m for m in world.this_turn(Move) if m.route[-1:] == origin]
    at_sea = world.territory(origin[0]).sea
    if not arrivals and not at_sea:
        return None
    in_combat = [move for move in arrivals if move.mode != "noncombat"]
    for stack, tags in _under_own_power(world, event):
        count = _had_arrived(world, event, stack, tags, in_combat) if in_combat else 0
        if event.mode == "combat":
            if count > 0 and (enemy := blocker(world, nation, stack.unit, origin[0])):
                return _stopped(world, event, "blocked", count, stack, f"it holds {enemy}")
        elif count > 0:
            why = "a unit that made a combat move makes no noncombat move"
            return _stopped(world, event, "moved-twice", count, stack, why)
        elif at_sea and (count := _fought_at_sea(world, event, stack)) > 0:
            why = "a ship that has fought makes no noncombat move"
            return _stopped(world, event, "moved-twice", count, stack, why)
        elif origin[0] in world.record.taken_from and is_friendly_neutral(world, nation, origin[0]):
            why = "it was a friendly neutral as the turn began"
            return _stopped(world, event, "neutrals", stack.count, stack, why)
    return None

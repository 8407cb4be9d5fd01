"""Putting the board right from the forces that a battle states."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.posts.scribe import Scene
from schemas.board import Battle, Grant, Loss
from schemas.hearsay import Inference, Misstatement
from schemas.values import Stack
from schemas.wire import Event


def was_raided(scene: Scene, place: str) -> bool:
    return any(b.place == place and b.mode != "battle" for b in scene.world.this_turn(Battle))


def _is_doubted(scene: Scene, place: str, unit: str) -> bool:
    return scene.is_blind or scene.hearsay.doubts(place, [unit])


def _must_be_listed(scene: Scene, place: str, owner: str, unit: str) -> bool:
    """Cargo is not, nor aircraft that met a raid. Where the board is sure, only defending troops
    are missed, since ships can lie low and attackers can have been sent elsewhere."""
    world = scene.world
    domain, at_sea = world.unit_type(unit).domain, world.territory(place).sea
    defends = world.at_war(scene.nation, owner)
    if (at_sea and domain == "land") or (domain == "air" and was_raided(scene, place)):
        return False
    if _is_doubted(scene, place, unit):
        return defends or owner == scene.nation
    return defends and domain == "land"


def recover(scene: Scene, place: str, forces: Sequence[Stack]) -> Iterator[Event]:
    stated = Counter({(stack.owner, stack.unit): stack.count for stack in forces})
    board = Counter(scene.world.forces(place))
    more = tuple(Stack(count, unit, owner) for (owner, unit), count in (stated - board).items())
    fewer = tuple(
        Stack(count, unit, owner)
        for (owner, unit), count in (board - stated).items()
        if _must_be_listed(scene, place, owner, unit)
    )
    for stack in [s for s in (*more, *fewer) if not _is_doubted(scene, place, s.unit)][:1]:
        key = stack.owner, stack.unit
        text = (
            f"The battle in {place} lists {stated[key]} {stack.unit} of {stack.owner}, but the "
            f"posts so far give {board[key]}. Play goes on from the battle's list"
        )
        yield Misstatement("post", text, stack.owner, board[key], stated[key])
    changes: list[Event] = [Loss(place, fewer, "inferred")] if fewer else []
    changes += [Grant(place, more, "inferred")] if more else []
    settled = scene.hearsay.doubts(place) and not scene.world.territory(place).sea
    if changes or settled:
        text = f"The battle states the forces in {place}"
        yield Inference(text, tuple(changes), place if settled else "")

"""How hard a rule is pressed that TripleA leaves to the players."""

from attrs import define

from projections.findings import Severity
from projections.g40.world import GlobalWorld
from projections.rules import Chapter
from schemas.board import Battle, Move

chapter = Chapter[GlobalWorld]("g40.severity")


@define
class _Engine:
    seen: bool = False


@chapter.watches(Move)
def note_tags(world: GlobalWorld, event: Move) -> None:
    if event.tags:
        world.slice(_Engine).seen = True


@chapter.watches(Battle)
def note_battle(world: GlobalWorld, event: Battle) -> None:
    world.slice(_Engine).seen = True


def played_in_triplea(world: GlobalWorld) -> bool:
    """A ledger that `new` made has no origin, but only an import has battles and unit tags."""
    return world.board.origin is not None or world.slice(_Engine).seen


def left_to_players(world: GlobalWorld, event: Move | None = None) -> Severity:
    """Many who play in TripleA agree that whatever it allows stands, and no record shows that."""
    allowed = played_in_triplea(world) or (event is not None and bool(event.tags))
    return Severity.WARNING if allowed else Severity.VIOLATION


def out_of_order(world: GlobalWorld) -> Severity:
    """For what is lawful in itself, but done at the wrong moment of the turn."""
    return Severity.NOTE if played_in_triplea(world) else Severity.WARNING

"""Events in typed play that no sheet line gives, and that the rules did not add.

A handover or a plunder is recorded unjudged, as the consequence of a capture. Someone who writes
a ledger by other means could put one anywhere, so the consequences are worked out again here.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from projections.findings import Finding, Severity
from projections.fold import consequences
from projections.g40.research_lines import RESEARCH
from projections.g40.world import GlobalWorld
from projections.judge import Judge
from projections.rulings import scope, standing_rulings
from projections.sentences import sentence
from schemas import board
from schemas.events import Payment, Ruling, TechnologyLost, Undo
from schemas.hearsay import Inference, Posted
from schemas.origin import PlayedInTripleA
from schemas.wire import Event

_NEVER_TYPED = (
    *(board.Handover, board.Conversion, board.PricesChanged),
    *(TechnologyLost, Undo, Inference),
)
_MODES = ("combat", "noncombat", "airborne", "retreat", "scramble", "landing")


def _needs_a_cause(world: GlobalWorld, event: Event) -> bool:
    match event:
        case Payment(payer, payee, amount, _, cause):
            helps = cause == RESEARCH and amount >= 0 and payee == world.power(payer).commander
            return not (helps and payee)
        case board.Grant():
            return not any(write(world, event) for write in world.book.writes.get(board.Grant, ()))
        case board.Capture(_, nation) | board.Politics(nation):
            return not nation
        case board.Hits():
            return event.amount < 0
        case board.Move():
            return event.mode not in _MODES
    return isinstance(event, _NEVER_TYPED)


def _next_due(pending: list[Iterator[Event]]) -> Event | None:
    """In the order of a sheet's reader, where a consequence's own come before its siblings."""
    while pending:
        if (due := next(pending[-1], None)) is not None:
            return due
        pending.pop()
    return None


def on_record(events: Sequence[Event]) -> Iterator[Finding]:
    """Up to the first import, whose consequences are the engine's and not ours."""
    judge = Judge(events[0])
    pending: list[Iterator[Event]] = []
    rulings = standing_rulings(events).items()
    closers = {target: number for number, ruling in rulings for target in scope(number, ruling)}
    for number, event in enumerate(events):
        world = judge.world
        if not isinstance(world, GlobalWorld) or world.board.origin:
            return
        if isinstance(event, PlayedInTripleA | Posted):
            return
        if event != _next_due(pending):
            pending.clear()
            if _needs_a_cause(world, event):
                yield _finding(world, event, number, closers.get(number))
        if isinstance(event, Ruling):
            # Later play was recorded on the board as this ruling left it.
            judge = Judge.after(events[: number + 1])
        elif number:
            judge.trust(event)
            pending.append(consequences(world, event))


def _finding(world: GlobalWorld, event: Event, number: int, ruling: int | None) -> Finding:
    at = evolve(world.position(), event=number)
    message = f"{sentence(world, event)}. No sheet line gives that, and no rule adds it here."
    return Finding(
        "g40.irregular",
        Severity.WARNING,
        at,
        at.nation,
        None,
        None,
        message,
        event.source,
        number,
        ruling,
    )

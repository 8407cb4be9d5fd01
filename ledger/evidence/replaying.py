"""Playing parts of a log again, to see that they are what the rules and the dice gave."""

from collections.abc import Sequence

from ledger.evidence.digests import joint_faces
from ledger.evidence.register import OpenRequest
from ledger.evidence.rolling import play_for_good
from ledger.sheets.dice import MAX_SIDES, DiceSource
from projections.judge import Judge
from projections.setup import TextFile
from schemas.events import Edit, Roll, Ruling
from schemas.wire import Event

JOINT = "joint"


def play_request(
    before: Sequence[Event], request: OpenRequest, secret: str, judge: Judge | None = None
) -> tuple[Judge, list[Event]]:
    sheet = TextFile(request.event.file, request.event.sheet)
    return play_for_good(
        before, sheet, lambda: DiceSource(JOINT, joint_faces(request.digest, secret)), judge
    )


def shows_its_dice(played: Sequence[Event], request: OpenRequest, secret: str) -> bool:
    """Whether the joint rolls hold the derived faces in order, whatever the sheet says."""
    roll = joint_faces(request.digest, secret)
    return all(
        0 < event.sides <= MAX_SIDES and roll(event.sides) == face
        for event in played
        if isinstance(event, Roll) and event.proof == JOINT
        for face in event.faces
    )


class Replayer:
    """One judge that moves forward through a log, so that all the checks cost a single fold."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._judge: Judge | None = None
        self._next = 0

    def _before(self, number: int) -> Judge:
        ahead = self._events[self._next : number]
        if self._judge is None or number < self._next or _changes_the_past(ahead):
            self._judge = Judge.after(self._events[:number])
        else:
            for event in ahead:
                self._judge.trust(event)
        self._next = number
        return self._judge

    def consequences(self, number: int) -> list[Event]:
        """What the rules add after an event, whoever typed it."""
        world, event = self._before(number + 1).world, self._events[number]
        return [
            e for follow in world.book.follows.get(type(event), ()) for e in follow(world, event)
        ]

    def gives(self, numbers: range, request: OpenRequest, secret: str) -> bool:
        """Whether a request's sheet plays to just those events."""
        before, judge = self._events[: numbers.start], self._before(numbers.start)
        judge, due = play_request(before, request, secret, judge)
        same = due == list(self._events[numbers.start : numbers.stop])
        self._judge = judge if same and not _changes_the_past(due) else None
        self._next = numbers.stop
        return same


def _changes_the_past(events: Sequence[Event]) -> bool:
    return any(type(e) is Ruling or (type(e) is Edit and e.carries_out) for e in events)

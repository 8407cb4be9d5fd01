"""Going through a campaign's signatures, batch by batch, for all that they do not bear out."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from ledger.evidence.authorship import Turns
from ledger.evidence.chain import Link, links
from ledger.evidence.digests import first_own_event
from ledger.evidence.register import OpenRequest, Register, Seat
from ledger.evidence.replaying import JOINT, Replayer, shows_its_dice
from projections.findings import Finding, Severity
from projections.fold import worlds_at
from projections.paperwork import say_paperwork
from projections.phrases import join_list
from projections.rulings import scope, standing_rulings
from schemas.events import Roll, Ruling, TurnEnded
from schemas.evidence import Joined, KeyReplaced, SecretCommitted, SecretRevealed, Statement
from schemas.wire import Event

FORGED = "evidence.forged"

# A forger, or one who has taken over a key, could write the ruling too.
_NEVER_CLOSED = ("forged", "key", "request")


@frozen
class _Fault:
    """It lapses once all that it `awaits` have signed after event `since`, and so played on."""

    number: int
    rule: str
    message: str
    severity: Severity = Severity.VIOLATION
    by: Seat | None = None
    awaits: tuple[Seat, ...] = ()
    since: int = 0

    @property
    def missing(self) -> list[str]:
        return [seat.name for seat in self.awaits if seat.last_signed < self.since]


class Review:
    """It stops at the first signature that does not hold, since from there on nothing shows what
    anyone saw. `replay` plays each request for dice again, which signing has no need of."""

    def __init__(self, events: Sequence[Event], replay: bool = True) -> None:
        events = list(events)
        self._events, self._replay = events, replay
        self._replayer = Replayer(events)
        self._turns = Turns(events, self._replayer)
        self.register = Register()
        self.vouched: list[Link] = []
        self._faults: list[_Fault] = []
        self._tell = self._faults.append
        self._kept_dice: Counter[tuple[int, tuple[int, ...]]] = Counter()
        self._rulings: set[int] = set()
        start = first_own_event(events)
        statements = (n for n in range(start, len(events)) if isinstance(events[n], Statement))
        done = next(statements, len(events))
        for link in links(events):
            if not link.intact:
                text = (
                    f"The record up to event {link.number} is not what {link.signature.player} "
                    "signed. It was changed afterwards, and the file cannot show by whom."
                )
                self._tell(_Fault(link.number, "forged", text))
                return
            self._unsigned(range(done, link.first), "is not signed")
            self._batch(link)
            done = link.number + 1
        self._unsigned(range(done, len(events)), "is not signed")
        if request := self.register.request:
            text = f"The request of {request.event.player} for dice awaits {request.event.asked}."
            self._tell(_Fault(request.number, "request", text, Severity.NOTE))

    def _unsigned(self, numbers: range, how: str) -> None:
        turns = set()
        for number in numbers:
            event, turn = self._events[number], self._turns.start_of(number)
            if type(event) is Ruling:
                self._tell(_Fault(number, "unsigned", f"This ruling {how}."))
            elif turn not in turns and (type(event) is not TurnEnded or len(numbers) == 1):
                turns.add(turn)
                text = (
                    f"What this turn holds from event {number} {how}. Anyone may have written it."
                )
                self._tell(_Fault(number, "unsigned", text))

    def _batch(self, link: Link) -> None:
        signature, numbers = link.signature, range(link.first, link.number)
        opening = self._events[link.first]
        if isinstance(opening, Joined) and self.register.with_key(signature.key) is None:
            own = (opening.player, opening.key) == (signature.player, signature.key)
            if own and not self.register.join(opening, link.first):
                numbers = numbers[1:]
        seat = self.register.with_key(signature.key)
        if seat is None or seat.name != signature.player:
            self._unsigned(numbers, f"is signed as {signature.player}, but not with their key")
            return
        seat.last_signed = link.number
        self.vouched.append(link)
        self._contents(numbers, seat, link)

    def _contents(self, numbers: range, seat: Seat, link: Link) -> None:
        request, secret, replacing = self.register.request, None, ""
        play = numbers
        for number in numbers:
            if isinstance(event := self._events[number], Statement):
                counts = self._statement(number, event, seat, link)
                if isinstance(event, SecretRevealed) and not counts:
                    return
                secret = event.secret if isinstance(event, SecretRevealed) else secret
                replacing = event.whose if isinstance(event, KeyReplaced) else replacing
                if number == play.start and isinstance(event, SecretRevealed | SecretCommitted):
                    play = play[1:]
        if request and secret is not None:
            if not self._answers(play, request, secret, seat):
                return
            seat = self.register.seats[request.event.player]
        elif request and play and not replacing:
            text = f"{seat.name} added this while a request for dice was open."
            self._tell(_Fault(play.start, "dice", text, by=seat))
        self._dice(play, seat, derived=secret is not None)
        self._turns_played(play, seat, link)
        for number in play:
            if isinstance(event := self._events[number], Ruling):
                self._ruling(number, event, seat, replacing)

    def _statement(self, number: int, event: Statement, seat: Seat, link: Link) -> bool:
        request = self.register.request
        if why := self.register.admit(event, number, seat, link.signature.digest):
            rule = "dice" if isinstance(event, SecretRevealed) else "invalid"
            text = f"{say_paperwork(event)}. This does not count: {why}."
            self._tell(_Fault(number, rule, text, by=seat))
        elif isinstance(event, KeyReplaced):
            text = (
                f"{say_paperwork(event)}. Only the word of {seat.name} says whose the new one is."
            )
            if request is not self.register.request:
                text += f" The open request lapses. {event.whose} may have known its dice."
            self._tell(_Fault(number, "key", text, Severity.WARNING))
        return not why

    def _answers(self, play: range, request: OpenRequest, secret: str, seat: Seat) -> bool:
        shown = shows_its_dice([self._events[n] for n in play], request, secret)
        if (self._replay or not shown) and not self._replayer.gives(play, request, secret):
            what = "play" if shown else "dice"
            text = (
                f"The reply of {seat.name} holds other {what} than the request at event "
                f"{request.number} and the secret give."
            )
            self._tell(_Fault(play.start, "dice", text, by=seat))
            return False
        if not shown:
            by = self.register.seats[request.event.player]
            text = f"The request of {by.name} spells out faces, and labels them joint."
            self._tell(_Fault(request.number, "dice", text, by=by))
        return shown

    def _dice(self, play: range, seat: Seat, derived: bool) -> None:
        for number in play:
            roll = self._events[number]
            if not isinstance(roll, Roll) or not roll.faces or (derived and roll.proof == JOINT):
                continue
            if roll.proof == JOINT:
                text = "This roll is labelled joint, but it answers no request."
            elif self._kept_dice[roll.sides, roll.faces] > 0 or not self.register.joint_dice:
                self._kept_dice -= Counter([(roll.sides, roll.faces)])
                continue
            else:
                text = (
                    f"This campaign has chosen joint dice, and these are {roll.proof}. Write dice "
                    "such as '6d6' in the sheet, and run: turnledger dice request LEDGER SHEET"
                )
            self._tell(_Fault(number, "dice", text, by=seat))
            return

    def _turns_played(self, play: range, seat: Seat, link: Link) -> None:
        told = set()
        for number, nation, holder in self._turns.trespasses(play, seat, self.register):
            if not link.signature.imported:
                text = f"This is signed by {seat.name}, but it is {holder.name} who plays {nation}."
                self._tell(_Fault(number, "wrong-party", text, by=seat))
            elif holder.name not in told:
                told.add(holder.name)
                text = (
                    f"Play of {holder.name} from here on comes from a file that {seat.name} "
                    "imported, and the signature vouches only for the import."
                )
                doubt = Severity.UNDECIDABLE
                self._tell(_Fault(number, "imported", text, doubt, None, (holder,), number))

    def _ruling(self, number: int, ruling: Ruling, seat: Seat, replacing: str) -> None:
        if not self.register.may_rule(seat, replacing):
            text = f"This ruling is signed by {seat.name}, and rulings are for the moderator."
            self._tell(_Fault(number, "wrong-party", text, by=seat))
            return
        self._rulings.add(number)
        others = [each for each in self.register.seats.values() if each is not seat]
        if seat.moderator:
            awaits, since = [each for each in others if each.joined < seat.joined], seat.joined
            text = f"This ruling is by {seat.name}, who joined as moderator after others."
        else:
            awaits, since = others, number
            text = f"This ruling is by a player, {seat.name}, and needs the others' agreement."
        if awaits:
            self._tell(
                _Fault(number, "unagreed", text, Severity.WARNING, seat, tuple(awaits), since)
            )
        if ruling.dice == "kept" and ruling.remedy in ("void", "rewind"):
            rolls = (
                roll for n in scope(number, ruling) if isinstance(roll := self._events[n], Roll)
            )
            self._kept_dice.update((roll.sides, roll.faces) for roll in rolls)

    def findings(self) -> list[Finding]:
        """Only a ruling that is itself beyond question closes one."""
        faults = sorted(
            (fault for fault in self._faults if fault.missing or not fault.awaits),
            key=lambda fault: fault.number,
        )
        questioned = {fault.number for fault in faults}
        closers = {
            target: number
            for number, ruling in (standing_rulings(self._events) if faults else {}).items()
            if number in self._rulings and number not in questioned
            for target in (*scope(number, ruling), ruling.supersedes)
        }
        worlds = worlds_at(self._events, [fault.number for fault in faults])
        return [
            Finding(
                f"evidence.{fault.rule}",
                fault.severity,
                world.position(),
                next(iter(fault.by.nations), None) if fault.by else None,
                None,
                None,
                fault.message + _awaiting(fault.missing),
                self._events[fault.number].source,
                fault.number,
                None if fault.rule in _NEVER_CLOSED else closers.get(fault.number),
            )
            for fault, world in zip(faults, worlds, strict=True)
        ]


def _awaiting(names: Sequence[str]) -> str:
    verb = "has" if len(names) == 1 else "have"
    return f" {join_list(names)} {verb} not yet accepted it by playing on." if names else ""

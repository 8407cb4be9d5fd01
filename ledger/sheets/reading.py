"""Playing a sheet through the judge, line by line."""

import re
from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from ledger.sheets.dice import Cup, DiceSource, refuse_claimed_proof, rehearse, wanted_in
from ledger.sheets.grammar import Grammar
from ledger.sheets.markup import plain, unwrap
from projections.common.turns import turns_between
from projections.judge import Judge
from projections.setup import TextFile
from projections.timeline import MisspeltTurnError, read_turn
from projections.world import MAX_ROUND
from schemas.errors import InputError
from schemas.events import CampaignStarted, PhaseStarted, TurnEnded, TurnStarted
from schemas.wire import Event

MAX_LINE_LENGTH = 1_000_000
MAX_HEADING_LENGTH = 120
MAX_ERRORS = 20
MAX_SKIPPED_ROUNDS = 10_000
EXACT = "exactly as written"

_OUTSIDE_TURNS = ("note", "edit", "rules", "rule", "option", "event")


def play_sheet(judge: Judge, sheet: TextFile, dice: DiceSource | None = None) -> list[Event]:
    """The sheet's events, with those that follow from them. Every unreadable line is named.

    `dice` rolls for the lines that ask, in the order in which their faces go on record.
    """
    reader = _SheetReader(judge, sheet.name, Cup(dice))
    errors = []
    for reader.line, text in enumerate(sheet.text.split("\n"), 1):
        try:
            reader.read(text)
        except InputError as error:
            errors.append(f"{sheet.name}:{reader.line}: {error}")
            # Without its heading, the rest of a turn would only be misjudged.
            if len(errors) == MAX_ERRORS or isinstance(error, MisspeltTurnError | _HeadingError):
                break
    if errors:
        raise InputError("\n".join(errors))
    if not reader.understood:
        raise InputError(f"{sheet.name} holds no turn. Write a heading, then a line per action.")
    return reader.events


class _HeadingError(InputError):
    pass


class _SheetReader:
    def __init__(self, judge: Judge, name: str, cup: Cup) -> None:
        self.judge, self.world, self.name = judge, judge.world, name
        self._cup = cup
        self.line = 0
        self.events: list[Event] = []
        self.understood = False
        self._book = self.world.book
        self._grammar = Grammar(self._book.lines)
        self._exact = False
        self._round: int | None = None
        self._under_turn = False
        self._under_phase = False

    def read(self, text: str) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise InputError(f"The line is over {MAX_LINE_LENGTH:,} characters. Split it.")
        text = unwrap(text)
        if text.startswith("#"):
            self._markdown_heading(plain(unwrap(text.strip("#"))))
        elif words := plain(text):
            self.understood = True
            if words.lower() == EXACT:
                self._cup.put_away()
                self._exact = True
            elif words.lower() == "collect" or not self._phase_heading(words):
                self._action(text, words)

    def _markdown_heading(self, words: str) -> None:
        try:
            self.understood |= self._phase_heading(words) or self._turn_heading(words)
        except MisspeltTurnError as error:
            if error.likely and self.world.read_round(words.partition(":")[0].strip()) is not None:
                raise

    def _action(self, text: str, words: str) -> None:
        world = self.world
        if world.book is not self._book:
            self._book, self._grammar = world.book, Grammar(world.book.lines)
        if (procedure := self._grammar.procedure(world, text)) is not None:
            self._need_heading(text)
            self._play(self._cup.run(procedure))
            return
        if (events := self._events_of(text, words)) is not None:
            self._need_heading(text)
            self._play(events)
            return
        try:
            if self._turn_heading(words):
                return
        except MisspeltTurnError:
            if not self._grammar.verbs(text):
                raise
        close = world.phases.suggest(words) if len(words) < MAX_HEADING_LENGTH else ()
        if close and not self._grammar.verbs(text):
            raise InputError(f"Cannot read '{words}'. Did you mean the heading '{close[0]}'?")
        raise InputError(self._grammar.complaint(text))

    def _events_of(self, text: str, words: str) -> list[Event] | None:
        if not (self._grammar.is_order(text) and wanted_in(words)):
            return self._typed(text)
        # A name may look like dice, as a counter called D6 does.
        with suppress(InputError):
            if (events := self._typed(text)) is not None:
                return events
        if rehearse(words, self._read) is None:
            return None
        return self._cup.stamp(self._read(self._cup.fill(words)) or [])

    def _typed(self, text: str) -> list[Event] | None:
        events = self._read(text)
        if not self._exact:
            refuse_claimed_proof(events or ())
        return events

    def _read(self, text: str) -> list[Event] | None:
        # A turn continued from an earlier sheet is under no phase heading until it gives one.
        world, phase = self.world, self.world.phase
        world.phase = phase if self._under_phase else ""
        try:
            found = self._grammar.read(world, text)
            return None if found is None else list(found)
        finally:
            world.phase = phase

    def _need_heading(self, text: str) -> None:
        world, verb = self.world, self._grammar.verbs(text)[0][0]
        if world.round and not self._under_turn and verb not in _OUTSIDE_TURNS:
            heading = world.turn_name(world.round, world.nation)
            raise _HeadingError(f"This line needs a turn heading above it, such as '{heading}'.")

    def _phase_heading(self, words: str) -> bool:
        if len(words) > MAX_HEADING_LENGTH:
            return False
        name, _, whose = words.partition(" - ")
        phase = self.world.phases.find(re.sub(r"(?i) phase:?$", "", name))
        if phase is None or (whose and not self.world.nation_names.knows(whose)):
            return False
        self._under_phase = True
        if phase != self.world.phase or self._exact:
            self._play([PhaseStarted(phase)])
        return True

    def _turn_heading(self, words: str) -> bool:
        """A round and a nation, on one line or the round above its nations."""
        world = self.world
        if not words or len(words) > MAX_HEADING_LENGTH:
            return False
        if self._round is not None and world.nation_names.knows(words):
            turn: tuple[int, str | None] | None = self._round, world.nation_names.resolve(words)
        else:
            turn = read_turn(world, words)
        if turn is None:
            return False
        number, nation = turn
        if not 1 <= number <= min(MAX_ROUND, world.round + MAX_SKIPPED_ROUNDS):
            raise _HeadingError(
                f"'{words}' is out of reach: rounds run from 1 to {MAX_ROUND:,}, and at most "
                f"{MAX_SKIPPED_ROUNDS:,} can be skipped at once."
            )
        self._under_turn, self._under_phase = nation is not None, False
        if nation is None:
            self._round = number
        elif nation not in world.turn_order:
            raise _HeadingError(
                f"{nation} have no turn. Use one of: {', '.join(world.turn_order)}."
            )
        else:
            self._round = None if self._round is None else number
            self._begin_turn(number, nation)
        return True

    def _begin_turn(self, number: int, nation: str) -> None:
        world = self.world
        if world.turn_open and (world.round, world.nation) == (number, nation):
            return
        if world.turn_open:
            self._play([TurnEnded()])
        if not self._exact:
            for missed in list(turns_between(world, number, nation)):
                self._play([TurnStarted(*missed, skipped=True), TurnEnded()])
        self._play([TurnStarted(number, nation)])

    def _play(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, CampaignStarted):
                raise InputError("A campaign starts only once, with 'turnledger new'.")
            event = evolve(event, file=self.name, line=self.line)
            self.judge.play(event)
            self.events.append(event)
            for follow in () if self._exact else self.world.book.follows.get(type(event), ()):
                self._play(follow(self.world, event))

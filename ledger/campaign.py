"""`Ledger`: the public way in."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property, reduce
from pathlib import Path
from typing import BinaryIO, TypeAlias, TypeVar

from attrs import evolve, frozen

from ledger import logfile
from ledger.evidence import findings_brought, has_keys, on_signatures
from ledger.files import create_file, read_text
from ledger.frames import Log, is_log
from ledger.integrity import damage_error
from ledger.snapshots import Snapshots
from ledger.trials import OtherRules
from projections.auditing import audit, closed_findings
from projections.charter import new_charter
from projections.findings import Finding, Severity
from projections.fold import open_world
from projections.judge import Judge
from projections.rulings import View, ruling_numbers
from projections.sequences import stretch
from projections.setup import Setup, TextFile
from projections.state import State, replay, state_of
from schemas.errors import InputError, TurnledgerError
from schemas.events import CampaignStarted, Paperwork
from schemas.wire import Event

T = TypeVar("T")
FilePath: TypeAlias = str | os.PathLike[str]
Point: TypeAlias = int | str


class RefusedError(TurnledgerError):
    """The rules say no, and nothing was written. `findings` holds every finding."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        self.findings = tuple(findings)
        violations = [f for f in findings if f.severity is Severity.VIOLATION]
        lines = (": ".join(filter(None, (f.source, f.rule, f.message))) for f in violations)
        super().__init__("\n".join(lines))


@frozen
class Batch:
    """What one call added, or would add, with the findings on it."""

    events: tuple[Event, ...]
    findings: tuple[Finding, ...]


class Ledger:
    """A campaign's events, in order. Event 0 starts the campaign, so `ledger[n]` is event n."""

    def __init__(self, path: Path, events: Sequence[Event], log: Log | None) -> None:
        """Use `create`, `open` or `import_files`."""
        self._path, self._events, self._log = path, events, log
        self._held: BinaryIO | None = None
        self._judge: Judge | None = None
        self._snapshots = Snapshots(events)

    @classmethod
    def create(
        cls,
        path: FilePath,
        game: str,
        *,
        rules: Iterable[str] = (),
        options: Mapping[str, str] | None = None,
        setup: Iterable[FilePath] = (),
    ) -> "Ledger":
        """Start a campaign in a new file."""
        files = Setup.read([read_text(Path(file)) for file in setup])
        return cls._write(
            Path(path), [new_charter(os.urandom(16).hex(), game, rules, options, files)]
        )

    @classmethod
    def _write(cls, path: Path, events: Sequence[Event]) -> "Ledger":
        log, data = logfile.encode_whole(events)
        create_file(path, data)
        return cls(path, log.events, log)

    @classmethod
    def open(cls, path: FilePath, *, custom_setup: bool = False) -> "Ledger":
        """Read a ledger and check its hashes, or read a TripleA save without writing anything.

        `custom_setup` accepts a save's start even where it is not the standard one.
        """
        with logfile.locked(Path(path), write=False) as file:
            data = logfile.read_all(file, Path(path))
        return cls._parse(Path(path), data, custom_setup)

    @classmethod
    @contextmanager
    def _open_alone(cls, path: Path) -> Iterator["Ledger"]:
        """Other writers wait from before the reading until after the writing."""
        with logfile.locked(path, write=True) as file:
            ledger = cls._parse(path, logfile.read_all(file, path), custom_setup=False)
            ledger._held = file
            try:
                yield ledger
            finally:
                ledger._held = None

    @classmethod
    def _parse(cls, path: Path, data: bytes, custom_setup: bool) -> "Ledger":
        if not is_log(data):
            from ledger.importing import events_of_save

            return cls(path, events_of_save(path, data, custom_setup), None)
        log = Log.parse(data, str(path), lazily=True)
        if log.damage:
            raise damage_error(path, log)
        try:
            open_world(log.events[0])
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return cls(path, log.events, log)

    @classmethod
    def import_files(
        cls,
        path: FilePath,
        files: Iterable[FilePath],
        *,
        custom_setup: bool = False,
        game: str | None = None,
    ) -> Batch:
        """Create or extend a ledger from saves, forum posts or exports, keeping any violation.

        `game` is for posts that have no header.
        Raises ConflictError if a file's past differs from the ledger's.
        """
        from ledger.importing import new_events

        sources = [Path(file) for file in files]
        with cls._open_alone(Path(path)) if Path(path).exists() else nullcontext() as ledger:
            if ledger is not None:
                ledger._writable_log()
            old = [] if ledger is None else list(ledger)
            events = new_events(old, sources, custom_setup, game)
            batches: Sequence[Sequence[Event]] = [events]
            if has_keys([*old, *events]):
                from ledger.evidence.signing import imported_batches

                batches = imported_batches(old, events, sources)
                events = [event for batch in batches for event in batch]
            findings = findings_brought([*old, *events], len(old)) if events else ()
            cls._extend(Path(path), ledger, batches)
        return Batch(tuple(events), findings)

    @classmethod
    def _extend(
        cls, path: Path, ledger: "Ledger | None", batches: Sequence[Sequence[Event]]
    ) -> "Ledger":
        """Store batches as they are, in a new file if there is no ledger yet."""
        if ledger is None:
            ledger, batches = cls._write(path, batches[0]), batches[1:]
        for batch in batches:
            ledger._store(batch)
        return ledger

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events)

    def __len__(self) -> int:
        return len(self._events)

    def __getitem__(self, number: int) -> Event:
        return self._events[number]

    @property
    def path(self) -> Path:
        return self._path

    @property
    def head(self) -> str | None:
        """The fingerprint of everything so far. A save has none."""
        return self._log.head.hex() if self._log else None

    @property
    def receipt(self) -> str | None:
        """A line to post, which `verify` can check any later copy against. A save has none."""
        from ledger.evidence.receipts import receipt_of

        return receipt_of(self._events, self.head) if self.head else None

    @property
    def torn_bytes(self) -> int:
        """The length of a half-written batch at the file's end, which is not part of the ledger."""
        return self._log.torn_bytes if self._log else 0

    def state(self, at: Point | None = None, *, view: View = "then") -> State:
        """The state now, or at a point: `"start"`, an event number, `"round 3"` or `"G3"`.

        `view` is `then` (under the rulings made by that point), `corrected` (under all of them)
        or `played`.
        """
        return state_of(self._snapshots.world(at, view))

    def replay(
        self, start: Point | None = None, end: Point | None = None, *, view: View = "then"
    ) -> Iterator[State]:
        """The state at the end of each turn."""
        return replay(self._events, start, end, view)

    def fold(self, step: Callable[[T, Event], T], initial: T, at: Point | None = None) -> T:
        """Run a projection of your own over the events up to a point."""
        return reduce(step, self._up_to(at), initial)

    def audit(
        self, *, rules: Iterable[str] | None = None, options: Mapping[str, str] | None = None
    ) -> tuple[Finding, ...]:
        """Every open finding. Other house `rules` or `options` are only tried, never written."""
        other = OtherRules(None if rules is None else tuple(rules), options or {})
        return self._audit_as(other.over(self._events))

    def _audit_as(self, tried: Sequence[Event]) -> tuple[Finding, ...]:
        """The record is checked as it is, whatever rules the play is tried under."""
        return self._with_record_checks(audit(tried), closed=False)

    def _with_record_checks(self, found: Sequence[Finding], closed: bool) -> tuple[Finding, ...]:
        """The findings on the play, then those on irregular events and on signatures."""
        faulted = {finding.event for finding in found if finding.severity is Severity.VIOLATION}
        irregular = (
            finding
            for part in open_world(self._events[0]).book.parts("irregular")
            for finding in part.on_record(self._events)
            if (finding.ruling is not None) == closed and finding.event not in faulted
        )
        return (*found, *irregular, *on_signatures(self._events, closed))

    def closed_findings(self) -> tuple[Finding, ...]:
        """The findings that have been ruled on."""
        if not ruling_numbers(self._events):
            return ()
        return self._with_record_checks(closed_findings(self._events), closed=True)

    def fork(self, path: FilePath, at: Point) -> "Ledger":
        """A new ledger that stops at a point. It is marked as a fork, and has its own head."""
        charter, *play = self._up_to(at)
        if isinstance(charter, CampaignStarted):
            charter = evolve(charter, forked_from=f"{self.head or 'save'}@{len(play)}")
        return self._write(Path(path), [charter, *play])

    def append(self, events: Iterable[Event], *, allow_illegal: bool = False) -> Batch:
        """Judge events and add them as one batch, exactly as given, signed if there are keys."""
        batch = tuple(events)
        self._writable_log().encode(batch)

        def play(judge: Judge) -> list[Event]:
            for event in batch:
                if isinstance(event, CampaignStarted):
                    raise InputError("A campaign starts only once.")
                if isinstance(event, Paperwork):
                    raise InputError("Signatures and keys are added only by their own commands.")
                judge.play(event)
            return list(batch)

        return self._add(*self._try(play, allow_illegal))

    def record(
        self, sheet: str, *, name: str = "sheet", allow_illegal: bool = False, dry_run: bool = False
    ) -> Batch:
        """Judge a turn sheet's text and add it as one batch, with all that follows from it.

        A sheet that asks for dice is first tried with every die showing 1, and a dry run stops
        there. Once real dice have fallen it is kept, whatever it then breaks.
        """
        from ledger.evidence.rolling import Trial, local_dice, play_for_good

        if not dry_run:
            self._writable_log()
        text = TextFile(name, sheet.replace("\r\n", "\n").replace("\r", "\n"))
        trial = Trial(text)
        judge, batch = self._try(trial.play, allow_illegal)
        if trial.wants_dice and not dry_run:
            judge, events = play_for_good(self._events, text, local_dice())
            batch = Batch(tuple(events), judge.take_findings())
        return batch if dry_run else self._add(judge, batch)

    def _up_to(self, at: Point | None) -> Iterable[Event]:
        last = len(self) - 1 if at is None else self._snapshots.timeline().end_of(at)
        return stretch(self._events, 0, last + 1)

    @cached_property
    def _has_keys(self) -> bool:
        return has_keys(self._events)

    def _try(
        self, play: Callable[[Judge], list[Event]], allow_illegal: bool
    ) -> tuple[Judge, Batch]:
        # The judge is kept for the next batch only once this one is safely in the log.
        judge, self._judge = self._judge or Judge.after(self._events), None
        events = play(judge)
        findings = judge.take_findings()
        if self._has_keys:
            from ledger.evidence.signing import objections

            findings += tuple(objections(self._events, events))
        if not allow_illegal and any(f.severity is Severity.VIOLATION for f in findings):
            raise RefusedError(findings)
        return judge, Batch(tuple(events), findings)

    def _add(self, judge: Judge, batch: Batch) -> Batch:
        events = batch.events
        if self._has_keys:
            from ledger.evidence.signing import signed

            events = tuple(signed(self._events, events))
            for signature in events[len(batch.events) :]:
                judge.trust(signature)
        self._store(events)
        # A ruling can change the past that this judge has folded.
        self._judge = None if ruling_numbers(events) else judge
        return Batch(events, batch.findings)

    def _writable_log(self) -> Log:
        if self._log is None:
            raise InputError(
                f"{self._path} is not a ledger, and is never written to. "
                f"Make a ledger of it with: turnledger import game.ledger {self._path}"
            )
        return self._log

    def _lock(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(self._held) if self._held else logfile.locked(self._path, write=True)

    def _store(self, events: Sequence[Event]) -> None:
        self._judge = None
        if events:
            with self._lock() as file:
                logfile.append(file, self._path, self._writable_log(), events)
            self._has_keys = self._has_keys or has_keys(events)

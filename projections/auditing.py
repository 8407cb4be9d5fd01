"""Auditing a whole campaign."""

from collections.abc import Mapping, Sequence
from itertools import islice

from projections.findings import Finding, Severity
from projections.fold import advance
from projections.judge import Judge
from schemas.errors import InputError
from schemas.events import Unexplained
from schemas.wire import Event

# Each attempt to date an alteration costs a pass over the campaign.
MAX_DATING_PASSES = 12


def audit(events: Sequence[Event]) -> tuple[Finding, ...]:
    """Every finding on a campaign's events, in order of play."""
    if not events:
        raise InputError("There are no events to audit.")
    findings = _judge(events, {})
    alterations = [n for n, e in enumerate(events) if type(e) is Unexplained and e.changes]
    return _settle(events, alterations, findings) if alterations else findings


def _judge(events: Sequence[Event], dates: Mapping[int, int]) -> tuple[Finding, ...]:
    """`dates` maps the number of an alteration to that of the event that it came before."""
    early: dict[int, list[Unexplained]] = {}
    for number, date in dates.items():
        if isinstance(alteration := events[number], Unexplained):
            early.setdefault(date, []).append(alteration)
    judge = Judge(events[0])
    for number, event in enumerate(islice(events, 1, None), 1):
        for alteration in early.get(number, ()):
            judge.play_early(alteration)
        if number in dates:
            advance(judge.world, event)
        else:
            judge.play(event)
    return judge.take_findings()


def _is_alteration(finding: Finding) -> bool:
    return finding.rule.endswith(".unexplained")


def _key(finding: Finding) -> tuple[int, str, str | None]:
    return finding.at.event, finding.rule, finding.nation


def _settle(
    events: Sequence[Event], alterations: Sequence[int], findings: tuple[Finding, ...]
) -> tuple[Finding, ...]:
    """One alteration gives one finding, at the first event that only it makes lawful.

    A save shows an alteration only at its end, but play may have used it long before: spent the
    money, moved the unit. What the alteration accounts for is not a second offence.
    """
    dates: dict[int, int] = {}
    passes = 0
    suspects = [f for f in findings if f.severity is Severity.VIOLATION and not _is_alteration(f)]
    standing = {_key(finding) for finding in findings}
    for suspect in suspects:
        for number in alterations:
            undated = number not in dates and 0 < suspect.at.event < number
            if not undated or _key(suspect) not in standing or passes == MAX_DATING_PASSES:
                continue
            passes += 1
            trial = _judge(events, {**dates, number: suspect.at.event})
            if _key(suspect) not in map(_key, trial):
                dates[number], findings = suspect.at.event, trial
                standing &= set(map(_key, trial))
    if len(dates) < len(alterations) and not standing.isdisjoint(map(_key, suspects)):
        standing &= set(map(_key, _judge(events, dict.fromkeys(alterations, 1) | dates)))
    return tuple(f for f in findings if _is_alteration(f) or _key(f) in standing)

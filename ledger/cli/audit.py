"""The `audit` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ledger.campaign import Ledger
from ledger.cli import report_error, shared
from ledger.cli.output import DAMAGED, REFUSED, UNREADABLE, print_json, say
from projections.findings import Finding, Severity
from projections.fold import world_after
from projections.phrases import counted
from schemas.errors import TurnledgerError
from schemas.events import CampaignStarted, TurnStarted

_SECTIONS = (
    ("Violations", Severity.VIOLATION, "red"),
    ("Warnings", Severity.WARNING, "yellow"),
    ("Could not be decided", Severity.UNDECIDABLE, None),
    ("Notes", Severity.NOTE, None),
)


@click.command("audit")
@click.argument("paths", metavar="LEDGER...", nargs=-1, required=True, type=shared.PATH)
@shared.rules_option
@shared.options_option
@shared.custom_setup_option
@shared.json_option
def audit_command(
    paths: Sequence[Path],
    rules: list[str] | None,
    options: dict[str, str],
    custom_setup: bool,
    as_json: bool,
) -> None:
    """Check a campaign against its rules, and give a verdict.

    With --rules or --option it is tried under those instead, and nothing is changed.
    Exits with 3 if there is a violation.

    \b
    Example:
      turnledger audit game.tsvg
    """
    codes = {0}
    games: list[dict[str, Any]] = []
    for number, path in enumerate(paths):
        try:
            ledger = shared.open_ledger(path, custom_setup)
            findings = ledger.audit(rules=rules, options=options)
        except TurnledgerError as error:
            codes.add(report_error(error))
            games.append({"file": str(path), "error": str(error), "findings": []})
            continue
        codes.add(REFUSED if shared.has_violation(findings) else 0)
        if as_json:
            games.append(_as_dict(ledger, findings))
        else:
            if number:
                say()
            _print_audit(ledger, findings, trial=rules is not None or bool(options))
    if as_json and len(games) > 1:
        pooled = [f | {"file": game["file"]} for game in games for f in game.pop("findings")]
        print_json({"games": games, "findings": pooled})
    elif as_json and "error" not in games[0]:
        print_json(games[0])
    raise SystemExit(next(code for code in (DAMAGED, UNREADABLE, REFUSED, 0) if code in codes))


def _as_dict(ledger: Ledger, findings: Sequence[Finding]) -> dict[str, Any]:
    book = world_after(list(ledger)).book
    return {
        "file": str(ledger.path),
        "verdict": "violations" if shared.has_violation(findings) else "clean",
        "head": ledger.head,
        "findings": [finding.to_dict() for finding in findings],
        "not_checked": [text for each in book.rule_sets for text in each.unchecked],
    }


def _print_audit(ledger: Ledger, findings: Sequence[Finding], trial: bool) -> None:
    world = world_after(list(ledger))
    guilty, tally = shared.has_violation(findings), shared.tally(findings)
    verdict = tally if guilty else "no violation found" + (f"; {tally}" if tally else "")
    say(f"{ledger.path}: {verdict}.", colour="red" if guilty else "green", bold=True)
    turns = counted(sum(type(event) is TurnStarted for event in ledger), "turn")
    titles = " + ".join(each.title for each in world.book.rule_sets)
    say(f"{titles}. {turns}, up to {world.position().label}.")
    if trial:
        say("This is a trial under other rules. The campaign is unchanged.")
    if isinstance(charter := ledger[0], CampaignStarted) and charter.forked_from:
        say(f"This is a fork, made at event {charter.forked_from.partition('@')[2]} of a campaign.")
    _print_section("Edits", [f for f in findings if shared.is_edit(f)], "yellow")
    for title, severity, colour in _SECTIONS:
        chosen = [f for f in findings if f.severity is severity and not shared.is_edit(f)]
        _print_section(title, chosen, colour)
    if unchecked := [text for each in world.book.rule_sets for text in each.unchecked]:
        say()
        say(f"Not checked: {'; '.join(unchecked)}.")


def _print_section(title: str, findings: Sequence[Finding], colour: str | None) -> None:
    if findings:
        say()
        say(title, colour=colour, bold=True)
    for finding in findings:
        source = f", {finding.source}" if finding.source else ""
        say(f"{finding.at.label} [{finding.rule}] (event {finding.at.event}{source})", indent=2)
        say(finding.message, indent=4)

"""The `compare` command."""

from pathlib import Path
from typing import Any

import click

from ledger.cli import shared
from ledger.cli.output import REFUSED, print_json
from ledger.comparing import Comparison, Throw, compare
from ledger.entries import Entry


@click.command("compare")
@click.argument("first", metavar="A", type=shared.PATH)
@click.argument("second", metavar="B", type=shared.PATH)
@shared.custom_setup_option
@shared.json_option
def compare_command(first: Path, second: Path, custom_setup: bool, as_json: bool) -> None:
    """Say whether copy A is the same as B, ahead, behind, in conflict with it, or unrelated.

    Exits with 3 if they conflict.

    \b
    Example:
      turnledger compare mine.ledger theirs.tsvg
    """
    a, b = (shared.open_ledger(path, custom_setup) for path in (first, second))
    comparison = compare(list(a), list(b))
    if as_json:
        print_json(_as_dict(comparison))
    raise SystemExit(REFUSED if comparison.verdict == "conflict" else 0)


def _side(entry: Entry | None) -> dict[str, Any] | None:
    return entry and {"event": entry.at.event, "text": entry.text, "source": entry.event.source}


def _throw(throw: Throw) -> dict[str, Any]:
    return {"faces": throw.roll.faces, "hits": throw.roll.hits, "outcome": throw.outcome}


def _as_dict(comparison: Comparison) -> dict[str, Any]:
    ours, theirs = comparison.parting
    difference = None
    if entry := ours or theirs:
        place = next(iter(entry.places), None)
        difference = entry.at.to_dict() | {"place": place, "a": _side(ours), "b": _side(theirs)}
    rerolls = [
        {"nation": a.roll.nation, "purpose": a.roll.purpose, "place": a.roll.place or None}
        | {"a": _throw(a), "b": _throw(b)}
        for a, b in comparison.rerolls
    ]
    return {"verdict": comparison.verdict, "first_difference": difference, "rerolls": rerolls}

"""The `explain` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from ledger.cli import shared
from ledger.explaining import render_explanation
from projections.explain import explain


@click.command("explain")
@shared.ledger_argument
@click.argument("words", metavar="[FIGURE]...", nargs=-1)
@click.option("--at", metavar="POINT", help="Explain it at this point. By default the end.")
@shared.format_option
def explain_command(path: Path, words: Sequence[str], at: str | None, form: str) -> None:
    """Show how a figure comes about.

    \b
    Example:
      turnledger explain game.tsvg income Germany --at G3
    """
    ledger = shared.open_ledger(path)
    click.echo(
        render_explanation(explain(list(ledger), " ".join(words), at), form, head=ledger.head)
    )

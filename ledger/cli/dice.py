"""The `dice` commands."""

import click

from ledger.cli import LazyGroup


@click.group(
    "dice", cls=LazyGroup, modules={"request": "joint_dice", "reply": "joint_dice", "stats": "luck"}
)
def dice_command() -> None:
    """Roll jointly with an opponent, or see how the dice have fallen.

    At a trusting table, write 'roll 6d6 in France' in a sheet, and 'record' rolls it.

    \b
    Example:
      turnledger dice stats game.ledger
    """

"""Battles, raids and rockets: the dice that the rules call for, and the check of those rolled."""

from projections.g40.battle import base, lines, losses, raid_lines, raids, rockets, rounds, view

LINES = (lines.chapter, raid_lines.chapter)

CHAPTERS = (
    base.chapter,
    rounds.chapter,
    raids.chapter,
    rockets.chapter,
    losses.chapter,
    view.chapter,
)

RULES = {
    "battle": "A recorded round has the dice, hit numbers and hits that its forces give.",
    "casualties": "Each hit of a recorded round is taken, by a unit that it can reach.",
    "raid": "A recorded raid has aircraft that can make it, and does the damage of its dice.",
    "rockets": "Each launcher fires one rocket a turn, with the technology for it.",
}

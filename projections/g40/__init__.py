"""Axis & Allies Global 1940, 2nd edition."""

from projections import board, common
from projections.g40 import (
    battle,
    borders,
    building,
    captures,
    cargo,
    china,
    convoys,
    hearsay,
    income,
    legality,
    objectives,
    orders,
    phantoms,
    politics,
    research,
    research_lines,
    technology,
)
from projections.g40.custom_setup import tables_for
from projections.g40.world import GlobalWorld
from projections.rules import Option, RuleSet

_SWITCH = ("on", "off")

RULES = RuleSet(
    name="g40",
    title="Axis & Allies Global 1940, 2nd edition",
    package=__name__,
    world=GlobalWorld,
    tables=tables_for,
    chapters=(
        *common.CHAPTERS,
        # Lines are tried in this order, and the board's `buy` and `roll` take all that is left.
        research_lines.chapter,
        *orders.CHAPTERS,
        *battle.LINES,
        *board.CHAPTERS,
        *battle.CHAPTERS,
        research.chapter,
        technology.chapter,
        politics.chapter,
        borders.chapter,
        cargo.chapter,
        captures.chapter,
        building.chapter,
        china.chapter,
        objectives.chapter,
        convoys.chapter,
        income.chapter,
        phantoms.chapter,
        *legality.CHAPTERS,
        *hearsay.CHAPTERS,
    ),
    rules={
        **common.RULES,
        **board.RULES,
        **hearsay.RULES,
        **orders.RULES,
        **battle.RULES,
        **legality.RULES,
        "borders": "A nation moves its own units, and enters only friendly land unless it attacks.",
        "capital": "A captured capital yields its treasury, and its nation cannot buy.",
        "capture": "Land is taken by land units once its defenders are gone, or is liberated.",
        "carrier": "Aircraft that end a turn at sea need a carrier.",
        "china": "China buys infantry, and artillery by the Burma Road, and stays at home.",
        "convoy": "Each enemy ship and aircraft in a convoy zone rolls its own number of dice.",
        "facility": "A facility needs suitable land, held since the turn began, without another.",
        "placement": "Ships are placed at sea, land units on land, and aircraft on either.",
        "politics": "Russia, the US and China declare war only when the rules free them to.",
        "research": "Each research die is paid for, and a six gives one technology.",
        "transport": "Land units at sea need room on a friendly transport.",
    },
    options=(
        *common.OPTIONS,
        Option("research", "on", "Whether research is allowed.", _SWITCH),
        Option("keep-researchers", "off", "Whether failed research dice are kept.", _SWITCH),
        Option("low-luck", "off", "Whether battles are fought with Low Luck.", _SWITCH),
        Option("low-luck-research", "off", "Whether research uses Low Luck.", _SWITCH),
        Option("objectives", "on", "Whether national objectives pay.", _SWITCH),
        Option("convoy-dice", "on", "Off, each convoy die costs 1 PU and is not rolled.", _SWITCH),
        Option("bid-limit", "off", "Whether a place takes only one bid unit.", _SWITCH),
    ),
    unchecked=(
        "the dice, hits and losses of battles that are imported or have no round on record",
        "canals, blitzing and enemy units along a route",
        "whether aircraft could land",
    ),
)

"""What games of units on territories share. Global 1940 and other TripleA maps build on it."""

from projections.board import (
    edit_lines,
    folds,
    income,
    lines,
    movement,
    presence,
    production,
    purchases,
    sentences,
    view,
)

CHAPTERS = (
    folds.chapter,
    presence.chapter,
    purchases.chapter,
    income.chapter,
    production.chapter,
    movement.chapter,
    lines.chapter,
    edit_lines.chapter,
    sentences.chapter,
    view.chapter,
)

RULES = {
    "price": "What is paid is the price of what is bought or repaired.",
    "bid": "A bid buys no more than it is worth.",
    "income": "A nation collects what its territories and bonuses give, once a turn.",
    "capacity": "Units are placed at factories held since the turn began, within their output.",
    "missing-units": "Only units that are there are moved, lost or placed.",
    "range": "A unit's moves in a turn add up to no more than its range.",
    "repair": "A nation repairs only its own facilities, and only damage that they have.",
    "names": "Every place and unit named is on the board.",
}

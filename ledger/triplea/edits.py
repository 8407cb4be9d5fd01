"""Finding the changes that belong to each edit.

An edit made after an event with child lines (a battle, a capture, a reload) becomes one more child
of that event, and its changes are mixed with the event's own.
"""

import re
from collections.abc import Callable

from ledger.triplea import changes as ch
from ledger.triplea.history import Happening, Line
from ledger.triplea.position import Position

_Test = Callable[[ch.Change], bool]


def _test_for(line: Line) -> _Test | None:
    text, units = line.text, set(line.units)
    if text.startswith(("Adding units owned by", "Removing units owned by")):
        adds = text.startswith("Adding")
        return lambda c: (
            isinstance(c, ch.UnitsChange) and c.adds == adds and not units.isdisjoint(c.units)
        )
    if text.startswith("Changing ownership of"):
        return lambda c: isinstance(c, ch.TerritoryChange) and line.place in ("", c.place)
    if text.startswith("Changing unit "):
        return lambda c: (
            isinstance(c, ch.MarksChange) and (not units or not units.isdisjoint(c.new))
        )
    if text.startswith(("Adding Technology", "Removing Technology")):
        return lambda c: isinstance(c, ch.TechnologyChange)
    if text.startswith("Editing Political Relationship"):
        return lambda c: isinstance(c, ch.RelationChange)
    if money := re.fullmatch(r"Changing .{1,200} from (-?[0-9]{1,10}) to (-?[0-9]{1,10})", text):
        amount = int(money[2]) - int(money[1])
        return lambda c: isinstance(c, ch.MoneyChange) and c.amount == amount
    return None


def is_edit(line: Line) -> bool:
    return line.in_edit_mode and _test_for(line) is not None


def split_edits(happening: Happening, position: Position) -> list[tuple[Line, list[ch.Change]]]:
    """Each edit with its changes, in order. Any other change in edit mode stays with the event."""
    free = [change for change in happening.changes if change in happening.made_in_edit_mode]
    edits: list[tuple[Line, list[ch.Change]]] = []
    for line in (happening.title, *happening.children):
        if line.in_edit_mode and (test := _test_for(line)):
            index = next((index for index, change in enumerate(free) if test(change)), None)
            if index is None:
                edits.append((line, []))
                continue
            own = [free[index]]
            if isinstance(own[0], ch.TerritoryChange) and index:
                own += _facilities(free[index - 1], own[0], position)
            if isinstance(own[0], ch.TechnologyChange):
                own += [c for c in free[index + 1 : index + 2] if isinstance(c, ch.FrontierChange)]
            edits.append((line, own))
            free = [change for change in free if change not in own]
    return edits


def _facilities(
    change: ch.Change, transfer: ch.TerritoryChange, position: Position
) -> list[ch.Change]:
    """A territory's facilities change hands just before it does."""
    follows = isinstance(change, ch.UnitOwnerChange) and all(
        owner == transfer.new and position.is_at(unit, transfer.place)
        for unit, owner in change.new.items()
    )
    return [change] if follows else []

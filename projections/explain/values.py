"""What an explanation is made of."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from attrs import frozen

from projections.findings import Finding, Position
from schemas.values import Amount, plain_amount


@frozen(cache_hash=True)
class Subject:
    """Which figure is meant. `item` is a resource, a unit or an area of research."""

    kind: str
    nation: str = ""
    place: str = ""
    item: str = ""

    def __str__(self) -> str:
        """As `turnledger explain` takes it."""
        nation = self.nation and (f"of {self.nation}" if self.place or self.item else self.nation)
        place = self.place and (f"in {self.place}" if self.nation or self.item else self.place)
        return " ".join(filter(None, (self.kind, self.item, nation, place)))


@frozen
class Line:
    """One term of a sum, with its rule and the event that it rests on. Event 0 is the setup.

    With no `amount` it is something that was checked or stated. `details` say how the line comes
    about, and are not part of the sum.
    """

    amount: Amount | None
    text: str
    rule: str
    at: Position
    source: str = ""
    details: tuple["Line", ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "amount": None if self.amount is None else plain_amount(self.amount),
            "text": self.text,
            "rule": self.rule,
            "at": self.at.to_dict(),
            "source": self.source,
            "details": [line.to_dict() for line in self.details],
        }


@frozen
class Explanation:
    """A figure, with `lines` that add up to it.

    `related` are the sums that it is to be held against, such as what was due and what was
    collected, and `conclusion` says how they compare. `findings` are the audit's on the events
    behind the figure, or None where the audit was not asked.
    """

    title: str
    value: Amount
    unit: str
    lines: tuple[Line, ...]
    related: tuple["Explanation", ...] = ()
    conclusion: str = ""
    findings: tuple[Finding, ...] | None = None

    def every_line(self) -> Iterator[Line]:
        """With those of the details and the related sums."""
        yield from _flattened(self.lines)
        for other in self.related:
            yield from other.every_line()

    def to_dict(self) -> dict[str, Any]:
        data = {
            "title": self.title,
            "value": plain_amount(self.value),
            "unit": self.unit,
            "lines": [line.to_dict() for line in self.lines],
            "related": [other.to_dict() for other in self.related],
            "conclusion": self.conclusion,
        }
        if self.findings is not None:
            data["findings"] = [finding.to_dict() for finding in self.findings]
        return data


def _flattened(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from _flattened(line.details)


def total(lines: Iterable[Line]) -> Amount:
    amounts: list[int | Decimal] = [line.amount for line in lines if line.amount is not None]
    return sum(amounts)

"""What holds against an opponent: signatures, receipts, blocks and joint dice.

A campaign with no keys loads only this module.
"""

from collections.abc import Sequence

from projections.findings import Finding
from projections.sequences import of_kind
from schemas.evidence import Joined, Signature
from schemas.wire import Event


def has_keys(events: Sequence[Event]) -> bool:
    return bool(of_kind(events, Joined) or of_kind(events, Signature))


def on_signatures(events: Sequence[Event], closed: bool = False) -> tuple[Finding, ...]:
    if not has_keys(events):
        return ()
    from ledger.evidence.review import Review

    return tuple(f for f in Review(events).findings() if (f.ruling is not None) == closed)

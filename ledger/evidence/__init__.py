"""What holds against an opponent: signatures, receipts, blocks and joint dice.

A campaign with no keys loads only this module, which also makes its events readable.
"""

from collections.abc import Sequence

from projections.sequences import of_kind
from schemas.evidence import Joined, Signature
from schemas.wire import Event


def has_keys(events: Sequence[Event]) -> bool:
    return bool(of_kind(events, Joined) or of_kind(events, Signature))

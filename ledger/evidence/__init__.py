"""What holds against an opponent: signatures, receipts, blocks and joint dice.

A campaign with no keys loads only this module, which also makes its events readable.
"""

from collections.abc import Sequence

from schemas.evidence import Joined, Signature
from schemas.wire import Event


def has_keys(events: Sequence[Event]) -> bool:
    return not {Joined, Signature}.isdisjoint(map(type, events))

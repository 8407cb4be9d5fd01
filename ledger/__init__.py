"""Where a campaign is kept, and how it gets in and out. Start with `Ledger`."""

from typing import TYPE_CHECKING, Any

from schemas.errors import ConflictError, DamageError, InputError, TurnledgerError

if TYPE_CHECKING:
    from ledger.campaign import Batch, Ledger, RefusedError

__all__ = [
    "Batch",
    "ConflictError",
    "DamageError",
    "InputError",
    "Ledger",
    "RefusedError",
    "TurnledgerError",
]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `turnledger --help` does not wait for the rules."""
    if name not in __all__:
        raise AttributeError(f"module 'ledger' has no attribute {name!r}")
    from ledger import campaign

    return getattr(campaign, name)

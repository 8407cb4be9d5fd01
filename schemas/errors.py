"""The errors that are a user's to mend. Each message is whole: it needs no traceback."""


class TurnledgerError(Exception):
    """Base of every error that turnledger raises on purpose."""


class InputError(TurnledgerError):
    """Input that cannot be read or understood. Nothing was written."""


class ConflictError(TurnledgerError):
    """Two copies of a campaign tell different stories. Nothing was written."""


class DamageError(TurnledgerError):
    """The ledger's bytes are damaged or have been tampered with."""

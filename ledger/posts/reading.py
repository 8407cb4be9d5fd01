"""What posts add to a campaign."""

from collections.abc import Sequence

from projections.setup import TextFile
from schemas.errors import InputError
from schemas.wire import Event


def news_in_posts(known: Sequence[Event], text: TextFile, game: str | None) -> list[Event]:
    raise InputError(f"{text.name} is not a TripleA save (.tsvg) or a JSON Lines export.")

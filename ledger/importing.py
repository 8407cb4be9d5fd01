"""Telling what kind of file has been handed in, and what it adds to a campaign."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from ledger.carrying_out import news_under_rulings
from ledger.files import decode_text, printable_name, read_bytes
from ledger.frames import Log, is_log
from ledger.integrity import damage_error
from ledger.jsonl import read_jsonl
from ledger.merging import news_in_export
from ledger.triplea.reading import board_of, read_save
from ledger.triplea.savefile import GZIP_MAGIC
from projections.charter import change_of_rules
from projections.fold import open_world, world_after
from schemas.errors import ConflictError, InputError
from schemas.events import CampaignStarted
from schemas.wire import Event

_SET_BY_THE_TABLE = ("own-books", "bid-limit")


def _foreign(path: Path, data: bytes, wanted: str) -> InputError:
    if not data:
        return InputError(f"{path} is empty. Get a fresh copy.")
    hint = " It is a zip archive: unpack it first." if data.startswith(b"PK\x03\x04") else ""
    return InputError(f"{path} is not {wanted}.{hint}")


def events_of_save(path: Path, data: bytes, custom_setup: bool) -> list[Event]:
    if not data.startswith(GZIP_MAGIC):
        raise _foreign(path, data, "a ledger or a TripleA save (.tsvg)")
    return read_save(data, printable_name(path.name), (), custom_setup)


def new_events(
    known: Sequence[Event], paths: Sequence[Path], custom_setup: bool, game: str | None = None
) -> list[Event]:
    """All that the files add, in their order, to a campaign that may not exist yet."""
    events = list(known)
    for path in paths:
        data = read_bytes(path)
        if data.startswith(GZIP_MAGIC):
            events += _from_save(events, path, data, custom_setup)
        elif data.strip() and not is_log(data) and not _is_json(data):
            from ledger.posts.reading import news_in_posts

            events += news_in_posts(events, decode_text(path.name, data), game)
        else:
            copy = _other_copy(path, data)
            if events:
                _check_same_campaign(events[0], copy[0], path)
            events += news_in_export(events, copy, str(path))
    if not events:
        raise InputError("Name at least one file to import.")
    return events[len(known) :]


def _is_json(data: bytes) -> bool:
    """In any encoding, with or without its byte-order mark."""
    return data[:64].translate(None, b"\0\xff\xfe\xef\xbb\xbf").lstrip().startswith(b"{")


def _other_copy(path: Path, data: bytes) -> list[Event]:
    if is_log(data):
        log = Log.parse(data, str(path))
        if log.damage or log.torn_bytes:
            log.damage = log.damage or "its last batch is cut short"
            raise damage_error(path, log)
        events = log.events
    elif _is_json(data):
        events = read_jsonl(decode_text(path.name, data))
    else:
        raise _foreign(path, data, "a TripleA save, a forum post or an export")
    try:
        open_world(events[0])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return events


def _check_same_campaign(ours: Event, theirs: Event, path: Path) -> None:
    charters = [event for event in (ours, theirs) if isinstance(event, CampaignStarted)]
    if len({(charter.game, charter.campaign) for charter in charters}) > 1:
        raise ConflictError(
            f"{path} is of another campaign, so nothing was imported. Give it a ledger of its own."
        )


def _from_save(known: Sequence[Event], path: Path, data: bytes, custom_setup: bool) -> list[Event]:
    name = printable_name(path.name)
    events = read_save(data, name, known, custom_setup)
    if not known or not isinstance(charter := events[0], CampaignStarted):
        return events
    board = board_of(known[0])
    # A ledger that was started by hand, to choose its house rules, may go on from any save.
    if board and board.origin is None and isinstance(known[0], CampaignStarted):
        charter = evolve(charter, campaign=known[0].campaign)
    _check_same_campaign(known[0], charter, path)
    news = news_under_rulings(known, events, str(path))
    book = world_after(known).book
    options = {
        key: value
        for key, value in charter.options.items()
        if book.options[key] != value and not key.endswith(_SET_BY_THE_TABLE)
    }
    if news and options:
        news.insert(0, evolve(change_of_rules(book, None, options, f"as set in {name}"), file=name))
    return news

"""Events as JSON Lines."""

import json
from collections.abc import Iterable, Iterator

from ledger.batches import load_events_of
from projections.setup import TextFile
from schemas.convert import event_from_dict, unstructure
from schemas.errors import InputError
from schemas.events import CampaignStarted
from schemas.wire import Event


def jsonl_lines(events: Iterable[Event]) -> Iterator[str]:
    return (json.dumps(unstructure(event)) for event in events)


def parse_event(data: object) -> Event:
    if isinstance(data, dict) and isinstance(kind := data.get("kind"), str) and "." in kind:
        load_events_of(kind)
    event = event_from_dict(data)
    for pinned in getattr(event, "rules", ()):
        load_events_of(pinned.name)
    return event


def read_jsonl(file: TextFile) -> list[Event]:
    events: list[Event] = []
    for number, line in enumerate(file.text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            event = parse_event(json.loads(line))
            if isinstance(event, CampaignStarted) == bool(events):
                raise ValueError("the start of the campaign must be the first event, and only that")
        except (ValueError, RecursionError) as error:
            reason = "it is not whole JSON" if isinstance(error, json.JSONDecodeError) else error
            raise InputError(
                f"{file.name}:{number}: cannot read this event: {reason}. "
                "Use a file made by 'turnledger export --format jsonl'."
            ) from None
        events.append(event)
    return events

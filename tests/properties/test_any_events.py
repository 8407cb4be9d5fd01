"""Whatever a log holds, it survives storage, and nothing that reads it raises."""

import json
import types
from decimal import Decimal
from typing import Union, get_args, get_origin

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import examples
from ledger.entries import entries
from ledger.frames import Log
from ledger.jsonl import jsonl_lines, parse_event
from ledger.logfile import encode_whole
from ledger.sheets.writing import sheet_lines
from projections import audit, replay, state_at
from projections.fold import world_after
from projections.state import panels_of
from schemas import CampaignStarted, Event, RulesChanged
from schemas.convert import unstructure
from schemas.values import Amount, Count, Dice, Table

NUMBERS = st.sampled_from([0, 1, 2, 3, 6, 40, 10**6, 10**15])
DECIMALS = st.decimals(-1000, 1000, places=3)


def values_of(hint, words, kinds, depth):
    simple = {
        str: words,
        bool: st.booleans(),
        int: NUMBERS | st.integers(-5, -1),
        Count: NUMBERS,
        Decimal: DECIMALS,
        Amount: NUMBERS | DECIMALS,
        Dice: st.lists(st.integers(0, 13) | st.just(300), max_size=5).map(tuple),
        Table: st.dictionaries(words, words | NUMBERS, max_size=2).map(Table),
        type(None): st.none(),
    }
    if hint in simple:
        return simple[hint]
    if hint is Event:
        return events_of(words, kinds, depth + 1)
    if get_origin(hint) in (Union, types.UnionType):
        return st.one_of(values_of(arg, words, kinds, depth) for arg in get_args(hint))
    if get_origin(hint) is tuple:
        return st.lists(values_of(get_args(hint)[0], words, kinds, depth), max_size=3).map(tuple)
    fields = [field for field in attrs.fields(hint) if not field.kw_only]
    return st.builds(hint, *(values_of(field.type, words, kinds, depth) for field in fields))


def events_of(words, kinds, depth=0):
    flat = [
        k for k in kinds if not any(Event in (f.type, *get_args(f.type)) for f in attrs.fields(k))
    ]
    return st.one_of(values_of(kind, words, kinds, depth) for kind in (flat if depth else kinds))


def texts_in(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from texts_in(item)


@pytest.fixture(scope="module", params=examples.example_names())
def campaign(request, tmp_path_factory):
    """An example's opening, and any events in its own vocabulary that could be put after it."""
    path = tmp_path_factory.mktemp("any") / "game.ledger"
    examples.build(request.param, path)
    events = Log.parse(path.read_bytes(), "").events[:150]
    book = world_after(events).book
    kinds = sorted(
        {*book.folds, *book.checks, *book.says} - {CampaignStarted, RulesChanged}, key=str
    )
    vocabulary = sorted({"", "nonsense", *texts_in(unstructure(events[1:]))})
    return events, st.lists(events_of(st.sampled_from(vocabulary), kinds), min_size=8, max_size=25)


@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_any_events_fold_judge_show_and_store(campaign, data):
    opening, anything = campaign
    added = data.draw(anything)
    events = [*opening, *added]
    assert encode_whole(events)[0].events == events
    assert [parse_event(json.loads(line)) for line in jsonl_lines(added)] == added

    json.dumps([finding.to_dict() for finding in audit(events)])
    json.dumps([state.to_dict() for state in replay(events, len(events) - 1)])
    assert state_at(events).at.event == len(events) - 1
    assert all(entry.text is not None for entry in entries(events, len(opening)))
    assert len(list(sheet_lines(events))) > 2
    world = world_after(events)
    for nation in world.turn_order:
        assert all(len(row) == len(p.columns) for p in panels_of(world, nation) for row in p.rows)

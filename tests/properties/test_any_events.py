"""Whatever a log holds, it survives storage, and nothing that reads it raises."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import examples
from ledger.entries import entries
from ledger.frames import Log
from ledger.jsonl import jsonl_lines, parse_event
from ledger.logfile import encode_whole
from ledger.sheets.writing import sheet_lines
from ledger.testing.nonsense import any_events
from projections import audit, replay, state_at
from projections.fold import world_after
from projections.state import panels_of


@pytest.fixture(scope="module", params=examples.example_names())
def opening(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("any") / "game.ledger"
    examples.build(request.param, path)
    return Log.parse(path.read_bytes(), "").events[:150]


def read_in_every_way(opening, added):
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


def test_any_events_fold_judge_show_and_store(opening):
    # The campaign stays out of the arguments, which Hypothesis would print in full.
    @settings(max_examples=settings().max_examples // 20)
    @given(seed=st.integers(0, 2**32))
    def check(seed):
        read_in_every_way(opening, any_events(opening, Random(seed), 100))

    check()

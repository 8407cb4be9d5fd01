"""The public Python API."""

import pytest

import projections
from ledger import Ledger, RefusedError
from projections.findings import Breach
from projections.rules import Chapter, RuleSet
from schemas import Purchase, Stack, TurnStarted

TANKS = Purchase("Germans", (Stack(2, "armour", "Germans"),), 12)


@pytest.fixture
def ledger(tmp_path):
    ledger = Ledger.create(tmp_path / "g.ledger", "g40")
    ledger.append([TurnStarted(1, "Germans"), TANKS])
    return ledger


def test_append_iterate_and_fold(ledger):
    ledger.append([TANKS])
    reopened = Ledger.open(ledger.path)
    assert (list(reopened), reopened.head) == (list(ledger), ledger.head)

    def spent(total, event):
        return total + event.paid if isinstance(event, Purchase) else total

    assert (reopened.fold(spent, 0), reopened.fold(spent, 0, at=2)) == (24, 12)


def test_a_refused_batch_leaves_no_trace_in_the_file_or_the_judge(ledger):
    with pytest.raises(RefusedError) as refusal:
        ledger.append([TANKS, TANKS])
    assert [finding.rule for finding in refusal.value.findings] == ["g40.funds"]
    assert ledger.append([TANKS]).findings == ()
    assert len(Ledger.open(ledger.path)) == 4


def test_a_state_handed_out_never_changes(ledger):
    state = ledger.state()
    with pytest.raises(TypeError):
        state.nations["Germans"].resources["PUs"] = 99
    with pytest.raises(TypeError):
        state.territories["Germany"].units["Germans"].clear()
    state.to_dict()["nations"]["Germans"]["resources"]["PUs"] = 99
    ledger.append([TANKS])
    assert state.nations["Germans"].resources["PUs"] == 18


def test_a_program_can_register_a_house_rule(ledger):
    chapter = Chapter("thrift")

    @chapter.checks(Purchase)
    def at_most_ten(world, event):
        if event.paid > 10:
            yield Breach("limit", "Too much at once.", 10, event.paid)

    projections.register(RuleSet("thrift", "Thrift", [chapter], over="g40"))
    assert [finding.rule for finding in ledger.audit(rules=["thrift"])] == ["thrift.limit"]
    assert ledger.audit() == ()

"""A fork pays nothing twice, and a mended rule kills no live game."""

import pytest
from attrs import evolve

from ledger import Ledger, RefusedError
from projections import registry
from projections.findings import Breach
from projections.rules import Chapter, RuleSet
from schemas.board import Move
from tests.support import rules_of, violations

MARCH = "Round 1: Germany\nmove 1 infantry from Germany to Poland\ncollect"


def test_a_fork_just_after_collecting_19_holds_19(tmp_path):
    game = Ledger.create(tmp_path / "game.ledger", "wif")
    game.record("Sep/Oct 1939: Germany\ncollect 19")
    collected = len(game) - 1
    game.record("Sep/Oct 1939: Germany\nspend 4\nNov/Dec 1939: Germany\ncollect 7")
    fork = game.fork(tmp_path / "fork.ledger", collected)
    assert fork.state().nations["Germany"].resources["BP"] == 19
    fork.record("Sep/Oct 1939: Italy\ncollect 2")
    assert Ledger.open(fork.path).state().nations["Germany"].resources["BP"] == 19
    for number in range(len(game)):
        assert game.fork(tmp_path / f"{number}.ledger", number).state() == game.state(number)


def test_an_old_log_keeps_the_revision_that_it_was_played_under(tmp_path, monkeypatch):
    chapter = Chapter("border")
    first = RuleSet("border", "", [chapter], over="g40")
    monkeypatch.setitem(registry._loaded, "border", first)
    old = Ledger.create(tmp_path / "old.ledger", "g40", rules=["border"])
    old.record(MARCH)
    before = old.state()

    @chapter.checks(Move)
    def close_poland(world, event):
        if world.book.revisions["border"] > 1 and event.route[-1] == "Poland":
            yield Breach("closed", "Poland is closed.")

    monkeypatch.setitem(registry._loaded, "border", evolve(first, revision=2))
    with pytest.raises(RefusedError, match="Poland is closed"):
        Ledger.create(tmp_path / "new.ledger", "g40", rules=["border"]).record(MARCH)

    old = Ledger.open(old.path)
    assert (old.state(), violations(old.audit())) == (before, [])
    assert violations(old.audit(options={"research": "off"})) == []
    assert rules_of(violations(old.audit(rules=["border"]))) == ["border.closed"]
    assert violations(old.audit(rules=["g40"])) == []
    assert Ledger.open(old.path).state() == before

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.examples import build
from projections import audit, state_at
from projections.atomic_bomb import RULES
from projections.charter import under_other_rules
from projections.fold import advance, open_world
from projections.sentences import sentence
from projections.state import panels_of
from schemas import atomic_bomb as own
from schemas.board import Capture, Damage, Handover, Loss, Move, PricesChanged
from schemas.errors import InputError
from schemas.events import Roll, TurnEnded, TurnStarted
from schemas.values import Stack, Table
from tests.support import ROOT, SHARED, Game, needs_shared, rules_of, run, run_json

PAGE = ROOT / "docs" / "atomic-bomb.md"


def where(played, unit):
    territories = played.state().territories
    return {
        (name, owner)
        for name, place in territories.items()
        for owner in place.units
        if unit in place.units[owner]
    }


def mines(played):
    return {name for name, t in played.state().territories.items() if "uranium" in t.details}


def test_research_markers_at_the_start(game):
    assert where(game(), "research_marker") == {
        ("Eastern United States", "Americans"),
        ("Western United States", "Americans"),
        ("Russia", "Russians"),
        ("Germany", "Germans"),
    }


def test_heavy_water_at_the_start(game):
    expected = {("Norway", "Germans"), ("Western Ukraine", "Russians")}
    assert where(game(), "heavy_water_plant") == expected


def test_uranium_at_the_start(game):
    expected = {"Western United States", "Slovakia Hungary", "Belgian Congo", "Ontario"}
    assert mines(game()) == expected


def test_the_state_says_what_each_programme_lacks(game):
    played = game()
    assert played.atomic()["lacks"] == ("reactor", "research")
    assert played.atomic("Americans")["lacks"] == ("reactor", "heavy water", "research")
    panel = next(p for p in panels_of(played.world(), "Japanese") if p.title == "Atomic bomb")
    assert panel.rows == (
        ("0 of 85", "", "research marker, reactor, uranium, heavy water, 85 points"),
    )


def test_a_setup_file_moves_the_places(game):
    played = game(
        setup="""
        [atomic-bomb]
        research-markers = ["London", "london"]
        heavy_water = "Korea"
        uranium = ["British Columbia"]
        reactors = ["Japan"]
        home.Germany = ["Poland"]
        targets = { UK = 60 }
        points = { UK = 60, Japan = 60 }
        """
    )
    assert where(played, "research_marker") == {("United Kingdom", "British")}
    assert where(played, "heavy_water_plant") == {("Korea", "Japanese")}
    assert (mines(played), where(played, "reactor")) == (
        {"British Columbia"},
        {("Japan", "Japanese")},
    )
    assert (played.atomic("British")["markers"], played.atomic("British")["level"]) == (2, 1)
    assert played.atomic("Japanese")["level"] == 0
    played.legal("G1\nbuy 1 reactor\nplace 1 reactor in Poland")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('uranium = ["Onterio"]', "Did you mean Ontario"),
        ('uranum = ["Ontario"]', "Did you mean uranium"),
        ('uranium = ["110 Sea Zone"]', "nothing can stand"),
        ('heavy_water = ["Norway", "norway"]', "twice"),
        ("uranium = 4", "expected a list"),
        ("targets = 70", r"expected a \[section\]"),
        ("targets.Germany = 0", "1 or more"),
        ("points.Germany = 1.5", "whole number"),
        ("points.India = 5", "Name British"),
        ("points = { Germany = 1, Germans = 2 }", "repeats"),
    ],
)
def test_a_wrong_setup_names_its_line(game, line, complaint):
    with pytest.raises(InputError, match=rf"setup\.toml:2: atomic-bomb\..*{complaint}"):
        game(setup=f"[atomic-bomb]\n{line}")


def test_the_rule_can_come_and_go_in_mid_game():
    played = Game().legal("edit give Russia to Germany\nedit give Norway to UK")
    played.legal("G1\nrules add atomic-bomb\nbuy 1 reactor\nplace 1 reactor in Germany")
    assert played.nation("Germans").research["atomic"]["markers"] == 1
    assert played.nation("Russians").research["atomic"]["markers"] == 0
    assert played.nation("British").research["atomic"]["heavy_water"] == ("Norway",)
    assert not played.legal("rules drop atomic-bomb\nG2").nation("Germans").research


def test_the_pieces_stay_on_sale_under_a_price_list_from_a_save(game):
    played = game()
    played.events.append(PricesChanged("Germans", Table({"infantry": 3})))
    assert played.legal("G1\nbuy 1 reactor").cash() == 10


def test_a_game_without_the_rule_can_be_tried_under_it():
    played = Game().legal(
        "edit add 1 tank of Germany in Bryansk\nedit relation of Germany and Russia to War\n"
        "edit remove 1 infantry, 1 artillery of Russia in Western Ukraine\n"
        "G1\nCombat move\nmove 1 tank from Bryansk to Western Ukraine\ncollect\nR1\ncollect"
    )
    assert audit(under_other_rules(played.events, ["atomic-bomb"], {})) == played.audit()


@needs_shared
def test_a_triplea_game_can_be_tried_under_it():
    (save,) = (SHARED / "triplea" / "games" / "2.6_g40_fast").glob("*.tsvg")
    tried = run_json("audit", save, "--rules", "atomic-bomb")["findings"]
    assert tried == run_json("audit", save)["findings"]


@pytest.mark.parametrize("form", ["sheet", "jsonl"])
def test_a_campaign_survives_export(tmp_path, form):
    first, second, text = tmp_path / "a.ledger", tmp_path / "b.ledger", tmp_path / f"out.{form}"
    build("atomic-bomb", first)
    more = (
        "G7\nedit set atomic credit of Italy to 4\nedit add 1 radiation marker in Japan: missed\n"
        "withdraw uranium from Italy\nedit give Russia to Germany\natomic reward 12 3"
    )
    assert run("record", first, "-", stdin=more).exit_code == 0
    text.write_text(run("export", first, "--format", form).stdout, encoding="utf-8")
    if form == "sheet":
        setup = ROOT / "replays" / "atomic-bomb" / "setup.toml"
        run("new", second, "--game", "g40", "--rules", "atomic-bomb", "--setup", setup)
        assert "atomic-bomb." not in text.read_text(encoding="utf-8")
    assert run("record" if form == "sheet" else "import", second, text).exit_code == 0
    assert run_json("state", second) == run_json("state", first)


def test_a_refused_sheet_names_its_rule_and_writes_nothing(tmp_path):
    ledger = tmp_path / "game.ledger"
    run("new", ledger, "--game", "g40", "--rules", "atomic-bomb")
    before = ledger.read_bytes()
    result = run("record", ledger, "-", stdin="Round 1: Germany\natomic research 7 9 pay 16")
    assert (result.exit_code, ledger.read_bytes()) == (3, before)
    assert "atomic-bomb.reactor" in result.output


nations = st.sampled_from(["Germans", "French", "UK_Pacific", "", "Martians"])
places = st.sampled_from(["Germany", "France", "Norway", "110 Sea Zone", "", "Atlantis"])
units = st.sampled_from(
    ["reactor", "atomic_bomb", "research_marker", "heavy_water_plant", "bomber"]
)
counts = st.sampled_from([0, 1, 2, 20, 10**15])
stacks = st.lists(st.builds(Stack, counts, units, nations), max_size=3).map(tuple)
purposes = st.sampled_from([own.RESEARCH_ROLL, own.REWARD_ROLL, own.ATTACK_ROLL, own.RAID_ROLL])
faces = st.lists(st.integers(0, 13), max_size=6).map(tuple)
any_event = st.one_of(
    st.builds(Roll, nations, purposes, counts, faces, places, units=stacks),
    st.builds(own.ResearchFunded, nations, counts, counts, counts),
    st.builds(own.Consent, nations, nations, st.sampled_from(["uranium", ""]), st.booleans()),
    st.builds(own.BombsCarried, nations, places, places, counts),
    st.builds(own.FigureSet, places, st.sampled_from(["points", "radiation", ""]), counts),
    st.builds(Damage, places, nations, units, st.sampled_from([-5, 0, 20, 10**15])),
    st.builds(Capture, places, nations, nations, nations),
    st.builds(Handover, places, stacks, nations),
    st.builds(Loss, places, stacks),
    st.builds(Move, nations, st.lists(places, max_size=2).map(tuple), stacks, st.just("retreat")),
    st.builds(TurnStarted, st.integers(0, 3), nations),
    st.builds(TurnEnded),
)


@pytest.fixture(scope="module")
def opening():
    played = Game(rules=["atomic-bomb"])
    return played.legal("edit add 1 reactor and 1 bomb of Germany in Germany\nG1").events


@settings(max_examples=40, deadline=None)
@given(st.lists(any_event, min_size=5, max_size=25))
def test_any_events_can_be_folded_judged_and_told(opening, nonsense):
    events = [*opening, *nonsense]
    ours = {rule for rule in rules_of(audit(events)) if rule.startswith("atomic-bomb.")}
    assert ours <= {f"atomic-bomb.{rule}" for rule in RULES.rules}
    assert all(place.value >= 0 for place in state_at(events).territories.values())
    world = open_world(events[0])
    for event in events[1:]:
        assert sentence(world, event) != repr(event)
        advance(world, event)


def test_every_checklist_id_is_tied_to_code_and_a_test():
    rows = re.findall(r"^\| (A\d+) \|.*\| `(\S+)` \| `(\w+)` \|$", PAGE.read_text("utf-8"), re.M)
    tests = "".join(
        p.read_text("utf-8") for p in (ROOT / "tests/projections/atomic_bomb").glob("*.py")
    )
    assert [row[0] for row in rows] == [f"A{number}" for number in range(1, 22)]
    assert [code for _, code, _ in rows if not (ROOT / code).is_file()] == []
    assert [test for _, _, test in rows if f"def {test}(" not in tests] == []


def test_the_manual_has_every_option_and_its_setup_works(game):
    page = PAGE.read_text("utf-8")
    words = [word for option in RULES.options for word in (option.name, *option.choices)]
    assert [word for word in words if f"`{word}`" not in page] == []
    (setup,) = re.findall(r"```toml\n(.*?)```", page, re.S)
    assert "British Columbia" in mines(game(setup=setup))

"""Exports read back to the same events, any events can be folded, and the manual is complete."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.sheets.writing import sheet_lines
from projections import audit, state_at
from projections.dijitz import RULES
from projections.sentences import sentence
from schemas import Conversion, Damage, Grant, Hits, Loss, Move, Placement, Roll, Stack, TurnEnded
from schemas.battle import RocketLaunched, Submerged, TargetsChosen
from schemas.errors import InputError
from tests.support import ROOT, Game, run, run_json

GRANTS = "".join(
    f"edit grant {name} to {nation}\n"
    for nation in ("Germany", "UK")
    for name in ("Rockets", "Radar", "Rocket Projectiles", "Conscription", "Subterranean Industry")
)
OPENING = (
    GRANTS + "edit add 1 shore battery of France in Normandy Bordeaux\n"
    "edit add 1 transport, 1 infantry, 1 cruiser of Germany in sz105\n"
    "Round 1: Germany\nCombat move\nmove 2 bombers from Germany to United Kingdom\n"
    "move 1 submarine from sz103 to sz110 via sz104\n"
    "move 1 infantry from sz105 to Normandy Bordeaux\n"
    "move 1 tactical bomber from Western Germany to Normandy Bordeaux\nCombat\n"
)
PLAY = """\
scramble 1 fighter from Scotland to United Kingdom
escort 2 3 in United Kingdom
intercept 4 5 with 2 fighters of UK
aa 3 4 from factory
raid 1 2 on factory
launch rocket from Western Germany at air base in United Kingdom
rocket defence 3
rocket 2
first strike 5 in sz110
defend 6 6 6
submerge 1 submarine in sz110
bombard 4 in Normandy Bordeaux
shore battery 2
target 1 artillery
attack 3 at 3, 4 at 1
defend 5 6
lose 1 artillery of France in Normandy Bordeaux
upgrade factory in Germany to subterranean major
conscript in Poland
"""


def test_every_line_is_written_back_as_a_line():
    game = Game(rules=["dijitz"]).legal(OPENING + PLAY)
    sheet = "\n".join(sheet_lines(game.events))
    assert Game(rules=["dijitz"]).legal(sheet).events == game.events
    assert not re.search(r'"kind": "(roll|g40\.|grant)', sheet)


@pytest.mark.parametrize("form", ["sheet", "jsonl"])
def test_exports_read_back_on_the_command_line(tmp_path, form):
    first, second, export = (tmp_path / name for name in ("a.ledger", "b.ledger", f"a.{form}"))
    run("new", first, "--game", "g40", "--rules", "dijitz")
    sheet = OPENING + PLAY.replace("defend 5 6", "defend 5 6 6")
    assert run("record", first, "-", "--allow-illegal", stdin=sheet).exit_code == 0
    export.write_text(run("export", first, "--format", form).stdout, encoding="utf-8")
    if form == "sheet":
        run("new", second, "--game", "g40", "--rules", "dijitz")
        run("record", second, export, "--allow-illegal")
    else:
        run("import", second, export)
    assert run_json("state", second) == run_json("state", first)
    findings = run_json("audit", second)["findings"]
    assert [f["rule"] for f in findings if f["severity"] == "violation"] == ["g40.battle"]


PLACES = st.sampled_from(["Normandy Bordeaux", "110 Sea Zone", "United Kingdom", "", "Atlantis"])
NATIONS = st.sampled_from(["Germans", "British", "French", ""])
UNITS = st.sampled_from(
    ["infantry", "bomber", "battleship", "submarine", "factory_major", "fortress", "?"]
)
COUNTS = st.sampled_from([0, 1, 1, 2, 10**15])
STACK = st.builds(Stack, COUNTS, UNITS, NATIONS, COUNTS, COUNTS)
STACKS, ROUTES = st.lists(STACK, max_size=2).map(tuple), st.lists(PLACES, max_size=3).map(tuple)
DICE = st.lists(st.integers(0, 7), max_size=3).map(tuple)
PURPOSES = st.sampled_from(
    ["battle", "aa", "first strike", "bombardment", "coastal fire", "air battle", "raid"]
) | st.sampled_from(["rockets", "rocket defence", "research", "other"])
AMOUNTS = st.sampled_from([-5, 0, 1, 10**15])
ROLLS = st.builds(
    Roll,
    NATIONS,
    PURPOSES,
    COUNTS,
    DICE,
    PLACES,
    st.just("typed"),
    DICE,
    st.none() | COUNTS,
    COUNTS,
    STACKS,
)
EVENTS = st.one_of(
    ROLLS,
    st.builds(Loss, PLACES, STACKS),
    st.builds(Hits, PLACES, NATIONS, UNITS, AMOUNTS),
    st.builds(Damage, PLACES, NATIONS, UNITS, AMOUNTS),
    st.builds(Grant, PLACES, STACKS, st.just("conscription")),
    st.builds(Move, NATIONS, ROUTES, STACKS, st.sampled_from(["combat", "retreat", "scramble"])),
    st.builds(Placement, NATIONS, PLACES, STACKS),
    st.builds(Conversion, PLACES, STACK, UNITS),
    st.builds(Submerged, PLACES, STACKS),
    st.builds(TargetsChosen, NATIONS, PLACES, COUNTS, STACKS),
    st.builds(RocketLaunched, NATIONS, ROUTES, STACK),
)


@pytest.fixture(scope="module")
def opening():
    return Game(rules=["dijitz"]).legal(OPENING).events


@settings(max_examples=settings().max_examples // 3, deadline=None)
@given(st.lists(ROLLS | EVENTS, min_size=5, max_size=15))
def test_any_events_are_folded_judged_and_said(opening, events):
    game = Game.__new__(Game)
    game.events = [*opening, *events]
    assert state_at(game.events).at.event == len(game.events) - 1
    assert all(finding.message for finding in audit([*game.events, TurnEnded()]))
    assert all(sentence(game.world(), event) for event in events[-2:])
    assert len(list(sheet_lines(game.events))) > len(events)
    with suppress(InputError):
        game.play("Round 1: Germany\n" + PLAY)


def test_the_manual_ties_each_rule_to_its_code_and_tests():
    manual = (ROOT / "docs" / "dijitz.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (D[0-9]+) \| `(\S+)` \| `(\w+)` \|$", manual, re.MULTILINE)
    assert {rule for rule, _, _ in rows} == {f"D{number}" for number in range(1, 29)}
    folder = ROOT / "tests" / "projections" / "dijitz"
    tests = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.py"))
    for _, source, test in rows:
        assert (ROOT / source).is_file()
        assert f"def {test}(" in tests
    assert all(f"`{option.name}`" in manual for option in RULES.options)


@pytest.mark.parametrize(
    ("page", "rules", "count"), [("battles", [], 3), ("dijitz", ["dijitz"], 2)]
)
def test_the_sheets_in_the_manual_are_legal(page, rules, count):
    blocks = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8").split("```")[1::2]
    sheets = [block for block in blocks if "Round 1: Germany" in block]
    assert [Game(rules=rules).refused(sheet + "collect") for sheet in sheets] == [[]] * count

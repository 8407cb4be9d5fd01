"""The arithmetic of luck, against brute force and published tables."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from projections.luck.chances import Dice, exact_chances, expected_hits, spread_of
from projections.luck.fairness import Verdict, chi_square_tail, face_test, log_evidence
from tests.support import run, run_json


def test_chances_are_those_of_every_way_the_dice_can_fall():
    ways = Counter(
        (a <= 1) + (b <= 4) + (c <= 7) + (min(d, e) <= 3)
        for a, b, c, d, e in product(*(range(1, sides + 1) for sides in (6, 6, 10, 6, 6)))
    )
    dice = [Dice(1, 1), Dice(1, 4), Dice(1, 7, 10), Dice(1, 3, 6, 2)]
    assert exact_chances(dice) == [Fraction(ways[hits], ways.total()) for hits in range(5)]
    assert expected_hits(dice) == Fraction(sum(k * n for k, n in ways.items()), ways.total())


@pytest.mark.parametrize(
    "dice", [[Dice(5, 4), Dice(14, 3)], [Dice(200, 1), Dice(3, 6), Dice(2, 0)]]
)
def test_the_quick_spread_has_the_exact_tails(dice):
    exact, spread = exact_chances(dice), spread_of(dice)
    for hits in range(0, len(exact), 3):
        assert spread.at_most(hits) == pytest.approx(float(sum(exact[: hits + 1])), abs=1e-10)
        assert spread.at_least(hits) == pytest.approx(float(sum(exact[hits:])), abs=1e-10)


def test_a_long_game_has_the_binomial_tail():
    tail = Fraction(sum(math.comb(4000, k) for k in range(1921, 1941)), 2**4000)
    spread = spread_of([Dice(4000, 3)])
    assert spread.at_most(1940) - spread.at_most(1920) == pytest.approx(float(tail), rel=1e-3)


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (11.070, 5, 0.05), (20.515, 5, 0.001), (21.666, 9, 0.01), (9.488, 4, 0.05)],
)
def test_chi_square_tails_are_those_of_the_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_the_evidence_against_fair_dice_averages_one():
    """That is what makes it safe to look at any time."""
    ratios = [
        math.exp(log_evidence([faces.count(face) for face in range(3)]))
        for faces in product(range(3), repeat=5)
    ]
    assert sum(ratios) / len(ratios) == pytest.approx(1)


def test_stopping_at_the_worst_moment_yields_no_alarm():
    rng, suspicious = random.Random(1), 0
    for _ in range(40):
        counts, tests = [0] * 6, []
        for _ in range(60):
            for face in rng.choices(range(6), k=10):
                counts[face] += 1
            tests.append(face_test("", counts))
        assert Verdict.UNEVEN not in {test.verdict for test in tests}
        suspicious += any(test.chance and test.chance < 0.05 for test in tests)
    # The chi-square test alone would have cried foul in many of these fair games.
    assert suspicious > 8


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((29, 0, 0, 0, 0, 0), Verdict.TOO_FEW),
        ((30, 0, 0, 0, 0, 0), Verdict.UNEVEN),
        ((10, 10, 10, 10, 10, 10), Verdict.FAIR),
        ((300, 200, 200, 200, 200, 100), Verdict.UNEVEN),
    ],
)
def test_verdicts(counts, verdict):
    assert face_test("", counts).verdict is verdict


def test_odds_of_the_disputed_roll():
    text = run("odds", "5@4", "14@3", "--hits", 5).stdout
    assert "Expected hits: 10.33" in text
    assert "5 or fewer: 1.17%" in text
    ways = sum(math.comb(5, a) * 2**a * math.comb(14, b) for a in range(6) for b in range(6 - a))
    found = run_json("odds", "5 at 4, 14 @ 3", "--hits", 5, "--rolls", 2)
    chance = Fraction(ways, 3**5 * 2**14)
    assert (found["exact"]["expected"], found["exact"]["at_most"]) == ("31/3", str(chance))
    assert found["chance_in_game"] == pytest.approx(float(1 - (1 - chance) ** 2))


def test_odds_of_other_dice():
    assert run_json("odds", "4d12@8", "--hits", 4)["exact"]["at_least"] == "16/81"
    assert run_json("odds", "2@3", "--sides", 10)["chances"] == [0.49, 0.42, 0.09]
    assert run_json("odds", "1@4b2")["exact"]["expected"] == "8/9"
    assert "25.00%" in run("odds", "2@3").stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("5", "Write 5@4"),
        ("5@4x", "Write 5@4"),
        ("3@14", "comes first"),
        ("0@3", "from 1 to 1,000"),
        ("1000@3 1@1", "from 1 to 1,000"),
        ("999999999@3", "from 1 to 1,000"),
        ("1d101@3", "2 to 100 sides"),
        ("2@3 --hits 3", "at most 2 hits"),
    ],
)
def test_odds_refuses(arguments, complaint):
    result = run("odds", *arguments.split())
    assert (result.exit_code, complaint in result.stderr) == (1, True)


def test_odds_at_the_limit():
    assert run_json("odds", "1000@6", "--hits", 1000)["exact"]["exactly"] == "1"

"""The seeded campaigns that every run plays, and that the benchmarks measure."""

from itertools import combinations
from random import Random

from ledger.testing import Campaign
from ledger.testing.strategies import alternatives, plots_for

HOUSE_RULES = ("dijitz", "atomic-bomb", "limited-industry")
COMBINATIONS = [rules for size in range(4) for rules in combinations(HOUSE_RULES, size)]
TABLES = [*(("g40", rules) for rules in COMBINATIONS), *[("wif", ()), ("navalism", ())] * 2]
COSTLY = ("two-parts", "fork", "snapshot", "storage", "explanations", "never-raises")
TURNS = {"g40": 9, "wif": 12, "navalism": 16}


def seeded(seed):
    """Seeds take the tables in turn. Half of them change eight options."""
    game, rules = TABLES[seed % len(TABLES)]
    random = Random(seed)
    changed = 0 if (seed + seed // 2) % 2 == 0 else 8
    return Campaign(
        game, rules, dict(random.sample(alternatives(game, rules), changed)), seed, TURNS[game]
    )


def name_of(campaign):
    return "+".join([campaign.game, *campaign.rules, *filter(None, [campaign.plant])])


def one_past_each_cap(world, random):
    """Drawn damage seldom lands exactly there."""
    return [
        f"edit damage {world.unit_type(unit).max_damage + 1} on {unit} in United Kingdom"
        for unit in ("factory_major", "airfield", "harbour")
    ]


def legal_campaigns():
    return [*map(seeded, range(len(TABLES))), Campaign(turns=1, lines=one_past_each_cap)]


def one_of_each_fault():
    found = {}
    for game, rules in [("g40", ()), ("g40", HOUSE_RULES), ("wif", ()), ("navalism", ())]:
        for rule in plots_for(Campaign(game, rules)):
            found.setdefault(rule, Campaign(game, rules, seed=len(found), turns=2, plant=rule))
    return list(found.values())

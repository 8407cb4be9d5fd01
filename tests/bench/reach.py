"""What the drawn campaigns reach: python -m tests.bench.reach [CAMPAIGNS]

Every test run plays the first 12.
"""

import sys
from collections import Counter

from ledger.testing.review import Review
from schemas import atomic_bomb, board, limited_industry, navalism, wif
from schemas.events import Edit, Payment, Roll, TechnologyGained
from tests.properties.recipes import seeded


def happens(kind, test=lambda event: True):
    return lambda review: any(isinstance(e, kind) and test(e) for e in review.events)


def tier_three(review):
    table = review.start.book.pinned_tables["dijitz"]["technologies"]
    return happens(TechnologyGained, lambda e: table[e.technology]["tier"] == 3)(review)


def radiation(review):
    return any(place.details.get("radiation") for place in review.final.territories.values())


def level_gained(area):
    def test(review):
        before, after = (
            [n.research[area]["level"] for n in state.nations.values() if area in n.research]
            for state in (review.opening, review.final)
        )
        return any(new > old for old, new in zip(before, after, strict=True))

    return test


def veteran(review):
    armies = (
        n.details["units"] for state in review.states.values() for n in state.nations.values()
    )
    return any(unit.get("morale") == "veteran" for army in armies for unit in army.values())


DROPS = (atomic_bomb.ATTACK_ROLL, atomic_bomb.RAID_ROLL)
MILESTONES = [
    ("g40", "a capital plundered", happens(Payment, lambda e: e.cause == "capital")),
    ("g40", "a retreat", happens(board.Move, lambda e: e.mode == "retreat")),
    ("g40", "a facility bombed", happens(board.Damage)),
    ("g40", "a repair", happens(board.Repair)),
    ("g40", "a technology", happens(TechnologyGained)),
    ("g40", "an edit", happens(Edit)),
    ("dijitz", "a tier 3 technology", tier_three),
    ("dijitz", "a conscript", happens(board.Grant, lambda e: e.cause == "conscription")),
    ("atomic-bomb", "research finished", level_gained("atomic")),
    ("atomic-bomb", "a bomb dropped", happens(Roll, lambda e: e.purpose in DROPS)),
    ("atomic-bomb", "radiation", radiation),
    (
        "atomic-bomb",
        "a marker taken",
        happens(Roll, lambda e: e.purpose == atomic_bomb.REWARD_ROLL),
    ),
    ("limited-industry", "a redeployment", happens(limited_industry.Redeployment)),
    ("wif", "a new missile level", level_gained("missiles")),
    ("wif", "a new bomb level", level_gained("atomic")),
    ("wif", "a bomb delivered", happens(wif.Strike, lambda e: e.bomb)),
    ("navalism", "a veteran", veteran),
    ("navalism", "ammunition used", happens(navalism.AmmunitionUsed)),
    ("navalism", "a merger", happens(navalism.Merged)),
]


def main(count=120):
    played, reached, kinds, handled = Counter(), Counter(), set(), set()
    for seed in range(int(count)):
        review = Review(seeded(seed), None)
        in_force = (review.game, *review.rules)
        played.update(in_force)
        reached.update(m for m in MILESTONES if m[0] in in_force and m[2](review))
        for event in review.events:
            kinds.update(map(type, (event, *getattr(event, "changes", ()))))
        handled.update(kind for kind in review.start.book.folds if hasattr(kind, "kind"))
    for milestone in MILESTONES:
        rule_set, name, _ = milestone
        print(f"{rule_set:17} {name:21} {reached[milestone]:3} of {played[rule_set]}")
    print(f"Kinds of event with a fold: {len(kinds & handled)} played, of {len(handled)}.")
    print("Never played:", ", ".join(sorted(kind.kind for kind in handled - kinds)))


if __name__ == "__main__":
    main(*sys.argv[1:])

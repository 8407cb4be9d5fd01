"""How many seeded bugs the invariants catch: python -m tests.bench.seeded_bugs [WORD]

Each bug replaces a few words in one function, in memory only. It meets the seeded campaigns that
tests/properties/test_invariants.py plays, and counts as caught when one of them fails.
"""

import inspect
import sys
import textwrap
from collections import Counter
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from types import CodeType

from attrs import evolve

from ledger.testing import check_invariants
from tests.bench.bugs import BUGS
from tests.properties.recipes import COSTLY, legal_campaigns, one_of_each_fault


def function_of(path):
    module, _, name = path.partition(":")
    found = import_module(module)
    for part in name.split("."):
        found = getattr(found, part)
    return getattr(found, "fget", found)


@contextmanager
def seeded(path, sound, faulty):
    function = function_of(path)
    source = textwrap.dedent(inspect.getsource(function))
    if source.count(sound) != 1:
        raise SystemExit(f"{path} has changed: {sound!r} is in it {source.count(sound)} times.")
    module = compile(source.replace(sound, faulty), path, "exec")
    (code,) = (c for c in module.co_consts if type(c) is CodeType and c.co_name in path)
    original, function.__code__ = function.__code__, code
    try:
        yield
    finally:
        function.__code__ = original


def first_failure(campaigns):
    fresh = [evolve(campaign) for campaign in campaigns]
    for skip, campaign in product((COSTLY, ()), fresh):
        try:
            check_invariants(campaign, skip=skip)
        except AssertionError as error:
            return str(error).partition(":")[0]
        except Exception as error:
            return type(error).__name__
    return None


def main(word=""):
    campaigns = [*legal_campaigns(), *one_of_each_fault()]
    bugs = [bug for bug in BUGS if any(each in bug[1] for each in word.split("|"))]
    for _, path, sound, faulty in bugs:
        with seeded(path, sound, faulty):
            pass
    if failure := not word and first_failure(campaigns):
        raise SystemExit(f"With no bug seeded, {failure} fails.")
    caught = Counter()
    for needs, path, sound, faulty in bugs:
        in_force = [c for c in campaigns if needs in ("", c.game, *c.rules, c.plant)]
        with seeded(path, sound, faulty):
            failure = first_failure(in_force)
        caught[failure] += 1
        print(f"{failure or 'MISSED':14} {path}: {sound!r} -> {faulty!r}", flush=True)
    missed = caught.pop(None, 0)
    print(f"Caught {len(bugs) - missed} of {len(bugs)}: {dict(caught.most_common())}")


if __name__ == "__main__":
    main(*sys.argv[1:])

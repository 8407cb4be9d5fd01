"""Fuzz the readers of logs and saves: python -m tests.bench.fuzz_binary SECONDS [SAVE]...

The logs are the examples', cut to their first batches. Each distinct traceback is shown once.
"""

import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

from ledger import examples
from tests import mutants
from tests.saves import SaveBuilder, first_german_turn
from tests.support import ROOT

SLOW_SECONDS = 10
PRODUCT = tuple(str(ROOT / package) for package in ("ledger", "projections", "schemas"))


def too_slow(*_):
    raise TimeoutError


def samples(folder, saves):
    for name in examples.example_names():
        examples.build(name, folder / name)
        batches = mutants.batches_of((folder / name).read_bytes())
        yield name, mutants.mutant_log, mutants.chained(batches[:4])
    for save in [first_german_turn(SaveBuilder()).save(folder / "built"), *map(Path, saves)]:
        yield save.name, mutants.mutant_save, save.read_bytes()


def main(seconds, saves):
    signal.signal(signal.SIGALRM, too_slow)
    with tempfile.TemporaryDirectory() as name:
        path, tally, seen = Path(name) / "mutant", Counter(), set()
        originals, end = list(samples(path.parent, saves)), time.process_time() + seconds
        for seed in count(int(time.time()) * 1000):
            if time.process_time() > end:
                break
            sample, mutate, data = originals[seed % len(originals)]
            path.write_bytes(mutate(data, random.Random(seed)))
            signal.alarm(SLOW_SECONDS)
            try:
                tally["opened" if mutants.read_every_way(path) else "refused"] += 1
            except Exception as error:
                tally["failed"] += 1
                frames = traceback.extract_tb(error.__traceback__)
                where = next(f for f in reversed(frames) if f.filename.startswith(PRODUCT))
                if (where.filename, where.lineno) not in seen:
                    seen.add((where.filename, where.lineno))
                    print(f"{sample} {seed} {error!r:.70} {where.filename}:{where.lineno}")
            signal.alarm(0)
        print(dict(tally))


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:])

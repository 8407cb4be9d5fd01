"""Time and peak memory of whole commands on a save: python -m tests.bench.import_save SAVE"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5


def measure(*arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "ledger.cli", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 3):
        sys.exit(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main(save):
    with tempfile.TemporaryDirectory() as folder:
        ledgers = [Path(folder) / f"{run}.ledger" for run in range(RUNS)]
        commands = {
            "audit SAVE": [("audit", save)] * RUNS,
            "import LEDGER SAVE": [("import", ledger, save) for ledger in ledgers],
            "audit LEDGER": [("audit", ledger) for ledger in ledgers],
            "state LEDGER --at G3": [("state", ledger, "--at", "G3") for ledger in ledgers],
        }
        for name, runs in commands.items():
            seconds, megabytes = zip(*(measure(*run) for run in runs), strict=True)
            print(f"{name:22} {statistics.median(seconds):.2f} s  {max(megabytes):.0f} MB")
        print(f"ledger size            {ledgers[0].stat().st_size // 1024} KB")


if __name__ == "__main__":
    main(sys.argv[1])

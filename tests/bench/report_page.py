"""Size and speed of a game's page: python -m tests.bench.report_page SAVE

It also holds every point of the page to `state`, which the tests do only for short games.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from ledger import Ledger
from tests.ledger.report.browsing import chromium
from tests.projections.test_pictures import compare_with_state

RUNS = 5

# From the key to the finished layout, for every point. Painting is not included.
STEPS = """() => {
  const times = [];
  const strip = document.querySelector("#strip");
  const press = key => strip.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  press("Home");
  for (let left = Number(strip.getAttribute("aria-valuemax")); left > 0; left--) {
    const began = performance.now();
    press("ArrowRight");
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}"""


def cpu_seconds(*arguments):
    command = [sys.executable, "-m", "ledger.cli", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 3):
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime


def time_the_page(page):
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 1440, "height": 900})
        tab.goto(page.as_uri())
        ready = tab.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
        print(f"opening        {ready:.0f} ms")
        for view in ("map", "table"):
            if view == "table" and tab.locator("#regions button").count():
                tab.locator("#regions").get_by_text("Table").click()
            times = sorted(tab.evaluate(STEPS))
            median, slow = statistics.median(times), times[len(times) * 95 // 100]
            print(f"a step, {view:6} {median:.0f} ms; 95 in 100 under {slow:.0f} ms")


def main(save):
    with tempfile.TemporaryDirectory() as folder:
        ledger, page = Path(folder) / "game.ledger", Path(folder) / "game.html"
        cpu_seconds("import", ledger, save)
        commands = {
            "audit LEDGER": ("audit", ledger),
            "report SAVE": ("report", save, "-o", page),
            "report LEDGER": ("report", ledger, "-o", page),
        }
        for name, arguments in commands.items():
            seconds = statistics.median(cpu_seconds(*arguments) for _ in range(RUNS))
            print(f"{name:14} {seconds:.2f} s of CPU")
        events = list(Ledger.open(ledger))
        print(f"page           {page.stat().st_size / 1e6:.2f} MB for {len(events)} events")
        time_the_page(page)
        compare_with_state(events)
        print("Every point agrees with the state.")


if __name__ == "__main__":
    main(sys.argv[1])

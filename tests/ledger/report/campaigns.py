"""Campaigns to make pages of."""

from ledger import Ledger
from ledger.examples import build
from schemas.events import Note
from tests.support import run

MARKUP = "</script><img src=x onerror=alert(1)><b>{{ 7*7 }}</b> <!-- [url]*x*[/url] &amp;"

# Germany starts with 30 PUs and Russia with 37. Infantry cost 3.
CONTESTED = f"""
Round 1: Germany
buy 2 infantry
move 1 tank from Poland to Western Germany via Germany
place 2 infantry in Germany
collect 30

Round 1: Russia
buy 3 infantry
edit set PUs of Russia to 58: {MARKUP}
place 3 infantry in Russia
collect 40
"""


def contested(path):
    """Germany's purchase is replaced by one of 3 infantry."""
    ledger = Ledger.create(path, "g40")
    ledger.record(CONTESTED, name="<i>post.txt", allow_illegal=True)
    ledger.append([Note(MARKUP)])
    bought = next(n for n, event in enumerate(ledger) if event.kind == "purchase")
    ruling = ("replace", bought, "--with", "buy 3 infantry", "--reason", MARKUP, "--by", "<u>Mod")
    assert run("ruling", path, *ruling, "--allow-illegal").exit_code == 0
    return path


def made(name, path):
    """The smallest campaign that shows what its name says, or else the example of that name."""
    if name == "contested":
        return contested(path)
    if name == "wif":
        Ledger.create(path, "wif").record("Sep/Oct 1939: Germany\ncollect 20\nresearch missiles 7")
    elif name == "house-rules":
        rules = ["dijitz", "atomic-bomb", "limited-industry"]
        Ledger.create(path, "g40", rules=rules).record("Round 1: Germany\nbuy 1 tank")
    elif name == "post":
        post = path.with_suffix(".txt")
        post.write_text(
            "Round: 3\nTurn Complete - Italians\nItalians collect 15 PUs; end with 15 PUs"
        )
        assert run("import", path, post, "--game", "g40").exit_code == 0
    else:
        build(name, path)
    return path


def page_of(ledger):
    page = ledger.with_suffix(".html")
    assert run("report", ledger, "-o", page).exit_code == 0
    return page

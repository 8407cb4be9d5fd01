"""Running the commands that the manual shows, and holding them to the output that it shows.

In a `console` block, `$ ` starts a command and `...` stands for any text. A block whose fence has a
file name after its language is written to that file first. Besides `turnledger`, there are `cd`,
`export NAME=VALUE` and `> FILE`. A command must exit with 0 or 3, unless it ends in `# exit N`.
"""

import os
import re
import shlex
from pathlib import Path
from unittest.mock import patch

from tests.support import run

_BLOCK = re.compile(r"(?ms)^```(\w+)(?: (\S+))?\n(.*?)^```")
_FINGERPRINT = re.compile(r"\b[0-9a-f]{64}\b")


def blocks(page, language):
    found = _BLOCK.findall(page.read_text(encoding="utf-8"))
    return [text for kind, _, text in found if kind == language]


def _squeezed(text):
    return " ".join(_FINGERPRINT.sub("FINGERPRINT", text).split())


def shows(output, shown):
    pieces = (re.escape(piece.strip()) for piece in _squeezed(shown).split("..."))
    return re.fullmatch(".*?".join(pieces), _squeezed(output)) is not None


@patch.dict(os.environ)
def follow(page):
    """Do as the page says, in the current folder. Returns the number of commands."""
    os.environ["TURNLEDGER_HOME"] = str(Path("home").absolute())
    count = 0
    for kind, name, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            Path(name).write_text(text, encoding="utf-8")
        for step in re.split(r"(?m)^\$ ", text)[1:] if kind == "console" else ():
            command, _, shown = step.partition("\n")
            _carry_out(command, shown)
            count += 1
    return count


def _carry_out(command, shown):
    words = shlex.split(command, comments=True)
    program, *arguments = words
    if program == "cd":
        os.chdir(*arguments)
        return
    if program == "export":
        os.environ.update(pair.split("=", 1) for pair in arguments)
        return
    assert program == "turnledger", words
    redirected = arguments[-2:-1] == [">"]
    result = run(*(arguments[:-2] if redirected else arguments))
    stated = re.search(r"# exit (\d)$", command)
    assert result.exit_code in ([int(stated[1])] if stated else (0, 3)), (words, result.output)
    if redirected:
        Path(arguments[-1]).write_text(result.stdout, encoding="utf-8")
    output = result.stderr if redirected else result.output
    assert not shown.strip() or shows(output, shown), (words, result.output)

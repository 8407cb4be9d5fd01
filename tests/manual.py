"""Running the commands that the manual shows, and holding them to the output that it shows.

In a `console` block, `$ ` starts a command and `...` stands for any text. A block whose fence has a
file name after its language is written to that file first.
"""

import os
import re
import shlex
from pathlib import Path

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


def follow(page):
    """Do as the page says, in the current folder. Returns the number of commands."""
    count = 0
    for kind, name, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            Path(name).write_text(text, encoding="utf-8")
        for step in re.split(r"(?m)^\$ ", text)[1:] if kind == "console" else ():
            command, _, shown = step.partition("\n")
            _carry_out(shlex.split(command, comments=True), shown)
            count += 1
    return count


def _carry_out(words, shown):
    program, *arguments = words
    if program == "cd":
        os.chdir(*arguments)
        return
    assert program == "turnledger", words
    result = run(*arguments)
    assert result.exit_code in (0, 3), (words, result.output)
    assert not shown.strip() or shows(result.output, shown), (words, result.output)

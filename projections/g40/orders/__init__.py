"""Orders that the rules carry out with dice from a source."""

from typing import Any

from projections.rules import Chapter

CHAPTERS: tuple[Chapter[Any], ...] = ()
RULES: dict[str, str] = {}

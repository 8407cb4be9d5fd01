"""What a forum post can and cannot vouch for."""

from typing import Any

from projections.rules import Chapter

CHAPTERS: tuple[Chapter[Any], ...] = ()
RULES: dict[str, str] = {}

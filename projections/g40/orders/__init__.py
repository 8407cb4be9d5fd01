"""Standing orders, and the `fight` line that carries them out with dice from a source."""

from projections.g40.orders import lines, record

CHAPTERS = (lines.chapter, record.chapter)

RULES = {
    "orders": "A side gives its standing orders in its own turn, and only aircraft withdraw.",
}

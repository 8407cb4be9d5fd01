"""What a forum post can and cannot vouch for."""

from projections.g40.hearsay import doubts, origin, record, uncertainty

CHAPTERS = (origin.chapter, uncertainty.chapter, record.chapter, doubts.chapter)
RULES = {
    "gap": "What rests on turns that are missing from the posts cannot be judged.",
    "guess": "Where a post allows several readings, the one that was chosen is named.",
    "post": "The forces and casualties that a post states agree with the rest of the record.",
}

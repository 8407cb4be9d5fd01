"""The referee's rules: routes, landings, cargo, the order of play, and what is held back."""

from projections.g40.legality import (
    combat_move,
    engine_battles,
    engine_raids,
    kamikaze,
    landing,
    moves,
    neutrals,
    out_of_reach,
    scrambles,
    sequence,
    severity,
    unplaced,
    victory,
)

CHAPTERS = (
    severity.chapter,
    neutrals.chapter,
    moves.chapter,
    combat_move.chapter,
    engine_battles.chapter,
    engine_raids.chapter,
    kamikaze.chapter,
    landing.chapter,
    out_of_reach.chapter,
    scrambles.chapter,
    sequence.chapter,
    unplaced.chapter,
    victory.chapter,
)

RULES = {
    "battle-order": "Raids are fought first, then amphibious assaults, then the other battles.",
    "blitz": "Only tanks, and mechanized infantry beside them, pass through empty enemy land.",
    "blocked": "Land units stop at enemy units, ships at warships, and submarines at destroyers.",
    "canal": "A canal or strait is open to the side that has held its land since the turn began.",
    "combat-move": "A combat move leads to an attack, or away from one.",
    "irregular": "Every typed event comes from a sheet line, or follows from one by the rules.",
    "landing": "Aircraft land on a carrier, or where their side has been since the turn began.",
    "moved-twice": "Land and sea units that made a combat move or fought make no noncombat move.",
    "neutrals": "Nothing passes through or over a neutral, or lands in it, until it is attacked.",
    "paratroopers": "An air base sends up to two paratroopers, all to one target.",
    "peace": "A nation attacks no power's units, and the US nears no Japanese land, at peace.",
    "scramble": "The defender chooses whether up to three aircraft scramble from an air base.",
    "unplaced": "All that is bought is placed if it can be, and the rest is refunded.",
    "victory": "A side wins by holding its victory cities for a full round.",
}

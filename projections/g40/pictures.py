"""The schematic of the board, and a caution where posts are missing."""

from projections.g40.battle import view as battles
from projections.g40.hearsay.uncertainty import Hearsay
from projections.g40.world import GlobalWorld
from projections.phrases import join_list
from projections.pictures.shapes import Drawing, Gallery
from projections.setup import packaged_table
from schemas.convert import structure


def _drawing() -> Drawing:
    return structure(packaged_table(__package__, "data/drawing.toml"), Drawing)


def _caution(world: GlobalWorld) -> str:
    if not (gaps := world.slice(Hearsay).gaps):
        return ""
    return (
        f"There is no post of {join_list(gaps)}. The board and the figures below leave that "
        "play out, so they may be far from the game's own."
    )


# The dice that a battle calls for next are for the player to move, and slow to work out.
GALLERY = Gallery(
    drawing=_drawing, caution=_caution, replaces=(battles.describe, battles.show_battles)
)

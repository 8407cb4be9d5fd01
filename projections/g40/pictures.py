"""The schematic of the board."""

from projections.g40.battle import view as battles
from projections.pictures.shapes import Drawing, Gallery
from projections.setup import packaged_table
from schemas.convert import structure


def _drawing() -> Drawing:
    return structure(packaged_table(__package__, "data/drawing.toml"), Drawing)


# The dice that a battle calls for next are for the player to move, and slow to work out.
GALLERY = Gallery(drawing=_drawing, replaces=(battles.describe, battles.show_battles))

"""The strategic moves left, only for the nation to move: for all of them it is slow to work out."""

from collections.abc import Iterator

from projections.g40.world import GlobalWorld
from projections.limited_industry.view import describe, show_moves_left
from projections.pictures.shapes import Described, Gallery, Listing, Picture


def _pictures(world: GlobalWorld, nation: str, state: Described) -> Iterator[Picture]:
    if nation == world.commander(world.nation):
        panels = (panel for panel in show_moves_left(world, nation) if panel.rows)
        yield from (Picture(panel.title, (Listing.of(panel),)) for panel in panels)


GALLERY = Gallery(pictures=_pictures, replaces=(describe, show_moves_left))

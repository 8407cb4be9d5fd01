"""The four technology trees."""

from collections.abc import Iterator, Mapping, Sequence

from projections.dijitz.tables import tables
from projections.dijitz.tree import show_tree, tier_of
from projections.g40.world import GlobalWorld
from projections.pictures.shapes import Advance, Described, Gallery, Picture, Tree


def _tree(world: GlobalWorld, tree: str, held: Mapping[str, Sequence[str]]) -> Tree:
    tiers: dict[int, list[Advance]] = {}
    for name, row in tables(world).technologies.items():
        if row.tree == tree:
            status = next((status for status, names in held.items() if name in names), "locked")
            tiers.setdefault(tier_of(world, name), []).append(Advance(name, status))
    return Tree(tree, tuple(tuple(tiers[tier]) for tier in sorted(tiers)))


def _pictures(world: GlobalWorld, nation: str, state: Described) -> Iterator[Picture]:
    if trees := state.get("tech_tree"):
        yield Picture("Technology trees", tuple(_tree(world, *each) for each in trees.items()))


GALLERY = Gallery(pictures=_pictures, replaces=(show_tree,), unlisted=("tech_tree", "researchers"))

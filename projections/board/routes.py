"""Distances on the board."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from projections.board.world import BoardWorld


def shortest_path(
    world: BoardWorld, start: str, goal: str, may_cross: Callable[[str], bool]
) -> list[str] | None:
    """The places after `start`, up to `goal`. Only those in between must pass `may_cross`."""
    came_from = {start: start}
    queue = deque([start])
    while queue and goal not in came_from:
        place = queue.popleft()
        for neighbour in world.territory(place).neighbours:
            if neighbour not in came_from and (neighbour == goal or may_cross(neighbour)):
                came_from[neighbour] = place
                queue.append(neighbour)
    if goal not in came_from:
        return None
    path = []
    while goal != start:
        path.append(goal)
        goal = came_from[goal]
    return path[::-1]


def within(world: BoardWorld, start: str, reach: int, only_sea: bool = False) -> Iterator[str]:
    """The places up to `reach` spaces from `start`, the nearest first, whoever holds them."""
    distances, queue = {start: 0}, deque([start])
    while queue:
        yield (place := queue.popleft())
        for near in world.territory(place).neighbours if distances[place] < reach else ():
            ground = world.territory(near)
            if near not in distances and not ground.impassable and (ground.sea or not only_sea):
                distances[near] = distances[place] + 1
                queue.append(near)


def trace(world: BoardWorld, waypoints: Sequence[str], domain: str) -> list[str] | None:
    """Every place of a route, taking the shortest way between waypoints that do not touch.

    None if a unit of that domain has no way. Land units reach the sea as cargo.
    """
    route = list(waypoints[:1])
    for start, goal in pairwise(waypoints):
        if goal in world.territory(start).neighbours:
            route.append(goal)
            continue
        by_sea = domain == "sea" or world.territory(start).sea or world.territory(goal).sea

        def may_cross(place: str, by_sea: bool = by_sea) -> bool:
            territory = world.territory(place)
            return not territory.impassable and (domain == "air" or territory.sea == by_sea)

        if (leg := shortest_path(world, start, goal, may_cross)) is None:
            return None
        route += leg
    ashore = domain == "sea" and not all(world.territory(place).sea for place in route)
    return None if ashore or any(world.territory(p).impassable for p in route[1:]) else route

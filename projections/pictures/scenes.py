"""Everything that is shown at each point of the timeline, in one pass over the campaign."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from projections.board.world import BoardWorld
from projections.differences import differences
from projections.explain import Explanation, Moment, Subject, moments
from projections.explain.telling import kinds_in
from projections.fold import worlds_at
from projections.phrases import figure
from projections.pictures import board
from projections.pictures.luck import Luck
from projections.pictures.points import Point
from projections.pictures.shapes import Described, Figure, Gallery, Listing, Picture, Track
from projections.pictures.survey import Survey
from projections.rulings import View
from projections.state import State
from projections.world import World
from schemas.wire import Event

# The page has no figure of these kinds, and following them is slow.
_UNSHOWN = ("price", "range", "units", "unplaced")


class Change(NamedTuple):
    nation: str
    what: str
    before: str
    after: str


@frozen
class Scene:
    """`places` holds only those that changed. A figure is among the `explanations` where it
    changes, where its nation's state changes in its own turn or that turn ends, and at the first
    and last point."""

    figures: Mapping[str, tuple[Figure, ...]]
    pictures: Mapping[str, tuple[Picture, ...]]
    changes: tuple[Change, ...]
    places: Mapping[str, board.Place]
    action: board.Action | None
    explanations: Mapping[Subject, Explanation]


def galleries_in(world: World) -> list[Gallery]:
    general = [board.GALLERY] if isinstance(world, BoardWorld) else []
    return general + [module.GALLERY for module in world.book.parts("pictures")]


def scenes(
    events: Sequence[Event], points: Sequence[Point], view: View, luck: Luck
) -> Iterator[Scene]:
    numbers = [point.last for point in points]
    stage = _Stage()
    told = moments(events, numbers, view, _Shown())
    passes = zip(worlds_at(events, numbers, view), told, luck.figures(numbers), strict=True)
    for point, later in zip(points, [*points[1:], None], strict=True):
        ends_turn = later is None or later.turn != point.turn
        yield stage.scene(*next(passes), point.nation if ends_turn else "", is_last=later is None)


class _Shown(frozenset[str]):
    """Every kind of figure that any rule set may bring, but for those that are not shown."""

    def __contains__(self, kind: object) -> bool:
        return kind not in _UNSHOWN


def _common_figures(world: World, nation: str, state: Described) -> Iterator[Figure]:
    money, held = world.currency, state["resources"]
    yield Figure(f"Treasury ({money})", figure(held.get(money, 0)), Subject("treasury", nation))
    for resource, amount in held.items():
        if resource != money and amount:
            yield Figure(resource, figure(amount), Subject("treasury", nation, item=resource))
    yield Figure("Income", figure(state.get("income", 0)), Subject("income", nation))


def _values(
    figures: Mapping[str, Sequence[Figure]], pictures: Mapping[str, Sequence[Picture]]
) -> Iterator[tuple[Subject, str]]:
    for row in figures.values():
        yield from ((each.why, each.value) for each in row if isinstance(each.why, Subject))
    for part in (part for row in pictures.values() for each in row for part in each.parts):
        if isinstance(part, Track) and part.why:
            yield part.why, str(part.points)


class _Stage:
    """Remembers the point before, so that little is worked out twice."""

    def __init__(self) -> None:
        self._world: World | None = None
        self._rules: tuple[str, ...] = ()
        self._nations: Mapping[str, Described] = {}
        self._values: Mapping[Subject, str] = {}
        self._survey = Survey()
        self._places: dict[str, board.Place] = {}
        self._taken: tuple[str, ...] = ()

    def scene(
        self, world: World, moment: Moment, luck: Mapping[str, Figure], done: str, is_last: bool
    ) -> Scene:
        """`done` is the nation whose turn ends here, if one does."""
        anew = is_last or world is not self._world or tuple(world.book.revisions) != self._rules
        if anew:
            self._take_rules(world)
        state = self._described(world, thoroughly=anew or bool(done))
        nations = {name: state["nations"][name] for name in world.turn_order}
        changed = [name for name, now in nations.items() if now != self._nations.get(name)]
        figures = {n: tuple(self._figures(world, n, now, luck)) for n, now in nations.items()}
        pictures = {n: tuple(self._pictures(world, n, now)) for n, now in nations.items()}
        values = dict(_values(figures, pictures))
        active = done or (world.nation if world.nation in changed else "")
        subjects = [
            subject
            for subject, value in values.items()
            if anew or subject.nation == active or value != self._values.get(subject)
        ]

        places, action = {}, None
        if isinstance(world, BoardWorld):
            places, action = self._survey.changed_places(world, state), board.action_in(world)
            stale = state["territories"] if anew else self._stale(places, nations, changed, action)
            self._places |= places
            self._taken = action.captures
            for name in dict.fromkeys(stale):
                subjects += board.figures_in(name, self._places[name], world.territory(name).sea)

        changes = self._changes(world, nations, changed)
        self._nations, self._values = nations, values
        explanations = {each: moment.explain(each) for each in subjects if each.kind in self._kinds}
        return Scene(figures, pictures, changes, places, action, explanations)

    def _take_rules(self, world: World) -> None:
        self._world, self._rules = world, tuple(world.book.revisions)
        self._galleries, self._kinds = galleries_in(world), kinds_in(world)
        replaced = [handler for gallery in self._galleries for handler in gallery.replaces]
        self._describes = [each for each in world.book.describes if each not in replaced]
        self._shows = [show for show in world.book.shows if show not in replaced]
        self._unlisted = {key for gallery in self._galleries for key in gallery.unlisted}

    def _described(self, world: World, thoroughly: bool) -> dict[str, Any]:
        """The state as plain data, without the cost of freezing it."""
        nations = {
            nation: {
                "resources": dict(world.resources.get(nation, {})),
                "technologies": sorted(world.technologies.get(nation, ())),
            }
            for nation in (*world.nation_names.all, *world.turn_order)
        }
        state: dict[str, Any] = {"nations": nations, "territories": {}}
        if isinstance(world, BoardWorld):
            self._survey.describe(world, state, thoroughly)
        for describe in self._describes:
            describe(world, state)
        return state

    def _figures(
        self, world: World, nation: str, state: Described, luck: Mapping[str, Figure]
    ) -> Iterator[Figure]:
        yield from _common_figures(world, nation, state)
        for gallery in self._galleries:
            yield from gallery.figures(world, nation, state)
        if held := state["technologies"]:
            why = Subject("technologies", nation)
            yield Figure("Technologies", str(len(held)), why, charted=False)
        if nation in luck:
            yield luck[nation]

    def _pictures(self, world: World, nation: str, state: Described) -> Iterator[Picture]:
        for gallery in self._galleries:
            yield from gallery.pictures(world, nation, state)
        for show in self._shows:
            panels = (panel for panel in show(world, nation) if panel.rows)
            yield from (Picture(panel.title, (Listing.of(panel),)) for panel in panels)

    def _stale(
        self,
        moved: Mapping[str, board.Place],
        nations: Mapping[str, Described],
        changed: Sequence[str],
        action: board.Action,
    ) -> list[str]:
        """Places that changed in more than their units, the factories of a nation that placed,
        and captures until their turn is over."""
        names = [name for name, now in moved.items() if _gist(now) != _gist(self._places[name])]
        for nation in changed:
            now, before = nations[nation], self._nations[nation]
            if sum(now["unplaced"].values()) < sum(before["unplaced"].values()):
                names += now["production"]["sites"]
        return [name for name in (*names, *self._taken, *action.captures) if name in self._places]

    def _changes(
        self, world: World, nations: Mapping[str, Described], changed: Sequence[str]
    ) -> tuple[Change, ...]:
        def cut(states: Mapping[str, Described]) -> State:
            listed = {
                name: {key: item for key, item in states[name].items() if key not in self._unlisted}
                for name in changed
            }
            return State(world.position(), {}, {}, {"nations": listed})

        found = differences(cut(self._nations), cut(nations)) if self._nations and changed else []
        return tuple(Change(*difference.in_words()) for difference in found)


def _gist(place: board.Place) -> object:
    damage = [(f.owner, u.unit, u.damage) for f in place.forces for u in f.units if u.damage]
    return place.owner, place.value, place.capacity, place.markers, damage

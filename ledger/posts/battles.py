"""Battles: their stated forces, dice, losses and result."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from ledger.posts.conquest import assume_enemy, assume_owner, capture
from ledger.posts.movement import draw, holders, with_hits
from ledger.posts.scribe import Scene, Teller, merged, owned
from ledger.posts.vocabulary import Sentence
from ledger.triplea.dice import IMPORTED
from projections.board.unit_lists import write_units
from projections.g40.captures import capture_of, defenders
from schemas.board import Battle, Grant, Hits, Loss, Move
from schemas.events import Roll
from schemas.hearsay import Guess, Inference, Misstatement
from schemas.values import Stack
from schemas.wire import Event

OPENERS = ("battle", "raid", "kamikaze")

_TAKING = re.compile(r"(?i)taking ([^,]{1,60}?) from (\w{1,40}?)(?=,| with |$|\. )")


def _bounds(scene: Scene) -> tuple[int, int]:
    """Where the lines of the present battle begin and end."""
    start, end = 0, len(scene.sentences)
    for kind in OPENERS:
        positions = scene.positions(kind)
        after = bisect_right(positions, scene.index)
        start = max([start, *positions[max(after - 1, 0) : after]])
        end = min([end, *positions[after : after + 1]])
    return start, end


def in_battle(scene: Scene, kind: str) -> list[Sentence]:
    (start, end), positions = _bounds(scene), scene.positions(kind)
    chosen = positions[bisect_right(positions, start) : bisect_right(positions, end)]
    return [scene.sentences[index] for index in chosen]


def latest(scene: Scene) -> Battle:
    battles = scene.world.this_turn(Battle)
    return battles[-1] if battles else Battle(scene.nation, "")


def defender(scene: Scene, place: str) -> str:
    battle = latest(scene)
    stated = battle.defenders if battle.place == place else ()
    return stated[0].owner if stated else scene.world.owner(place)


def open_battle(scene: Scene, sentence: Sentence) -> Iterator[Event]:
    place, stated = sentence["place"], in_battle(scene, "forces")[:4]
    mode = "raid" if sentence.kind == "raid" else "air" if sentence["air"] else "battle"
    attackers, others = (
        merged(stack for s in stated if s["side"] == side for stack in s.units)
        for side in ("attack", "defend")
    )
    if others:
        for owner in dict.fromkeys(stack.owner for stack in others):
            yield from assume_enemy(scene, owner)
        yield from _recover(scene, place, attackers, others)
    attackers, others = (
        tuple(with_hits(scene, place, s) for s in side) for side in (attackers, others)
    )
    yield Battle(scene.nation, place, mode, attackers, others)


def _recover(
    scene: Scene, place: str, attackers: Sequence[Stack], others: Sequence[Stack]
) -> Iterator[Event]:
    """The forces that a battle states put the board right."""
    world, at_sea = scene.world, scene.world.territory(place).sea
    stated = Counter({(s.owner, s.unit): s.count for s in (*attackers, *others)})
    board = Counter(world.forces(place))

    def must_be_listed(owner: str, unit: str) -> bool:
        """Cargo is not, nor aircraft that fought over a raid, nor ships that lie low."""
        domain = world.unit_type(unit).domain
        fights = world.at_war(scene.nation, owner) or owner == scene.nation
        if scene.is_blind or scene.hearsay.doubts(place, [unit]):
            raided = (
                any(b.place == place and b.mode != "battle" for b in world.this_turn(Battle))
                if domain == "air"
                else False
            )
            return (
                fights
                and not raided
                and not (at_sea and domain == "land")
                and not (
                    at_sea
                    and domain == "air"
                    and owner != scene.nation
                    and not world.at_war(scene.nation, owner)
                )
            )
        return fights and domain == "land" and not at_sea and owner != scene.nation

    more = tuple(Stack(n, unit, owner) for (owner, unit), n in (stated - board).items())
    fewer = tuple(Stack(n, u, o) for (o, u), n in (board - stated).items() if must_be_listed(o, u))
    sure = [
        s
        for s in (*more, *fewer)
        if not scene.is_blind and not scene.hearsay.doubts(place, [s.unit])
    ]
    if sure:
        key = sure[0].owner, sure[0].unit
        text = f"The battle in {place} lists {stated[key]} {key[1]} of {key[0]}, but the posts so far give {board[key]}. Play goes on from the battle's list"
        yield Misstatement("post", text, key[0], board[key], stated[key])
    changes = [
        *([Loss(place, fewer, "inferred")] if fewer else []),
        *([Grant(place, more, "inferred")] if more else []),
    ]
    settles = place if scene.hearsay.doubts(place) and not at_sea else ""
    if changes or settles:
        yield Inference(f"The battle states the forces in {place}", tuple(changes), settles)


def roll(scene: Scene, sentence: Sentence) -> Iterator[Event]:
    place, number = sentence["place"] or latest(scene).place, sentence.numbers.get("round", 1)
    purpose = {"roll": "battle", "aa": "aa", "dogfight": "air battle"}[sentence.kind]
    attacking = sentence["side"].lower() == "attackers"
    nation = sentence["nation"] or (scene.nation if attacking else defender(scene, place))
    yield Roll(
        nation,
        purpose,
        scene.world.board.die,
        sentence.faces,
        place,
        IMPORTED,
        hits=sentence.numbers.get("hits"),
        battle_round=max(number - 1, 0),  # The engine calls the first round 2.
        units=owned(sentence.units, nation),
        unseen=sentence.numbers.get("dice", 0),
    )


def _landings(scene: Scene, zone: str) -> list[Move]:
    world = scene.world
    return [
        move
        for move in world.this_turn(Move)
        if move.mode == "combat"
        and move.route[0] == zone
        and not world.territory(move.route[-1]).sea
    ]


def _beaches(scene: Scene, zone: str, troops: Stack) -> Counter[str]:
    """How many such troops went ashore from the zone in each place."""
    landed = Counter[str]()
    for move in _landings(scene, zone):
        for stack in move.units:
            if (stack.unit, stack.owner) == (troops.unit, troops.owner):
                landed[move.route[-1]] += stack.count
    return landed


def _by_place(
    scene: Scene, place: str, stacks: Iterable[Stack]
) -> tuple[dict[str, list[Stack]], set[str]]:
    """Troops that were to land are on the beach already, but share the fate of their ships.
    The second result holds the beaches among which a choice was made."""
    world, found, unsure = scene.world, dict[str, list[Stack]](), set[str]()
    for stack in merged(stacks):
        left = stack.count
        if world.territory(place).sea and scene.domain(stack) == "land":
            left = max(left - world.count(place, stack.owner, stack.unit), 0)
            aboard = stack.count - left
            beaches = _beaches(scene, place, stack) if left else {}
            if len(beaches) > 1 and sum(beaches.values()) > left:
                unsure.update(beaches)
            for beach, landed in beaches.items():
                if count := min(left, landed, world.count(beach, stack.owner, stack.unit)):
                    found.setdefault(beach, []).append(evolve(stack, count=count))
                    left -= count
            left += aboard
        if left:
            found.setdefault(place, []).append(evolve(stack, count=left))
    return found, unsure


def lose(
    scene: Scene, place: str, stacks: Iterable[Stack], cause: str = "combat"
) -> Iterator[Event]:
    """A ship that is sunk is one of the damaged, if any is."""
    places, unsure = _by_place(scene, place, stacks)
    if unsure:
        text = f"The post does not say where the troops that were lost in {place} were to land"
        yield Guess(text, tuple(sorted(unsure)))
    for where, units in places.items():
        yield from scene.assume_present(where, units)
        marked = (
            evolve(s, hits=min(s.count, scene.world.hits_on(where, s.owner, s.unit))) for s in units
        )
        yield Loss(where, tuple(marked), cause)


def loss(scene: Scene, sentence: Sentence) -> Iterator[Event]:
    place = sentence["place"] or latest(scene).place
    yield from lose(scene, place, owned(sentence.units, scene.world.commander(scene.nation)))


def casualties(scene: Scene, sentence: Sentence) -> Iterator[Event]:
    """The totals repeat the lines above them, which are hidden if battle details are off."""
    nation, place = sentence["nation"], latest(scene).place
    told = Counter[str]()
    for line in in_battle(scene, "loss"):
        told.update({s.unit: s.count for s in merged(line.units) if s.owner == nation})
    total = Counter({stack.unit: stack.count for stack in merged(sentence.units)})
    detailed = any("hits" in line.numbers for line in in_battle(scene, "roll")[:1])
    if detailed and told != total:
        listed = write_units([Stack(n, unit, nation) for unit, n in told.items()], nation) or "none"
        text = f"The casualties of {nation} in {place} are given as {write_units(owned(sentence.units, nation), nation)}, but its rounds lose {listed}"
        yield Misstatement("post", text, nation, told.total(), total.total())
    if rest := total - told:
        yield from lose(scene, place, [Stack(n, unit, nation) for unit, n in rest.items()])


def hit(scene: Scene, sentence: Sentence) -> Iterator[Event]:
    rolls = scene.world.this_turn(Roll)
    place = (
        rolls[-1].place
        if rolls and rolls[-1].purpose == "kamikaze" and not latest(scene).place
        else latest(scene).place
    )
    for stack in merged(sentence.units):
        yield from scene.assume_present(place, [stack])
        yield Hits(place, stack.owner, stack.unit, stack.count)


def _with_cargo(scene: Scene, zone: str, listed: Sequence[Stack]) -> dict[str, list[Stack]]:
    """Retreating transports take their troops along unlisted, those that were to land too."""
    world = scene.world
    fought = {battle.place for battle in world.this_turn(Battle) if battle.attackers}
    found = {zone: [stack for stack in listed if scene.domain(stack) != "land"]}
    found[zone] += [
        Stack(count, unit, owner)
        for (owner, unit), count in world.forces(zone).items()
        if world.unit_type(unit).domain == "land" and world.allied(scene.nation, owner)
    ]
    for move in _landings(scene, zone):
        beach = move.route[-1]
        if beach not in fought:
            troops = merged([*found.get(beach, ()), *move.units])
            found[beach] = [
                evolve(stack, count=min(stack.count, there))
                for stack in troops
                if scene.domain(stack) == "land"
                and (there := world.count(beach, stack.owner, stack.unit))
            ]
    return {place: stacks for place, stacks in found.items() if stacks}


def retreat(scene: Scene, sentence: Sentence) -> Iterator[Event]:
    place, goal, nation = latest(scene).place, sentence["goal"], scene.nation
    stacks = [
        part
        for stack in sentence.units
        for part in (
            [stack]
            if stack.owner
            else draw(stack, holders(scene, place, stack.unit, nation), nation)
        )
    ]
    leaving = {place: stacks}
    if any(scene.world.is_transport(stack.unit) for stack in stacks):
        leaving = _with_cargo(scene, place, stacks)
    for where, units in leaving.items() if place != goal else ():
        yield from scene.assume_present(where, units)
        yield Move(
            nation, (where, goal), tuple(with_hits(scene, where, s) for s in units), "retreat"
        )


def settle(scene: Scene, results: Sequence[Sentence], whole: bool = True) -> Iterator[Event]:
    """Who has the land once a battle is over. The engine prints a result late, glued into
    another's, or not at all, and never names the new owner, so the board decides."""
    world, battle = scene.world, latest(scene)
    nation, place = battle.nation, battle.place
    if (
        battle.mode != "battle"
        or not place
        or world.territory(place).sea
        or place in world.record.taken_from
    ):
        return
    stated = [
        world.nation_names.find(previous) or ""
        for result in results
        for taken, previous in _TAKING.findall(result["result"])
        if taken.lower() == place.lower() and (result["nation"] == nation or not battle.defenders)
    ]
    if stated and whole:
        yield from assume_owner(scene, place, stated[-1])
    standing = [
        s
        for s in defenders(world, nation, place)
        if scene.domain(s) != "air"
        or battle.defenders
        and s.unit in {d.unit for d in battle.defenders}
    ]
    won = (
        world.at_war(nation, world.owner(place))
        and world.has_troops(nation, place)
        and not standing
    )
    if (won and (whole or stated)) or (stated and whole and world.owner(place) == stated[-1]):
        yield from capture(scene, capture_of(world, nation, place))


TELLERS: dict[str, Teller] = {
    **dict.fromkeys(("battle", "raid"), open_battle),
    **dict.fromkeys(("roll", "aa", "dogfight"), roll),
    **dict.fromkeys(("loss", "shot down"), loss),
    "casualties": casualties,
    "hit": hit,
    "retreat": retreat,
}

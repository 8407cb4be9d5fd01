"""An example house rule for Global 1940: `lend 10 PUs to Russia`. One PU in five is sunk."""

from attrs import frozen

import projections
from projections.common.money import afford
from projections.findings import Breach
from projections.rules import Chapter, RuleSet
from schemas.values import Count
from schemas.wire import Event, wire

MOST_IN_A_TURN = 10


@wire("lend-lease.shipment")
@frozen
class Shipment(Event):
    nation: str
    receiver: str
    sent: Count


chapter = Chapter("lend-lease")


@chapter.reads("lend", r"(?P<sent>[0-9]{1,9}) PUs to (?P<receiver>.+)", "lend 10 PUs to Russia")
def read(world, match):
    receiver = world.nation_names.resolve(match["receiver"])
    return [Shipment(world.acting_nation(), receiver, int(match["sent"]))]


@chapter.folds(Shipment)
def ship(world, event):
    world.credit(event.nation, -event.sent)
    world.credit(event.receiver, event.sent - event.sent // 5)


@chapter.checks(Shipment)
def check(world, event):
    total = event.sent + sum(earlier.sent for earlier in world.this_turn(Shipment))
    if event.nation == event.receiver or not world.allied(event.nation, event.receiver):
        yield Breach("ally", f"{event.receiver} are no ally of {event.nation}.")
    elif total > MOST_IN_A_TURN:
        yield Breach("limit", f"{event.nation} lend {total} PUs this turn.", MOST_IN_A_TURN, total)
    else:
        yield from afford(world, event.nation, event.sent, "a shipment")


@chapter.says(Shipment)
def say(world, event):
    return f"{event.nation} ship {event.sent} PUs to {event.receiver}"


projections.register(RuleSet("lend-lease", "Allies ship money", [chapter], over="g40"))

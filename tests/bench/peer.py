"""The same campaign in the `eventsourcing` library on SQLite: as its tutorial has it, and tuned.

Both store every field that our events hold, and fold them into money and units.
"""

from uuid import UUID, uuid4

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import Mapper, StoredEvent

from schemas import Income, Loss, Move, Placement, Purchase, Roll, TurnStarted
from tests.bench.long_campaign import start


def _key(place, owner, unit):
    return f"{place}|{owner}|{unit}"


def opening():
    money, units = start()
    return money, {_key(*key): count for key, count in units.items()}


def _shift(units, place, stacks, sign):
    for count, unit, owner in stacks:
        key = f"{place}|{owner}|{unit}"
        if total := units.get(key, 0) + sign * count:
            units[key] = total
        else:
            del units[key]


def _rows(stacks):
    return [[stack.count, stack.unit, stack.owner] for stack in stacks]


def plain(e):
    """A method's name and its arguments."""
    source = e.file, e.line
    match e:
        case TurnStarted():
            return "turn", (e.round, e.nation, *source)
        case Purchase():
            return "buy", (e.nation, _rows(e.units), e.paid, *source)
        case Move():
            return "move", (e.nation, list(e.route), _rows(e.units), e.mode, *source)
        case Roll():
            return "roll", (e.nation, e.purpose, e.sides, list(e.faces), e.place, e.proof, *source)
        case Loss():
            return "lose", (e.place, _rows(e.units), *source)
        case Placement():
            return "place", (e.nation, e.place, _rows(e.units), *source)
        case Income():
            return "collect", (e.nation, [[p.source, p.amount] for p in e.parts], *source)
    return "end", source


class Campaign(Aggregate):
    def __init__(self, money, units):
        self.money, self.units, self.at = dict(money), dict(units), None

    @event("Turn")
    def turn(self, round, nation, file, line):
        self.at = [round, nation]

    @event("Bought")
    def buy(self, nation, units, paid, file, line):
        self.money[nation] -= paid
        _shift(self.units, "", units, 1)

    @event("Moved")
    def move(self, nation, route, units, mode, file, line):
        _shift(self.units, route[0], units, -1)
        _shift(self.units, route[-1], units, 1)

    @event("Rolled")
    def roll(self, nation, purpose, sides, faces, place, proof, file, line):
        pass

    @event("Lost")
    def lose(self, place, units, file, line):
        _shift(self.units, place, units, -1)

    @event("Placed")
    def place(self, nation, place, units, file, line):
        _shift(self.units, "", units, -1)
        _shift(self.units, place, units, 1)

    @event("Collected")
    def collect(self, nation, parts, file, line):
        self.money[nation] += sum(amount for _, amount in parts)

    @event("Ended")
    def end(self, file, line):
        pass


def _env(path):
    return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}


class Tutorial:
    def __init__(self, path):
        self.path, self.app = path, Application(env=_env(path))
        self.campaign = Campaign(*opening())
        self.app.save(self.campaign)

    def append(self, turn):
        for name, arguments in turn:
            getattr(self.campaign, name)(*arguments)
        self.app.save(self.campaign)

    def replay(self):
        app = Application(env=_env(self.path))
        campaign = app.repository.get(self.campaign.id)
        return campaign.money, campaign.units


class Record(msgspec.Struct, frozen=True, array_like=True, tag=True):
    originator_id: UUID
    originator_version: int


Units = list[tuple[int, str, str]]
_FIELDS = {
    "turn": {"round": int, "nation": str},
    "buy": {"nation": str, "units": Units, "paid": int},
    "move": {"nation": str, "route": list[str], "units": Units, "mode": str},
    "roll": {"nation": str, "purpose": str, "sides": int, "faces": list[int]}
    | {"place": str, "proof": str},
    "lose": {"place": str, "units": Units},
    "place": {"nation": str, "place": str, "units": Units},
    "collect": {"nation": str, "parts": list[tuple[str, int]]},
    "end": {},
}
RECORDS = {
    name: msgspec.defstruct(name, [*fields.items(), ("file", str), ("line", int)], bases=(Record,))
    for name, fields in _FIELDS.items()
}
_DECODERS = {name: msgspec.msgpack.Decoder(kind).decode for name, kind in RECORDS.items()}
_encode = msgspec.msgpack.Encoder().encode


class StructMapper(Mapper):
    def to_stored_event(self, record):
        topic = type(record).__name__
        return StoredEvent(record.originator_id, record.originator_version, topic, _encode(record))

    def to_domain_event(self, stored):
        return _DECODERS[stored.topic](stored.state)


def _project(_, records):
    money, units = opening()
    for record in records:
        name = type(record).__name__
        if name == "move":
            _shift(units, record.route[0], record.units, -1)
            _shift(units, record.route[-1], record.units, 1)
        elif name == "lose":
            _shift(units, record.place, record.units, -1)
        elif name == "place":
            _shift(units, "", record.units, -1)
            _shift(units, record.place, record.units, 1)
        elif name == "buy":
            money[record.nation] -= record.paid
            _shift(units, "", record.units, 1)
        elif name == "collect":
            money[record.nation] += sum(amount for _, amount in record.parts)
    return money, units


class Tuned:
    def __init__(self, path):
        self.path, self.id, self.version = path, uuid4(), 0
        self.app = self._open()

    def _open(self):
        return Application(env=_env(self.path) | {"MAPPER_TOPIC": f"{__name__}:StructMapper"})

    def append(self, turn):
        numbered = enumerate(turn, self.version + 1)
        self.app.events.put([RECORDS[name](self.id, n, *fields) for n, (name, fields) in numbered])
        self.version += len(turn)

    def replay(self):
        app = self._open()
        return app.repository.get(self.id, projector_func=_project)

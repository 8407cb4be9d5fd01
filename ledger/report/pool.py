"""Storing each value once. `scripts/data.js` reads it back."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from ledger.safe_text import visible


class Pool:
    """`values` has text, numbers and lists. A list holds the places of earlier values, and if it
    begins with a negative number -n it is a record of the nth of `shapes`.

    `plain` says how to store the types that are neither simple nor tuples.
    """

    def __init__(self, plain: Mapping[type, Callable[[Any], Hashable]]) -> None:
        self.values: list[Any] = []
        self._plain = plain
        self._shapes: dict[type, int] = {}
        self._places: dict[type, dict[Hashable, int]] = defaultdict(dict)

    @property
    def shapes(self) -> list[list[str]]:
        """Each is the name of a type of record, and then those of its fields."""
        return [[kind.__name__, *kind.__dict__["_fields"]] for kind in self._shapes]

    def add(self, value: Any) -> int:
        if (kind := type(value)) in self._plain:
            kind = type(value := self._plain[kind](value))
        places, key = self._places[kind], value
        if isinstance(value, tuple):
            known = self._places[str].get
            # Most parts are text that has been seen, which needs no call of its own.
            key = tuple([(type(part) is str and known(part)) or self.add(part) for part in value])
        if (place := places.get(key)) is None:
            place = places[key] = len(self.values)
            self.values.append(self._stored(kind, key))
        return place

    def _stored(self, kind: type, key: Any) -> Any:
        if isinstance(key, str):
            return visible(key)
        if kind is not tuple and isinstance(key, tuple):
            return -self._shapes.setdefault(kind, len(self._shapes) + 1), *key
        return key

"""Laying a TOML file over pinned tables. It changes what is there, and a slip is refused."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from projections.fold import open_world
from projections.names import Names
from projections.setup import KeyPath, Setup
from projections.state import state_at
from schemas.errors import InputError
from schemas.events import CampaignStarted, RulesChanged
from schemas.values import exact_table
from schemas.wire import Event

_NAMING_KEYS = ("name", "nation")


def under_mended_tables(events: Sequence[Event], mend: Setup) -> list[Event]:
    """The same play as if the pinned tables had been as a TOML file mends them, for a trial.

    As in a setup, a house rule's part is under its own name, and all the rest is the game's.
    """
    if not mend.data:
        raise mend.error((), "it mends nothing. Give a TOML file with the rows to change.")
    game = open_world(events[0] if events else None).game
    pins = {n: e for n, e in enumerate(events) if isinstance(e, CampaignStarted | RulesChanged)}
    house_rules = {name for event in pins.values() for name in event.tables} - {game}
    parts = {game: mend.without(house_rules)} | {name: mend.section(name) for name in house_rules}
    trial = list(events)
    for number, event in pins.items():
        try:
            tables = exact_table(
                {
                    name: _mended(table, parts[name], pins[0].tables) if parts[name].data else table
                    for name, table in event.tables.items()
                }
            )
        except ValueError as error:
            raise mend.error((), f"{error}.") from None
        trial[number] = evolve(event, tables=tables)
    try:
        state_at(trial)
    except InputError as error:
        raise mend.error((), str(error)) from None
    return trial


def _mended(table: Mapping[str, Any], mend: Setup, pinned: Mapping[str, Any]) -> Any:
    """Tables merge key by key, and lists of named rows row by row. Anything else is replaced.

    A misspelt place would quietly never match, so every name must occur somewhere in `pinned`.
    """
    words = Names("name in the pinned tables", dict.fromkeys(_words([pinned, table])))
    return _Mender(mend, words).merge(table, mend.data, ())


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from value
        yield from _words([item for key, item in value.items() if key != "aliases"])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)


def _are_named(rows: Any) -> bool:
    listed = isinstance(rows, list | tuple) and len(rows) > 0
    return listed and all(isinstance(row, Mapping) and "name" in row for row in rows)


@frozen
class _Mender:
    setup: Setup
    words: Names

    def merge(self, old: Any, new: Any, path: KeyPath) -> Any:
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            merged = dict(old)
            for typed, item in new.items():
                key = self._key(old, typed, item, path)
                merged[key] = self.merge(old.get(key), item, (*path, typed))
            return merged
        if _are_named(old):
            return self._rows(old, new, path)
        if isinstance(new, Mapping):
            return {key: self.merge(None, item, (*path, key)) for key, item in new.items()}
        if isinstance(new, list):
            return [self.merge(None, item, path) for item in new]
        is_name = isinstance(new, str) and not new.replace(".", "").isdigit()
        return self.setup.name(path, new, self.words) if is_name and new else new

    def _key(self, old: Mapping[str, Any], typed: str, item: Any, path: KeyPath) -> str:
        """A row must exist. A field that a row leaves at its default need not."""
        keys = Names("key", old)
        if isinstance(item, Mapping):
            return self.setup.name((*path, typed), typed, keys)
        return keys.find(typed) or self.setup.name((*path, typed), typed, self.words)

    def _rows(self, old: Sequence[Mapping[str, Any]], new: Any, path: KeyPath) -> list[Any]:
        if not _are_named(new):
            raise self.setup.error(path, 'expected [[rows]] that each have a name = "...".')
        rows = list(old)
        for index, row in enumerate(new):
            here, fitting = (*path, index), list(range(len(old)))
            for key in (key for key in _NAMING_KEYS if key in row):
                choices = Names(key, dict.fromkeys(str(old[n].get(key)) for n in fitting))
                name = self.setup.name((*here, key), str(row[key]), choices)
                fitting = [n for n in fitting if str(old[n].get(key)) == name]
            if len(fitting) > 1:
                raise self.setup.error(here, "several rows have this name. Give its nation too.")
            changes = {key: item for key, item in row.items() if key not in _NAMING_KEYS}
            rows[fitting[0]] = self.merge(rows[fitting[0]], changes, here)
        return rows

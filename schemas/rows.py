"""Events as positional rows over a symbol table: the compact form that the log stores.

A row is `[kind, file, line, field, ...]`. Text is a number in the symbol table, and trailing
fields that hold their defaults are left out. Reading is the hot path of every command, so each
class gets one generated function. Its source comes from our own annotations, never from a file.
"""

import types
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache
from typing import Any, Union, get_args, get_origin

import attrs

from schemas import values
from schemas.wire import MAX_EVENT_DEPTH, Event, event_type

Row = tuple[Any, ...]

_CHECKED: dict[Any, str] = {
    bool: "exact_bool",
    Decimal: "exact_decimal",
    values.Amount: "exact_amount",
    values.Table: "exact_table",
    values.Dice: "dice",
}


@cache
def _stored_fields(cls: Any) -> tuple["attrs.Attribute[Any]", ...]:
    """An event's `file` and `line` come first, as attrs lists inherited fields."""
    return tuple(attrs.fields(attrs.resolve_types(cls)))


def _optional_of(hint: Any) -> Any:
    if get_origin(hint) in (Union, types.UnionType) and type(None) in get_args(hint):
        return Union[tuple(arg for arg in get_args(hint) if arg is not type(None))]  # noqa: UP007
    return None


def _dice(value: object) -> tuple[int, ...]:
    return tuple(value) if type(value) is bytes else tuple(map(values.exact_count, _array(value)))


def _array(value: object) -> Row:
    if type(value) is not tuple:
        raise ValueError(f"expected an array, not {value!r:.40}")
    return value


class RowReader:
    """Turns the rows of one log back into events, checking every type."""

    def __init__(self) -> None:
        self.symbols: dict[int, str] = {}
        self._readers: dict[int, Callable[..., Event]] = {}
        self._depth = 1
        self._scope: dict[str, Any] = {
            **vars(values),
            "symbols": self.symbols,
            "array": _array,
            "dice": _dice,
            "nested": self._nested,
            "ABSENT": object(),
        }

    def learn(self, symbols: object) -> None:
        for symbol in _array(symbols):
            self.symbols[len(self.symbols)] = values.exact_str(symbol)

    def forget_after(self, count: int) -> None:
        """Drop the symbols of a batch that was only tried."""
        for number in range(count, len(self.symbols)):
            del self.symbols[number]
            self._readers.pop(number, None)

    def read(self, rows: object) -> list[Event]:
        """Raises ValueError for any row that is not exactly what its kind calls for."""
        readers = self._readers
        try:
            return [
                (readers.get(row[0]) or self._reader(row[0]))(*row)
                for row in map(_array, _array(rows))
            ]
        except (LookupError, TypeError) as error:
            raise ValueError("a row does not fit its kind of event") from error

    def _nested(self, row: object) -> Event:
        if self._depth >= MAX_EVENT_DEPTH:
            raise ValueError(f"events are nested more than {MAX_EVENT_DEPTH} deep")
        self._depth += 1
        try:
            return self.read((row,))[0]
        finally:
            self._depth -= 1

    def _reader(self, symbol: object) -> Callable[..., Event]:
        number = values.exact_count(symbol)
        kind, _, version = self.symbols[number].rpartition("/")
        cls = event_type(kind, int(version) if version.isdecimal() else 0)
        reader: Callable[..., Event] = self._scope[self._compile(cls)]
        self._readers[number] = reader
        return reader

    def _compile(self, cls: type) -> str:
        name = f"read_{id(cls)}"
        if name in self._scope:
            return name
        parameters = ["_kind"] if issubclass(cls, Event) else []
        arguments = []
        for index, field in enumerate(_stored_fields(cls)):
            value = self._expression(field.type, f"v{index}")
            if field.default is attrs.NOTHING or field.kw_only:
                parameters.append(f"v{index}")
            else:
                parameters.append(f"v{index}=ABSENT")
                self._scope[f"{name}_{index}"] = field.default
                value = f"{name}_{index} if v{index} is ABSENT else {value}"
            arguments.append((field.kw_only, f"{field.name}={value}" if field.kw_only else value))
        call = ", ".join(text for _, text in sorted(arguments, key=lambda pair: pair[0]))
        lift = ".lifted()" if issubclass(cls, Event) and cls.lifted is not Event.lifted else ""
        self._scope[f"{name}_class"] = cls
        source = f"def {name}({', '.join(parameters)}): return {name}_class({call}){lift}"
        exec(source, self._scope)
        return name

    def _expression(self, hint: Any, v: str) -> str:
        if hint is str:
            return f"symbols[{v} if type({v}) is int else None]"
        if hint is int:
            return f"({v} if type({v}) is int and abs({v}) <= MAX_NUMBER else exact_int({v}))"
        if hint == values.Count:
            return f"({v} if type({v}) is int and 0 <= {v} <= MAX_NUMBER else exact_count({v}))"
        if hint in _CHECKED:
            return f"{_CHECKED[hint]}({v})"
        if hint is Event:
            return f"nested({v})"
        if inner := _optional_of(hint):
            return f"(None if {v} is None else {self._expression(inner, v)})"
        if get_origin(hint) is tuple and get_args(hint)[1:] == (...,):
            item = self._expression(get_args(hint)[0], f"{v}_")
            return f"tuple([{item} for {v}_ in array({v})])"
        if attrs.has(hint):
            return f"{self._compile(hint)}(*array({v}))"
        raise NotImplementedError(f"an event cannot hold a field of type {hint}")


class RowWriter:
    """Turns one batch of events into rows. `new_symbols` are those that the log lacked."""

    def __init__(self, known: dict[str, int], first_free: int) -> None:
        self._known = known
        self._first_free = first_free
        self.new_symbols: dict[str, int] = {}

    def rows(self, events: Iterable[Event]) -> list[list[Any]]:
        return [self._value(event, Event) for event in events]

    def _symbol(self, text: str) -> int:
        number = self._known.get(values.exact_str(text))
        if number is None:
            number = self.new_symbols.setdefault(text, self._first_free + len(self.new_symbols))
        return number

    def _value(self, value: Any, hint: Any) -> Any:
        if hint is str:
            return self._symbol(value)
        if type(value) is int or value is None:
            return value
        if type(value) is tuple:
            if hint == values.Dice:
                small = all(type(face) is int and 0 <= face < 256 for face in value)
                return bytes(value) if small else value
            item_hint = next(iter(get_args(_optional_of(hint) or hint)), None)
            return [self._value(item, item_hint) for item in value]
        if isinstance(value, Event):
            return [self._symbol(f"{value.kind}/{value.version}"), *self._fields(value)]
        if attrs.has(type(value)):
            return self._fields(value)
        if isinstance(value, str) and _optional_of(hint) is str:
            return self._symbol(value)
        return values.decimal_text(value) if isinstance(value, Decimal) else value

    def _fields(self, value: Any) -> list[Any]:
        fields = _stored_fields(value.__class__)
        items = [getattr(value, field.name) for field in fields]
        while items and not (last := fields[len(items) - 1]).kw_only and items[-1] == last.default:
            items.pop()
        return [self._value(item, field.type) for item, field in zip(items, fields, strict=False)]

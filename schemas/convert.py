"""The one cattrs converter, between plain data (JSON, TOML, pinned tables) and typed values.

It coerces nothing. Left alone, cattrs would read 3.7 as 3, "false" as true and "abc" as a tuple.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn

from schemas import values
from schemas.wire import MAX_EVENT_DEPTH, Event, event_type

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

converter = cattrs.Converter(forbid_extra_keys=True)


def _register_scalar(hint: Any, check: Callable[[object], object]) -> None:
    converter.register_structure_hook_func(lambda other: other == hint, lambda v, _: check(v))


def _is_tuple(hint: Any) -> bool:
    return get_origin(hint) is tuple


def _tuple_hook(hint: Any) -> Hook:
    items = get_args(hint)

    def structure_tuple(data: object, _: Any) -> tuple[Any, ...]:
        if not isinstance(data, list | tuple):
            raise ValueError(f"expected a list, not {data!r:.40}")
        if items[-1] is Ellipsis:
            return tuple([converter.structure(item, items[0]) for item in data])
        if len(data) != len(items):
            raise ValueError(f"expected a list of {len(items)}, not of {len(data)}")
        return tuple(map(converter.structure, data, items))

    return structure_tuple


def _class_hook(cls: Any) -> Hook:
    from_dict = make_dict_structure_fn(cls, converter, _cattrs_forbid_extra_keys=True)

    def structure_class(data: object, _: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValueError(f"expected keys and values, not {data!r:.40}")
        return from_dict(data, cls)

    return structure_class


def _structure_event(data: object, _: Any) -> Event:
    if not isinstance(data, Mapping) or "kind" not in data:
        raise ValueError('expected an event: an object with a "kind"')
    fields = dict(data)
    kind = values.exact_str(fields.pop("kind"))
    cls = event_type(kind, values.exact_int(fields.pop("version", 1)))
    return converter.structure(fields, cls).lifted()


converter.register_structure_hook_factory(attrs.has, _class_hook)
converter.register_structure_hook_factory(_is_tuple, _tuple_hook)
converter.register_structure_hook_func(lambda hint: hint is Event, _structure_event)
converter.register_structure_hook(str, lambda v, _: values.exact_str(v))
converter.register_structure_hook(int, lambda v, _: values.exact_int(v))
converter.register_structure_hook(bool, lambda v, _: values.exact_bool(v))
converter.register_structure_hook(Decimal, lambda v, _: values.exact_decimal(v))
converter.register_structure_hook(values.Table, lambda v, _: values.exact_table(v))
_register_scalar(values.Amount, values.exact_amount)
_register_scalar(values.Count, values.exact_count)
_register_scalar(values.Dice, lambda v: converter.structure(v, tuple[values.Count, ...]))


def _reason(error: BaseException, hint: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return "unknown key " + ", ".join(sorted(map(repr, error.extra_fields)))
    if isinstance(error, KeyError):
        return "missing"
    if isinstance(error, cattrs.BaseValidationError):
        return _explain(error)
    return str(error) if isinstance(error, ValueError) else "of the wrong type"


def _explain(error: BaseException) -> str:
    if not isinstance(error, cattrs.BaseValidationError):
        return _reason(error, None)
    first = cattrs.transform_error(error, path="", format_exception=_reason)[0]
    reason, _, path = first.rpartition(" @ ")
    return f"{path.lstrip('.')}: {reason}" if path else reason


def structure(data: object, cls: type[T]) -> T:
    """Plain data as a typed value, or a ValueError that names the key at fault."""
    try:
        return converter.structure(data, cls)
    except (cattrs.BaseValidationError, cattrs.ForbiddenExtraKeysError) as error:
        raise ValueError(_explain(error)) from None


def _depth(event: Event) -> int:
    inner = [
        item
        for value in attrs.astuple(event, recurse=False)
        for item in (value if type(value) is tuple else (value,))
        if isinstance(item, Event)
    ]
    return 1 + max(map(_depth, inner), default=0)


def event_from_dict(data: object) -> Event:
    event = structure(data, Event)
    if _depth(event) > MAX_EVENT_DEPTH:
        raise ValueError(f"events are nested more than {MAX_EVENT_DEPTH} deep")
    return event


def unstructure(value: Any) -> Any:
    """A typed value as plain data, without the fields that hold their defaults."""
    if isinstance(value, Decimal):
        return values.decimal_text(value)
    if isinstance(value, tuple | list):
        return [unstructure(item) for item in value]
    if isinstance(value, Mapping):
        return {key: unstructure(item) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    data: dict[str, Any] = {}
    if isinstance(value, Event):
        data = {"kind": value.kind} | ({"version": value.version} if value.version > 1 else {})
    for field in sorted(attrs.fields(value.__class__), key=lambda field: field.kw_only):
        item = getattr(value, field.name)
        if item != field.default:
            data[field.name] = unstructure(item)
    return data

"""Java's serialization stream, read as inert data. No class that it names is ever looked up.

The grammar is in chapter 6 of the Java Object Serialization Specification. Objects nest deeper
than Python's stack allows, so each composite is a generator on an explicit stack.
"""

import struct
from collections.abc import Generator
from typing import Any

MAGIC = b"\xac\xed\x00\x05"
MAX_HANDLES = 4_000_000
MAX_VALUES = 24_000_000
MAX_DEPTH = 20_000
MAX_HIERARCHY = 32

_NULL, _REFERENCE, _CLASS_DESC, _OBJECT, _STRING, _ARRAY, _CLASS = range(0x70, 0x77)
_BLOCK, _END, _LONG_BLOCK, _LONG_STRING, _PROXY_DESC, _ENUM = 0x77, 0x78, 0x7A, 0x7C, 0x7D, 0x7E
_FIRST_HANDLE = 0x7E0000
_WRITES_EXTRA, _EXTERNALIZABLE = 0x01, 0x04
_PRIMITIVES = dict(zip("BCDFIJSZ", "bHdfiqh?", strict=True))

_INT = struct.Struct(">i").unpack_from
_END_MARK = object()
_COMPOSITE = object()
_Parser = Generator[None, Any, Any]


class StreamError(ValueError):
    """The bytes are not a whole, well-formed stream within our limits."""


class JavaObject:
    """`extra` holds what a class wrote by hand: objects, and blocks as bytes."""

    __slots__ = ("extra", "fields", "kind")

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.fields: dict[str, Any] = {}
        self.extra: list[Any] = []


class _Descriptor:
    __slots__ = ("flags", "hierarchy", "kind", "name", "numbers", "objects", "primitives")

    def __init__(self, name: str) -> None:
        self.name = name
        self.kind = name.rpartition(".")[2]
        self.flags = 0
        self.numbers: list[str] = []
        self.primitives = struct.Struct("")
        self.objects: list[str] = []
        self.hierarchy: tuple[_Descriptor, ...] = ()


class JavaStream:
    """Class names lose their package and fields their `m_` prefix: both vary between engines."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(MAGIC):
            raise StreamError("it holds no saved game")
        self._data = data
        self._at = len(MAGIC)
        self._handles: list[Any] = []
        self._values = 0

    def read(self) -> Any:
        """The next top-level object."""
        try:
            return self._run()
        except (IndexError, struct.error):
            raise StreamError("it is cut short") from None

    def _run(self) -> Any:
        stack: list[_Parser] = []
        value = self._simple()
        while value is _COMPOSITE or stack:
            if value is _COMPOSITE:
                if len(stack) == MAX_DEPTH:
                    raise StreamError(f"its objects nest more than {MAX_DEPTH:,} deep")
                stack.append(self._composite())
                value = None
            try:
                stack[-1].send(value)
                value = _COMPOSITE
            except StopIteration as done:
                stack.pop()
                value = done.value
        return value

    def _simple(self) -> Any:
        """The next value, or _COMPOSITE with nothing consumed: the caller then yields for it."""
        data, at = self._data, self._at
        tag = data[at]
        self._values += 1
        if self._values > MAX_VALUES:
            raise StreamError(f"it holds more than {MAX_VALUES:,} values")
        if tag == _REFERENCE:
            self._at = at + 5
            handle = _INT(data, at + 1)[0] - _FIRST_HANDLE
            if not 0 <= handle < len(self._handles):
                raise StreamError("it refers to an object that it does not hold")
            return self._handles[handle]
        if tag in (_OBJECT, _ARRAY, _CLASS_DESC, _ENUM, _CLASS, _PROXY_DESC):
            return _COMPOSITE
        self._at = at + 1
        if tag == _NULL:
            return None
        if tag == _END:
            return _END_MARK
        if tag in (_STRING, _LONG_STRING):
            return self._register(self._text(2 if tag == _STRING else 8))
        if tag in (_BLOCK, _LONG_BLOCK):
            return self._take(self._number(1 if tag == _BLOCK else 4))
        raise StreamError(f"it is garbled at byte {at:,}")

    def _take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if self._at > len(self._data):
            raise StreamError("it is cut short")
        return self._data[start : self._at]

    def _number(self, size: int) -> int:
        return int.from_bytes(self._take(size), "big")

    def _text(self, length_size: int) -> str:
        raw = self._take(self._number(length_size))
        if raw.isascii():
            return raw.decode("ascii")
        try:
            # Java writes NUL as two bytes, and other planes as two encoded surrogates.
            halves = raw.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            return raw.decode("utf-8", "replace")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _register(self, value: Any) -> Any:
        if len(self._handles) == MAX_HANDLES:
            raise StreamError(f"it holds more than {MAX_HANDLES:,} objects")
        self._handles.append(value)
        return value

    def _composite(self) -> _Parser:
        tag = self._data[self._at]
        self._at += 1
        if tag in (_CLASS_DESC, _PROXY_DESC):
            return (yield from self._descriptor(tag))
        descriptor = self._simple()
        if descriptor is _COMPOSITE:
            descriptor = yield
        if type(descriptor) is not _Descriptor:
            raise StreamError(f"an object at byte {self._at:,} has no class")
        if tag == _ARRAY:
            return (yield from self._array(descriptor))
        found = self._register(JavaObject(descriptor.kind))
        if tag == _ENUM:
            found.fields["name"] = self._simple()
        if tag != _OBJECT:
            return found
        fields, simple = found.fields, self._simple
        for level in descriptor.hierarchy:
            if level.numbers:
                numbers = level.primitives.unpack_from(self._data, self._at)
                self._at += level.primitives.size
                self._values += len(numbers)
                fields.update(zip(level.numbers, numbers, strict=True))
            value = None
            for name in level.objects:
                value = simple()
                if value is _COMPOSITE:
                    value = yield
                elif value is _END_MARK:
                    # A class may declare fields and write none, as DelegateList of 1.9 does.
                    break
                fields[name] = value
            if level.flags & (_WRITES_EXTRA | _EXTERNALIZABLE):
                while value is not _END_MARK:
                    value = simple()
                    if value is not _END_MARK:
                        found.extra.append((yield) if value is _COMPOSITE else value)
        return found

    def _array(self, descriptor: _Descriptor) -> _Parser:
        items: list[Any] = self._register([])
        length = self._number(4)
        if length > len(self._data) - self._at:
            raise StreamError("it is cut short")
        if code := _PRIMITIVES.get(descriptor.name[1:2]):
            self._values += length
            if self._values > MAX_VALUES:
                raise StreamError(f"it holds more than {MAX_VALUES:,} values")
            layout = struct.Struct(f">{length}{code}")
            items.extend(layout.unpack(self._take(layout.size)))
            return items
        for _ in range(length):
            value = self._simple()
            items.append((yield) if value is _COMPOSITE else value)
        return items

    def _descriptor(self, tag: int) -> _Parser:
        if tag == _PROXY_DESC:
            descriptor: _Descriptor = self._register(_Descriptor("Proxy"))
            for _ in range(self._number(4) & 0xFFFF):
                self._text(2)
        else:
            descriptor = self._register(_Descriptor(self._text(2)))
            self._take(8)
            descriptor.flags = self._number(1)
            self._declare_fields(descriptor)
        while (value := self._simple()) is not _END_MARK:
            if value is _COMPOSITE:
                yield
        parent = self._simple()
        if parent is _COMPOSITE:
            parent = yield
        inherits = type(parent) is _Descriptor and not descriptor.flags & _EXTERNALIZABLE
        descriptor.hierarchy = (*(parent.hierarchy if inherits else ()), descriptor)
        if len(descriptor.hierarchy) > MAX_HIERARCHY:
            raise StreamError(f"a class has more than {MAX_HIERARCHY} ancestors")
        return descriptor

    def _declare_fields(self, descriptor: _Descriptor) -> None:
        codes = ""
        for _ in range(self._number(2)):
            code = chr(self._number(1))
            name = self._text(2).removeprefix("m_")
            if code in _PRIMITIVES:
                codes += _PRIMITIVES[code]
                descriptor.numbers.append(name)
            elif type(self._simple()) is str:
                descriptor.objects.append(name)
            else:
                raise StreamError(f"a class at byte {self._at:,} is garbled")
        descriptor.primitives = struct.Struct(">" + codes)

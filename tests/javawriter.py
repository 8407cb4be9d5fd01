"""Just enough of Java's serialization format to make a save for a test."""

import struct

_CODES = {bool: ("Z", "?"), int: ("I", "i")}


class Obj:
    """Bools and ints are primitive fields. `extra` is what the class writes by hand."""

    def __init__(self, kind, extra=None, /, **fields):
        self.kind, self.extra, self.fields = kind, extra, fields


def boxed(value):
    if type(value) in _CODES:
        return Obj("java.lang.Boolean" if type(value) is bool else "java.lang.Integer", value=value)
    return value


def java_list(items):
    return Obj("java.util.ArrayList", [b"\0\0\0\0", *items], size=len(items))


def java_map(mapping):
    pairs = mapping.items() if isinstance(mapping, dict) else mapping
    return Obj("java.util.HashMap", [b"\0" * 8, *(boxed(x) for pair in pairs for x in pair)])


def _utf(text):
    data = text.encode()
    return struct.pack(">H", len(data)) + data


class _Writer:
    def __init__(self):
        self.out = bytearray(b"\xac\xed\x00\x05")
        self.handles = {}
        self.count = 0

    def _known(self, key):
        if key in self.handles:
            self.out += b"\x71" + struct.pack(">i", 0x7E0000 + self.handles[key])
        return key in self.handles

    def _register(self, key):
        self.handles[key] = self.count
        self.count += 1

    def _descriptor(self, name, flags, fields):
        if self._known((name, flags, fields)):
            return
        self.out += b"\x72" + _utf(name) + b"\0" * 8 + struct.pack(">BH", flags, len(fields))
        self._register((name, flags, fields))
        for field, code in fields:
            self.out += code.encode() + _utf(field)
            if code == "L":
                self.write("Ljava/lang/Object;")
        self.out += b"\x78\x70"

    def write(self, value):
        if value is None:
            self.out += b"\x70"
        elif isinstance(value, bytes):
            self.out += b"\x77" + bytes([len(value)]) + value
        elif isinstance(value, str):
            if not self._known(value):
                self.out += b"\x74" + _utf(value)
                self._register(value)
        elif isinstance(value, list):
            self.out += b"\x75"
            self._descriptor("[I", 2, ())
            self._register(object())
            self.out += struct.pack(f">i{len(value)}i", len(value), *value)
        elif not self._known(value):
            self._object(value)

    def _object(self, value):
        numbers = {k: v for k, v in value.fields.items() if type(v) in _CODES}
        others = {k: v for k, v in value.fields.items() if k not in numbers}
        layout = (
            *((k, _CODES[type(v)][0]) for k, v in numbers.items()),
            *((k, "L") for k in others),
        )
        self.out += b"\x73"
        self._descriptor(value.kind, 2 if value.extra is None else 3, layout)
        self._register(value)
        for number in numbers.values():
            self.out += struct.pack(">" + _CODES[type(number)][1], number)
        for item in (*others.values(), *(value.extra or ())):
            self.write(item)
        if value.extra is not None:
            self.out += b"\x78"


def serialize(*values):
    writer = _Writer()
    for value in values:
        writer.write(value)
    return bytes(writer.out)

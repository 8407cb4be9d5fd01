"""The bytes of a log: a header, then hash-chained frames. See docs/format.md."""

import hashlib
import struct
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgpack
from attrs import define, field

from projections.registry import rule_set
from schemas.errors import InputError
from schemas.rows import RowReader, RowWriter
from schemas.wire import Event, UnknownEventError

FORMAT_VERSION = 1
MAX_FRAME_BYTES = 256 * 2**20
MAX_ARRAY_LENGTH = 2**22

_MAGIC = b"\x93\xaaturnledger"
_FRAME_START = b"\x93\xc4\x08"
_HASH_START = b"\xc4\x20"
_PREFIX_SIZE = len(_FRAME_START) + 8
_SUFFIX_SIZE = len(_HASH_START) + 32


def _header(version: int) -> bytes:
    start = _MAGIC + bytes([version])
    return start + b"\xc4\x04" + struct.pack(">I", zlib.crc32(start))


HEADER = _header(FORMAT_VERSION)


def _prefix(size: int) -> bytes:
    length = struct.pack(">I", size)
    return _FRAME_START + length + struct.pack(">I", zlib.crc32(length))


def _chain(previous: bytes, body: bytes) -> bytes:
    return hashlib.sha256(b"turnledger frame\0" + previous + body).digest()


def _size_at(data: bytes, offset: int) -> int | None:
    """The length of the frame's body, if the length's own checksum holds."""
    size = int.from_bytes(data[offset + len(_FRAME_START) : offset + _PREFIX_SIZE - 4], "big")
    return size if data[offset : offset + _PREFIX_SIZE] == _prefix(size) else None


def is_log(data: bytes) -> bool:
    """True also of a log whose header is damaged or cut."""
    start = data[: len(_MAGIC)]
    return (len(start) > 2 and _MAGIC.startswith(start)) or _size_at(data, len(HEADER)) is not None


@define
class Log:
    """What has been read of a log. `size` is the length of its sound part.

    `heads` gives, for the fingerprint after each frame, the number of the frame's last event.
    """

    events: list[Event] = field(factory=list)
    size: int = len(HEADER)
    head: bytes = hashlib.sha256(b"turnledger header\0" + HEADER).digest()
    heads: dict[str, int] = field(factory=dict)
    torn_bytes: int = 0
    damage: str = ""
    _reader: RowReader = field(factory=RowReader)
    _symbols: dict[str, int] = field(factory=dict)

    @classmethod
    def parse(cls, data: bytes, name: str) -> "Log":
        """Reads up to the first damage or torn frame, and notes which it was."""
        log = cls()
        if not data.startswith(HEADER) and not HEADER.startswith(data):
            version = data[len(_MAGIC)] if len(data) > len(_MAGIC) else 0
            if data.startswith(_header(version)):
                raise InputError(f"{name} has format version {version}. Upgrade turnledger.")
            log.size, log.damage = 0, "its header is not as it was written"
            return log
        try:
            while log.size < len(data) and not log.damage and not log.torn_bytes:
                log._read_frame(data)
        except UnknownEventError as error:
            raise InputError(f"{name} cannot be read: {error}.") from None
        if not log.events and not log.damage:
            raise InputError(f"{name} is cut short before its first turn. Get a whole copy.")
        return log

    def _read_frame(self, data: bytes) -> None:
        offset, left = self.size, len(data) - self.size
        if left < _PREFIX_SIZE and _FRAME_START.startswith(data[offset : offset + 3]):
            self.torn_bytes = left
        elif (size := _size_at(data, offset)) is None or size > MAX_FRAME_BYTES:
            self.damage = "the length of a batch fails its checksum"
        elif left < _PREFIX_SIZE + size + _SUFFIX_SIZE:
            self.torn_bytes = left
        else:
            end = offset + _PREFIX_SIZE + size
            body = data[offset + _PREFIX_SIZE : end]
            head = _chain(self.head, body)
            if data[end : end + _SUFFIX_SIZE] != _HASH_START + head:
                self.damage = "a batch does not match its hash"
                return
            try:
                self._accept(self._decode(body), head, size)
            except UnknownEventError:
                raise
            except (ValueError, msgpack.UnpackException) as error:
                self.damage = f"a batch matches its hash but makes no sense: {error}"

    def _decode(self, body: bytes) -> list[Event]:
        batch: Any = msgpack.unpackb(
            body, use_list=False, max_array_len=min(len(body), MAX_ARRAY_LENGTH), max_ext_len=0
        )
        if type(batch) is not tuple or len(batch) != 2:
            raise ValueError("it is not a pair of symbols and rows")
        self._reader.learn(batch[0])
        while True:
            try:
                return self._reader.read(batch[1])
            except UnknownEventError as error:
                if not load_events_of(error.kind):
                    raise

    def _accept(self, events: list[Event], head: bytes, body_size: int) -> None:
        self.events += events
        self.head = head
        self.size += _PREFIX_SIZE + body_size + _SUFFIX_SIZE
        self.heads[head.hex()] = len(self.events) - 1

    def encode(self, events: Sequence[Event]) -> "Frame":
        """The next frame. It is decoded again at once, so nothing unreadable is ever written."""
        known = self._reader.symbols
        self._symbols.update((known[n], n) for n in range(len(self._symbols), len(known)))
        writer, count = RowWriter(self._symbols, len(known)), len(known)
        try:
            rows = writer.rows(events)
            body: bytes = msgpack.packb([list(writer.new_symbols), rows])
            if len(body) > MAX_FRAME_BYTES:
                raise ValueError(f"one batch may take {MAX_FRAME_BYTES // 2**20} MB")
            decoded = self._decode(body)
        except (ValueError, TypeError, OverflowError, AttributeError) as error:
            raise InputError(f"These events cannot be stored: {error}.") from None
        finally:
            self._reader.forget_after(count)
        head = _chain(self.head, body)
        data = _prefix(len(body)) + body + _HASH_START + head
        return Frame(data, head, decoded, tuple(writer.new_symbols))

    def add(self, frame: "Frame") -> None:
        """Take in a frame from `encode`, once it is safely written."""
        self._reader.learn(frame.symbols)
        self._accept(frame.events, frame.head, len(frame.data) - _PREFIX_SIZE - _SUFFIX_SIZE)


@define
class Frame:
    data: bytes
    head: bytes
    events: list[Event]
    symbols: tuple[str, ...]


_tried: set[str] = set()


def load_events_of(kind: str) -> bool:
    """Load the rule set that an event's name points to. True if that may have taught it."""
    owner = kind.partition(".")[0]
    if owner not in _tried:
        with suppress(InputError):
            rule_set(owner)
            _tried.add(owner)
            return True
    return False

"""Figures as a moderator says them: `treasury Germany`, `UK's carrier price`, `units in France`."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from projections.explain.seam import Kind, Slot
from projections.explain.values import Subject
from projections.names import Names
from projections.phrases import join_list
from projections.world import World
from schemas.errors import InputError

MAX_WORDS = 16

# A small word before a name says what the name is, where Germany could be a nation or a place.
_HINTS = {"in": "place", "at": "place", "from": "place", "on": "", "of": "", "for": "", "a": ""}
_HINTS |= {"an": "", "the": ""}

Words = Sequence[str]


def usage(kinds: Sequence[Kind[Any]]) -> str:
    return f"The figures of this game are: {'; '.join(kind.example for kind in kinds)}."


def read_subject(world: World, kinds: Sequence[Kind[Any]], text: str) -> Subject:
    words = re.sub(r"(?i)['\u2019]s\b", "", text).replace(",", " ").split()
    if len(words) > MAX_WORDS:
        raise InputError(f"That is too long to be the name of a figure. {usage(kinds)}")
    readings = list(_readings(world, kinds, words))
    if not readings:
        known = Names("figure", {kind.name: kind.words for kind in kinds})
        close = dict.fromkeys(name for word in words for name in known.suggest(word))
        hint = f" Did you mean {' or '.join(close)}?" if close else ""
        raise InputError(f"'{text.strip()[:80]}' names no figure.{hint} {usage(kinds)}")
    lacking = None
    for kind, rest in readings:
        for named in _fillings(world, kind.slots, rest):
            defaults = {s.field: s.default(world) for s in kind.slots if s.default}
            named = {field: name for field, name in (defaults | named).items() if name}
            missing = [s for s in kind.slots if s.field not in named and not s.optional]
            if not missing:
                if named.get("item") == world.currency:
                    del named["item"]
                return Subject(kind.name, **named)
            what = join_list(f"the {slot.names(world).kind}" for slot in missing)
            lacking = lacking or InputError(f"Name {what} too: {kind.example}.")
    raise lacking or _slip(world, *readings[0])


def _readings(
    world: World, kinds: Sequence[Kind[Any]], words: Words
) -> Iterator[tuple[Kind[Any], Words]]:
    """Each kind that some of the words name, with the other words. Its own name counts first."""
    spans = [(a, b) for a in range(len(words)) for b in (a + 2, a + 1) if b <= len(words)]
    for start, end in spans:
        said = " ".join(words[start:end])
        for by_name in (True, False):
            for kind in kinds:
                if Names("figure", (kind.name,) if by_name else kind.words, plural=True).knows(
                    said
                ):
                    yield kind, [*words[:start], *words[end:]]
    # A resource stands for its treasury, as in `IPCs Germany`.
    if any(world.resource_names.knows(word) for word in words):
        yield kinds[0], words


def _unhinted(words: Words) -> tuple[str, Words]:
    hint = ""
    while len(words) > 1 and words[0].lower() in _HINTS:
        hint, words = _HINTS[words[0].lower()] or hint, words[1:]
    return hint, words


def _name(world: World, slot: Slot[Any], words: Words) -> str | None:
    names = slot.names(world)
    if name := names.find(" ".join(words)):
        return name
    return names.find(" ".join(_unhinted(words)[1]))


def _cuts(words: Words, count: int) -> Iterator[list[Words]]:
    if count == 0 or not words:
        yield from [[]] if count == 0 and not words else []
        return
    for end in range(len(words), 0, -1):
        for others in _cuts(words[end:], count - 1):
            yield [words[:end], *others]


def _layouts(slots: Sequence[Slot[Any]], words: Words) -> Iterator[list[tuple[Slot[Any], Words]]]:
    """Every way to deal the words out: the fewest names first, and the slots in their order."""
    has_place = any(slot.field == "place" for slot in slots)
    for count in range(len(slots) + 1):
        for order in permutations(slots, count):
            for pieces in _cuts(words, count):
                layout = list(zip(order, pieces, strict=True))
                if not has_place or all(_unhinted(w)[0] in ("", s.field) for s, w in layout):
                    yield layout


def _fillings(world: World, slots: Sequence[Slot[Any]], words: Words) -> Iterator[dict[str, str]]:
    for layout in _layouts(slots, words):
        names = [_name(world, slot, piece) for slot, piece in layout]
        if all(names):
            yield {slot.field: name or "" for (slot, _), name in zip(layout, names, strict=True)}


def _slip(world: World, kind: Kind[Any], words: Words) -> InputError:
    """The error of the reading that comes closest to making sense."""
    best: tuple[tuple[bool, int], Names, str] | None = None
    for layout in _layouts(kind.slots, words):
        wrong = [(slot, piece) for slot, piece in layout if not _name(world, slot, piece)]
        if len(wrong) == 1:
            slot, piece = wrong[0]
            names, typed = slot.names(world), " ".join(_unhinted(piece)[1])
            rank = bool(names.suggest(typed)), -len(piece)
            if best is None or rank > best[0]:
                best = rank, names, typed
    try:
        if best:
            best[1].resolve(best[2])
    except InputError as error:
        return InputError(f"{error} Write it as: {kind.example}.")
    return InputError(f"'{' '.join(words)[:80]}' does not fit. Write it as: {kind.example}.")

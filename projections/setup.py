"""Setup files, as a rule set sees them when a campaign is made."""

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from functools import cache
from importlib import resources
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from projections.names import Names, name_key
from schemas.convert import structure
from schemas.errors import InputError

T = TypeVar("T")
KeyPath = Sequence[str | int]


@frozen
class TextFile:
    name: str
    text: str


@frozen
class Setup:
    """The TOML file's part for one rule set, with exact decimals, and any CSV files."""

    data: Mapping[str, Any] = field(factory=dict)
    file: TextFile = TextFile("the setup", "")
    spreadsheets: tuple[TextFile, ...] = ()
    prefix: tuple[str, ...] = ()
    whole: "Setup | None" = None

    @classmethod
    def read(cls, files: Sequence[TextFile]) -> "Setup":
        sheets = tuple(f for f in files if f.name.lower().endswith((".csv", ".tsv")))
        others = [file for file in files if file not in sheets]
        if not others:
            return cls(spreadsheets=sheets)
        if len(others) > 1:
            raise InputError(f"{others[1].name}: give one TOML setup file, and any others as CSV.")
        return cls(_read_toml(others[0]), others[0], sheets)

    def section(self, name: str) -> "Setup":
        return Setup(self.table((name,)), self.file, (), (name,), self)

    def without(self, names: Collection[str], nation_keys: Collection[str] = ()) -> "Setup":
        data = {key: value for key, value in self.data.items() if key not in names}
        if nation_keys and "nations" in data:
            data["nations"] = {
                name: {
                    k: v for k, v in self.table(("nations", name)).items() if k not in nation_keys
                }
                for name in self.table(("nations",))
            }
        return evolve(self, data=data)

    def error(self, path: KeyPath, message: str) -> InputError:
        """An error that names the file, the key and, as near as a search finds it, the line."""
        keys = [*self.prefix, *path]
        lines, found = self.file.text.split("\n"), None
        for key in keys:
            if isinstance(key, str):
                pattern = re.compile(rf"""(^|[\[.{{,])\s*["']?{re.escape(key)}["']?\s*[\].=]""")
                later = range(found or 0, len(lines))
                found = next((n for n in later if pattern.search(lines[n])), found)
            elif found is not None and lines[found].lstrip().startswith("[["):
                header = lines[found].strip()
                entries = [n for n in range(found, len(lines)) if lines[n].strip() == header]
                found = entries[min(key, len(entries) - 1)]
        where = self.file.name if found is None else f"{self.file.name}:{found + 1}"
        dotted = ".".join(str(key + 1) if isinstance(key, int) else key for key in keys)
        return InputError(f"{where}: {dotted}: {message}" if dotted else f"{where}: {message}")

    def raw(self, path: KeyPath) -> Any:
        """The value at a path, or None."""
        value: Any = self.data
        for key in path:
            try:
                value = value[key]
            except (LookupError, TypeError):
                return None
        return value

    def table(self, path: KeyPath) -> Mapping[str, Any]:
        value = self.raw(path)
        if not isinstance(value, Mapping | None):
            raise self.error(path, "expected a [section] of keys and values.")
        return value or {}

    def value(self, path: KeyPath, kind: type[T]) -> T:
        if (value := self.raw(path)) is None:
            raise self.error(path, "this key is missing. Add it.")
        try:
            return structure(value, kind)
        except ValueError as error:
            raise self.error(path, f"{error}.") from None

    def name(self, path: KeyPath, text: str, names: Names) -> str:
        try:
            return names.resolve(text)
        except InputError as error:
            raise self.error(path, str(error)) from None

    def allow_only(self, path: KeyPath, keys: Collection[str]) -> None:
        for key in self.table(path):
            if key not in keys:
                known = Names("key", keys).suggest(name_key(key)) or keys
                fix = f"Use {' or '.join(known)}." if known else "Remove it."
                raise self.error((*path, key), f"there is no such key. {fix}")


def _read_toml(file: TextFile) -> dict[str, Any]:
    # Word processors curl the quotes and harden the spaces that TOML needs plain.
    plain = file.text.translate(str.maketrans("\u201c\u201d\u00a0", '""' + " "))
    problem: Exception | None = None
    for text in (file.text, plain):
        try:
            return tomllib.loads(text, parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            problem = error
    line = re.search(r"at line (\d+)", str(problem))
    where = f"{file.name}:{line[1]}" if line else file.name
    raise InputError(
        f"{where}: this is not valid TOML: {problem}. Lines look like key = 12 or "
        'key = "text", and a spreadsheet needs a name that ends in .csv.'
    )


def packaged_table(package: str, name: str) -> dict[str, Any]:
    """One of a rule set's own data files. They are read to start a campaign, never in a fold."""
    table: dict[str, Any] = _copied(_packaged(package, name))
    return table


@cache
def _packaged(package: str, name: str) -> dict[str, Any]:
    text = resources.files(package).joinpath(name).read_text(encoding="utf-8")
    return tomllib.loads(text, parse_float=Decimal)


def _copied(data: Any) -> Any:
    if type(data) is dict:
        return {key: _copied(value) for key, value in data.items()}
    return [_copied(item) for item in data] if type(data) is list else data

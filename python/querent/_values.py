"""Arguments as the plain values from which the native part fills in a config."""

import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ._tables import Column, Table

Path = str | os.PathLike[str]
Ontology = Path | Table | Sequence[Path | Table]


@dataclass(frozen=True)
class Ron:
    """Text that is RON already."""

    text: str


def plain(value: object, field: str = "") -> object:
    """Built-in types stand for NumPy's and the like. A mapping loses the fields that are `None`."""
    match value:
        case Ron() | bool():
            return value
        case numbers.Integral():
            return int(value)
        case numbers.Real():
            return float(value)
        case str() | os.PathLike():
            return os.fsdecode(value)
        case Table() | Column():
            return plain({name.rstrip("_"): item for name, item in vars(value).items()})
        case Mapping():
            return {name: plain(item, name) for name, item in value.items() if item is not None}
        case Iterable():
            return [plain(item, field) for item in value]
    raise TypeError(f"`{field}` cannot be {value!r}")


def known_solutions(given: Path | Sequence[Path] | Sequence[Mapping[str, object]] | None) -> object:
    """Paths stay as they are."""
    if given is None or isinstance(given, str | os.PathLike):
        return given
    return [cells(item) if isinstance(item, Mapping) else item for item in given]


def examples(given: Path | Column | Iterable[str] | None) -> object:
    """A path, a column, or a list of names."""
    if given is None or isinstance(given, str | os.PathLike | Column):
        return given
    return [str(name) for name in given]


def cells(solution: Mapping[str, object]) -> dict[str, int | str]:
    """Values by name. One that is no integer is read as a sheet's cell is."""
    return {
        str(name): int(value) if isinstance(value, numbers.Integral) else str(value)
        for name, value in solution.items()
        if value is not None
    }

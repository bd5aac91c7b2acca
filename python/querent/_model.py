"""A model that one keeps, and its solutions."""

import datetime
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from . import _native
from ._values import Path, cells, plain
from ._variables import Variable, declared

Sheet = Path | Mapping[str, object]
Wishes = Path | Sequence[Path | tuple[str, int] | Mapping[str, object]]


class Change(TypedDict, total=False):
    """Other days or people than a model has. `like` gives a newcomer the rules and the data of someone in it."""

    month: str
    start: str | datetime.date
    days: int
    join: Sequence[str]
    leave: Sequence[str]
    like: Mapping[str, str]


class NoSolution(ValueError):
    """It is proved that there is none. `clash` has the rules and the cells that cannot all hold, in sentences."""

    def __init__(self, clash: list[str], minimal: bool = False, smallest: bool = False) -> None:
        super().__init__(clash, minimal, smallest)
        self.clash, self.minimal, self.smallest = clash, minimal, smallest

    def __str__(self) -> str:
        return "these cannot all hold: " + "; ".join(self.clash)


@dataclass(frozen=True)
class Solution:
    """Its attributes are the fields of `querent solve --json`."""

    _sheet: _native.Sheet = field(repr=False, compare=False)
    solution: dict[str, int | str]
    cost: int | None = None
    optimal: bool | None = None
    bound: int | None = None
    unmet: list[dict[str, Any]] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    excused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def csv(self) -> str:
        """In the layout of the sheet that was given, if one was."""
        return self._sheet.csv()

    def write(self, path: Path) -> None:
        """The same, as a `.csv`, `.tsv` or `.xlsx` file. One that is there is kept aside, with a warning."""
        warn_of_moved(self._sheet.write(path))


class Model:
    """A model of constraints, from `querent.load` or `Result.to_model`. It asks and replays nothing."""

    def __init__(self, native: _native.Model) -> None:
        self._native = native
        for reservation in native.reservations():
            warnings.warn(reservation, stacklevel=3)

    @property
    def sentences(self) -> list[str]:
        """The rules that it enforces."""
        return self._native.sentences()

    def save(self, path: Path) -> None:
        """Writes its file. One that someone has edited is moved aside, with a warning."""
        warn_of_moved(self._native.save(path))

    def variables(
        self, given: Path | None = None, *, sheet: str | None = None, change: Change | None = None
    ) -> list[Variable]:
        """Its variables, maybe for a sheet's days and people or after a `change`: for `acquire` with `start_from`."""
        keywords = {"given": given, "sheet": sheet, "change": changed(change)}
        return [declared(it) for it in self._native.variables(plain(keywords))]

    def solve(
        self,
        given: Sheet | None = None,
        *,
        wishes: Wishes = (),
        time_limit: float | None = None,
        after: Path | None = None,
        mend: Sheet | None = None,
        absent: Mapping[str, str] | None = None,
        today: str | None = None,
        sheet: str | None = None,
        change: Change | None = None,
        guess: bool = False,
        variant: int = 1,
        progress: Callable[[int, int], object] | None = None,
    ) -> Solution:
        """The cheapest solution that is found. The keywords are the options of `querent solve`.

        A sheet is a path, or values by name. A wish is a path, `(statement, weight)`, or a dict such as
        `{"even": "N", "weight": 3}`. `absent` has days by person, as in `{"Bo": "Tue 4..Thu 6"}`. `progress` gets
        the best cost so far, and one that no solution is below. It raises `NoSolution` if there is none, and
        `RuntimeError` if none is found in the time.
        """
        keywords: dict[str, object] = {"given": _sheet(given), "mend": _sheet(mend), "sheet": sheet, "today": today}
        keywords |= {"absent": [{"person": person, "days": str(days)} for person, days in (absent or {}).items()]}
        keywords |= {"change": changed(change), "guess": guess, "time_limit": time_limit, "variant": variant}
        keywords["after"] = after
        fields, filled = self._native.solve(plain(keywords | _wishes(wishes)), progress)
        for note in fields.get("notes", []):
            warnings.warn(note, stacklevel=2)
        if filled is None:
            raise NoSolution(fields["clash"], fields["minimal"], fields["smallest"])
        return Solution(filled, **fields)

    def check(
        self, *sheets: Sheet, after: Path | None = None, change: Change | None = None, guess: bool = False
    ) -> list[dict[str, Any]]:
        """For each roster: its `place`, what it `breaks`, and anything that is `missing` or `unchecked`."""
        keywords = {"sheets": [_sheet(it) for it in sheets], "after": after, "change": changed(change), "guess": guess}
        return self._native.check(plain(keywords))

    def why(self, statement: str) -> list[dict[str, Any]]:
        """What each constraint on the variables of `statement` rests on."""
        return self._native.why(statement)

    def export(
        self,
        format: Literal["minizinc", "cpmpy", "xcsp3"],
        *,
        wishes: Wishes = (),
        change: Change | None = None,
        guess: bool = False,
    ) -> str:
        """The text of a model for another solver, with the wishes as its objective."""
        text, notes = self._native.export(format, plain({"change": changed(change), "guess": guess} | _wishes(wishes)))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return text

    def __repr__(self) -> str:
        return f"<Model: {'; '.join(self.sentences)}>"


def changed(change: Change | None) -> dict[str, object]:
    """As the native part takes it."""
    fields: dict[str, object] = dict(change or {})
    if isinstance(start := fields.get("start"), datetime.date):
        fields["start"] = start.strftime("%Y-%m-%d")
    return fields | {name: [fields[name]] for name in ("join", "leave") if isinstance(fields.get(name), str)}


def warn_of_moved(aside: Path | None) -> None:
    if aside is not None:
        warnings.warn(f"the file that was there is now {aside}", stacklevel=3)


def _sheet(given: Sheet | None) -> object:
    return cells(given) if isinstance(given, Mapping) else given


def _wishes(wishes: Wishes) -> dict[str, object]:
    files: list[object] = []
    listed: list[object] = []
    for wish in [wishes] if isinstance(wishes, str | os.PathLike) else wishes:
        if isinstance(wish, str | os.PathLike):
            files.append(wish)
        elif isinstance(wish, Mapping):
            listed.append(wish)
        else:
            statement, weight = wish
            listed.append({"wish": statement, "weight": weight})
    return {"wish_files": files, "wishes": listed}

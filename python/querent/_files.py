"""Examples and solutions that are given as values, written as the files that the engine reads."""

import csv
import os
from collections.abc import Iterable, Mapping, Sequence
from tempfile import TemporaryDirectory

Path = str | os.PathLike[str]


class Files:
    """They are there for as long as this is."""

    def __init__(self) -> None:
        self._folders: list[TemporaryDirectory[str]] = []

    def examples(self, name: str, given: Path | Iterable[str] | None) -> Path | None:
        if given is None or isinstance(given, str | os.PathLike):
            return given
        with open(path := self._path(name), "w", encoding="utf-8") as file:
            file.writelines(f"{individual}\n" for individual in given)
        return path

    def solutions(self, given: Path | Sequence[Path] | Sequence[Mapping[str, object]] | None) -> object:
        rows = [row for row in given if isinstance(row, Mapping)] if isinstance(given, Sequence) else []
        if not rows:
            return given
        with open(path := self._path("solutions"), "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            for row in rows:
                writer.writerow({name: int(it) if isinstance(it, bool) else it for name, it in row.items()})
        return path

    def _path(self, name: str) -> str:
        self._folders.append(TemporaryDirectory())
        return os.path.join(self._folders[-1].name, name)

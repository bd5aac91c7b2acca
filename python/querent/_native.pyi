from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, final

__all__ = ["Experiment", "InputError", "instances"]

class InputError(ValueError): ...

@final
class Experiment:
    def __new__(cls, path: str | PathLike[str], text: str | None, fields: Sequence[tuple[str, str]]) -> Experiment: ...
    def run(
        self,
        ask: Callable[[dict[str, Any]], tuple[str, Any]] | None,
        accepts: Sequence[str],
        journal: str | PathLike[str] | None,
    ) -> None: ...
    def report(self) -> dict[str, Any] | None: ...
    def export(self, format: str) -> str: ...

def instances(files: Sequence[str | PathLike[str]], concept: str) -> dict[str, Any]: ...

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, final

__all__ = ["Experiment", "InputError", "instances"]

class InputError(ValueError): ...

@final
class Experiment:
    @staticmethod
    def of(config: object) -> Experiment: ...
    @staticmethod
    def read(path: str | PathLike[str], fields: Sequence[tuple[str, object]]) -> Experiment: ...
    def run(
        self,
        ask: Callable[[dict[str, Any]], tuple[str, Any]] | None,
        accepts: Sequence[str],
        journal: str | PathLike[str] | None,
    ) -> None: ...
    def report(self) -> dict[str, Any] | None: ...
    def export(self, format: str) -> str: ...

def instances(files: Sequence[str | PathLike[str]], concept: str) -> dict[str, Any]: ...

"""A run, and what it has learned."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from . import _cpmpy, _native
from ._model import Model, warn_of_moved
from ._teacher import Bound, Equivalence, Oracle, Rule, Teacher
from ._values import Path


@dataclass
class Run:
    """What it takes to go on."""

    experiment: _native.Experiment
    teacher: Teacher | None = None
    journal: Path | None = None
    cpmpy_arrays: Sequence[Any] = ()

    def start(self) -> "Result":
        return Result(self).resume()


class Result:
    """What a run has learned. Its attributes are the fields of `querent run --json`. Pickled, it keeps only those."""

    fields: dict[str, Any]
    status: str
    reason: str | None
    error: str | None
    risk: float | None
    # These are for constraints only.
    sentences: list[str]
    model: list[str]
    constraints: list[dict[str, Any]]
    bounds: list[dict[str, Any]]
    untested: list[str]
    beyond_language: bool
    # This is for labels only.
    members: list[str]

    def __init__(self, run: Run) -> None:
        self._run = run

    def resume(
        self,
        oracle: Oracle | None = None,
        *,
        rule: Rule | None = None,
        bound: Bound | None = None,
        equivalence: Equivalence | None = None,
    ) -> "Result":
        """Goes on from the answers so far. The functions that are given replace the earlier ones."""
        run = self._run
        if old := run.teacher:
            functions = {"oracle": oracle, "rule": rule, "bound": bound, "equivalence": equivalence}
            given: dict[str, Any] = {name: function for name, function in functions.items() if function}
            run.teacher = replace(old, **given)
        elif oracle or rule or bound or equivalence:
            raise _native.InputError("this run was not started with a function as its oracle")
        try:
            run.experiment.run(run.teacher, run.teacher.accepts() if run.teacher else [], run.journal)
        except BaseException as error:
            vars(error)["_querent"] = self
            raise
        finally:
            self.fields = run.experiment.report() or {"status": "stopped"}
        return self

    def export(self, format: Literal["minizinc", "cpmpy", "xcsp3", "owl", "sparql", "sparql-raw"]) -> str:
        """The text of a model with the known and the learned constraints, or that of the concept."""
        return self._run.experiment.export(format)

    def save(self, path: Path) -> None:
        """Writes it as a file that stands alone, as `querent run --save` does."""
        warn_of_moved(self._run.experiment.save(path))

    def to_model(self) -> Model:
        """The constraints as a model, to check sheets against and to solve."""
        return Model(self._run.experiment.model())

    def to_cpmpy(self) -> Any:
        """A `cpmpy.Model`. It is on your own variables, if you gave CPMpy's. A label is its number."""
        if self.status in ("stopped", "collapsed"):
            warnings.warn(f"the run has {self.status}, so the model may lack constraints", stacklevel=2)
        return _cpmpy.model(self.export("cpmpy"), self._run.cpmpy_arrays)

    def __getattr__(self, name: str) -> Any:
        if name == "_run":
            raise _native.InputError("a pickled result has only its fields; export it before")
        if name not in (fields := vars(self).get("fields", {})) and name not in ("reason", "error", "risk"):
            raise AttributeError(f"this result has no `{name}`; it has {', '.join(fields)}")
        return fields.get(name)

    def __getstate__(self) -> dict[str, Any]:
        return {"fields": self.fields}

    def __repr__(self) -> str:
        concept = self.fields.get("concept", {})
        return f"<Result {self.status}: {self.fields.get('model', concept.get('manchester', concept.get('sparql')))}>"


def result_of(error: BaseException) -> Result:
    """The result so far of the run that `error` ended."""
    if not isinstance(result := vars(error).get("_querent"), Result):
        raise ValueError("this exception did not end a run") from error  # noqa: TRY004
    return result

"""An experiment, and what it has learned."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from types import SimpleNamespace
from typing import Any, Literal, TypedDict

from . import _native
from ._variables import Variable

Path = str | PathLike[str]


class Graph(TypedDict):
    """An instance or a hypothesis. Each class is `[IRI, node]`, and each role `[IRI, from, to]`."""

    root: str
    classes: list[list[str]]
    roles: list[list[str]]


@dataclass
class Teacher:
    """The functions that answer. Each kind of question is asked only if there is one for it."""

    oracle: Callable[[Any], bool | None] | None = None
    partial: bool = False
    rule: Callable[[str, list[dict[str, Any]]], bool | None] | None = None
    equivalence: Callable[[Graph], Graph | None] | None = None

    def accepts(self) -> list[str]:
        kinds = {"Membership": self.oracle, "Partial": self.partial, "Rule": self.rule, "Equivalence": self.equivalence}
        return [kind for kind, answers in kinds.items() if answers]

    def __call__(self, question: dict[str, Any]) -> tuple[str, Any]:
        if question["ask"] == "equivalence" and self.equivalence:
            counterexample = self.equivalence(question["hypothesis"])
            if counterexample is not None and not isinstance(counterexample, Mapping):
                raise TypeError(f"`equivalence` returned {counterexample!r}; expected a counterexample, or None")
            return ("yes", None) if counterexample is None else ("no", {"counterexample": counterexample})
        if question["ask"] == "rule" and self.rule:
            answer = self.rule(question["text"], question["constraints"])
        else:
            assert self.oracle
            answer = self.oracle(question["assignment"] if "assignment" in question else question["instance"])
        if answer not in (True, False, None):
            raise TypeError(f"the oracle returned {answer!r}; expected True, False or None")
        return "unknown" if answer is None else "yes" if answer else "no", None


class Result:
    """What a run has learned. Its attributes are the fields of `querent run --json`.

    An exception that ends a run has the result so far as its `result`.
    """

    status: str
    fields: dict[str, Any]

    def __init__(
        self, experiment: _native.Experiment, teacher: Teacher, journal: Path | None, variables: Sequence[Any] = ()
    ) -> None:
        self._experiment, self._teacher, self._journal, self._variables = experiment, teacher, journal, variables
        self.resume()

    def resume(self, oracle: Callable[[Any], bool | None] | None = None) -> "Result":
        """Goes on from the answers so far, with a new `oracle` if one is given."""
        self._teacher.oracle = oracle or self._teacher.oracle
        try:
            self._experiment.run(self._teacher, self._teacher.accepts(), self._journal)
        except BaseException as error:
            vars(error)["result"] = self
            raise
        finally:
            self.fields = self._experiment.report() or {"status": "stopped"}
        return self

    def export(self, format: Literal["minizinc", "cpmpy", "xcsp3"]) -> str:
        """The known and the learned constraints, as the text of a model."""
        return self._experiment.export(format)

    def to_cpmpy(self) -> Any:
        """A `cpmpy.Model`. It is on your own variables, if you gave CPMpy's. A label is its number."""
        import cpmpy

        if self.status in ("stopped", "collapsed"):
            warnings.warn(f"the run has {self.status}, so the model may lack constraints", stacklevel=2)
        # The export declares the variables in their order.
        given = iter(self._variables)

        def intvar(*bounds: int, **options: Any) -> Any:
            own = next(given, None)
            return cpmpy.intvar(*bounds, **options) if own is None or isinstance(own, Variable) else own

        names: dict[str, Any] = {"__name__": "model", "cp": SimpleNamespace(**{**vars(cpmpy), "intvar": intvar})}
        exec(self.export("cpmpy").replace("\nimport cpmpy as cp\n", "\n", 1), names)  # noqa: S102
        return names["model"]

    def __getattr__(self, name: str) -> Any:
        if name not in (fields := vars(self).get("fields", {})):
            raise AttributeError(f"this result has no `{name}`; it has {', '.join(fields)}")
        return fields[name]

    def __repr__(self) -> str:
        concept = self.fields.get("concept", {})
        return f"<Result {self.status}: {self.fields.get('model', concept.get('manchester', concept.get('sparql')))}>"

"""Learns constraint models and description-logic concepts by asking questions."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from . import _native
from ._experiment import Graph, Path, Result, Teacher
from ._native import InputError
from ._ron import Ron, ron
from ._variables import Variable, declaration

__all__ = ["Graph", "InputError", "Result", "Ron", "Variable", "acquire", "fit", "instances", "learn_concept", "run"]

_CALLER = {"plugin": "caller"}


def acquire(
    variables: Any,
    oracle: Callable[[dict[str, Any]], bool | None],
    *,
    language: Sequence[str] | None = None,
    known: Sequence[str] | None = None,
    candidates: Sequence[str] | None = None,
    solutions: Path | Sequence[Path] | None = None,
    partial: bool = False,
    rule: Callable[[str, list[dict[str, Any]]], bool | None] | None = None,
    journal: Path | None = None,
    **config: object,
) -> Result:
    """Learns constraints on `variables`: a `Variable`, a CPMpy variable or array, or a list of those.

    `oracle` gets values by name, such as `{"x[0,1]": 3}`, and returns True, False, or None for "I don't know".
    With `partial` it also gets parts of assignments, and says whether what is there breaks no constraint; that takes
    far fewer questions. `rule` gets a sentence and the constraints that it stands for. Other keywords are fields of
    a config, such as `learner`, `seed` or `limits={"questions": 500}`.
    """
    given = list(variables) if isinstance(variables, list | tuple) else [variables]
    problem: dict[str, object]
    problem = {"variables": map(declaration, given), "language": language, "known": known}
    problem |= {"candidates": candidates, "solutions": solutions}
    experiment = _experiment("Constraints", problem, {"oracle": _CALLER, **config})
    return Result(experiment, Teacher(oracle, partial, rule), journal, given)


def learn_concept(
    ontology: Path | Sequence[Path],
    oracle: Callable[[Graph], bool | None],
    *,
    language: Literal["EL", "ELI", "CQ"] = "EL",
    example: str | None = None,
    signature: Sequence[str] | None = None,
    axioms: str | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    equivalence: Callable[[Graph], Graph | None] | None = None,
    journal: Path | None = None,
    **config: object,
) -> Result:
    """Learns a concept or a query.

    `oracle` says whether the root of an instance is one of the things meant, given the ontology. `equivalence` gets a
    hypothesis, and returns a counterexample, or None if it is right. Other keywords are fields of a config.
    """
    problem: dict[str, object]
    problem = {"ontology": ontology, "language": Ron(language.upper()), "example": example, "signature": signature}
    problem |= {"axioms": axioms, "epsilon": epsilon, "delta": delta}
    experiment = _experiment("Concept", problem, {"oracle": _CALLER, **config})
    return Result(experiment, Teacher(oracle, equivalence=equivalence), journal)


def fit(
    ontology: Path | Sequence[Path],
    positive: Path | None = None,
    negative: Path | None = None,
    *,
    language: str = "EL",
    time_limit: float | None = None,
    seed: int | None = None,
    **options: object,
) -> Result:
    """Finds the concept that separates the individuals in two files, or those of a task's folder.

    Other keywords are the options of `querent fit`, such as `select="accuracy"`, `folds=10` or `exclude=["age"]`.
    """
    problem = {"ontology": ontology, "positive": positive, "negative": negative, "language": Ron(language.upper())}
    experiment = _experiment("Fitting", problem | options, {"seed": seed, "limits": {"seconds": time_limit}})
    return Result(experiment, Teacher(), None)


def instances(ontology: Path | Sequence[Path], concept: str) -> list[str]:
    """The IRIs of the individuals that a concept in Manchester syntax holds of."""
    files = [ontology] if isinstance(ontology, str | os.PathLike) else ontology
    return [individual["iri"] for individual in _native.instances(files, concept)["instances"]]


def run(
    config: Path,
    oracle: Callable[[Any], bool | None] | None = None,
    *,
    partial: bool = False,
    set: Mapping[str, object] | None = None,
    journal: Path | None = None,
) -> Result:
    """Runs a config, with `oracle` in place of its own if one is given. `set` overrides dotted fields."""
    fields = {**(set or {}), **({"oracle": _CALLER} if oracle else {})}
    overrides = [(field, ron(value, field.rpartition(".")[2])) for field, value in fields.items()]
    return Result(_native.Experiment(config, None, overrides), Teacher(oracle, partial), journal)


def _experiment(kind: str, problem: Mapping[str, object], config: Mapping[str, object]) -> _native.Experiment:
    return _native.Experiment("<arguments>", ron({"problem": Ron(kind + ron(problem)), **config}), [])

"""Learns constraint models and description-logic concepts by asking questions."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from . import _cpmpy, _native
from ._model import Change, Model, NoSolution, Solution, changed
from ._native import InputError
from ._result import Result, Run, result_of
from ._tables import Column, Table
from ._teacher import Bound, Equivalence, Graph, Label, Limits, Oracle, Quantity, Rule, Teacher, Wish
from ._values import Ontology, Path, Ron, examples, known_solutions, plain
from ._variables import Data, Variable, declaration

__all__ = [
    "Change",
    "Column",
    "Data",
    "Graph",
    "InputError",
    "Limits",
    "Model",
    "NoSolution",
    "Quantity",
    "Result",
    "Ron",
    "Solution",
    "Table",
    "Variable",
    "Wish",
    "acquire",
    "fit",
    "init",
    "instances",
    "learn_class",
    "learn_concept",
    "load",
    "result_of",
    "run",
    "why",
]

_CALLER = {"plugin": "caller"}


def acquire(
    variables: Any,
    oracle: Callable[[dict[str, Any]], bool | None],
    *,
    language: Sequence[str] | None = None,
    grow: bool | None = None,
    data: Data | Sequence[Data] = (),
    known: Any = (),
    candidates: Any = (),
    solutions: Path | Sequence[Path] | Sequence[Mapping[str, object]] | None = None,
    start_from: Path | None = None,
    like: Mapping[str, str] | None = None,
    partial: bool = False,
    rule: Rule | None = None,
    bound: Bound | None = None,
    journal: Path | None = None,
    **config: object,
) -> Result:
    """Learns constraints on `variables`: a `Variable`, a CPMpy variable or array, or a list of those.

    Without a `language` or `candidates` it looks for every kind of rule that it knows. With them it goes further only
    when answers call for it, and with `grow=False` never. `known` and `candidates` are statements or CPMpy
    constraints; one, or a list. `start_from` is a saved model, maybe of another size; with no `variables` it has those.

    `oracle` gets values by name, such as `{"x[0,1]": 3}`, and returns True, False, or None for "I don't know".
    With `partial` it also gets parts of assignments, and says whether what is there breaks no constraint; that takes
    far fewer questions. `rule` gets a sentence and the constraints that it stands for. `bound` gets a sentence and
    some quantities, and returns `(least, most)` for all, a list with such a pair for each, or None if it has no rule
    about them. Either may return a `Wish`. Other keywords are fields of a config, such as `learner`, `seed` or
    `limits={"questions": 500}`.
    """
    arrays = [] if variables is None else _cpmpy.arrays(variables)
    problem: dict[str, object] = {"variables": [declaration(array) for array, _ in arrays], "language": language}
    for field, constraints in [("known", known), ("candidates", candidates)]:
        problem[field] = [_cpmpy.statement(it) for it in _cpmpy.flat(constraints)] or None
    problem |= {"solutions": known_solutions(solutions), "from": start_from, "like": like}
    problem["data"] = [it.entry() for it in ([data] if isinstance(data, Data) else data)] or None
    if grow is not None:
        options = config.get("learner_options") or {}
        if not isinstance(options, Mapping):
            raise TypeError("with `grow`, give `learner_options` as a dict")
        config["learner_options"] = {**options, "grow": grow}
    experiment = _experiment("Constraints", problem, {"oracle": _CALLER, **config})
    return Run(experiment, Teacher(oracle, partial, rule, bound), journal, [own for _, own in arrays]).start()


def learn_class(
    ontology: Ontology,
    label: Label,
    *,
    examples: str | Iterable[str] = (),
    counterexamples: str | Iterable[str] = (),
    language: str = "EL",
    among: str | None = None,
    signature: Sequence[str] | None = None,
    skip_missing_imports: bool | None = None,
    journal: Path | None = None,
    **config: object,
) -> Result:
    """Learns a class from labels on real individuals, or with `among="classes"` on classes.

    `label` gets an IRI, and returns whether that belongs, or None for "I don't know". The result has the `concept` and
    its `members`. Other keywords are fields of a config, such as `error_rate=0.03`.
    """
    problem: dict[str, object] = {"ontology": ontology, "language": language, "among": among, "signature": signature}
    for field, names in [("examples", examples), ("counterexamples", counterexamples)]:
        problem[field] = [names] if isinstance(names, str) else list(names)
    problem["skip_missing_imports"] = skip_missing_imports
    experiment = _experiment("Concept", problem, {"oracle": _CALLER, **config})
    return Run(experiment, Teacher(label, labels=True), journal).start()


def learn_concept(
    ontology: Ontology,
    oracle: Callable[[Graph], bool | None],
    *,
    language: str = "EL",
    example: str | None = None,
    signature: Sequence[str] | None = None,
    axioms: str | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    exhaustive: bool | None = None,
    skip_missing_imports: bool | None = None,
    equivalence: Equivalence | None = None,
    journal: Path | None = None,
    **config: object,
) -> Result:
    """Learns a concept or a query.

    `oracle` says whether the root of an instance is one of the things meant, given the ontology. `equivalence` gets a
    hypothesis, and returns a counterexample, or None if it is right. Other keywords are fields of a config.
    """
    problem: dict[str, object]
    problem = {"ontology": ontology, "language": language, "example": example, "signature": signature}
    problem |= {"axioms": axioms, "epsilon": epsilon, "delta": delta}
    problem |= {"exhaustive": exhaustive, "skip_missing_imports": skip_missing_imports}
    experiment = _experiment("Concept", problem, {"oracle": _CALLER, **config})
    return Run(experiment, Teacher(oracle, equivalence=equivalence), journal).start()


def fit(
    ontology: Ontology,
    positive: Path | Column | Iterable[str] | None = None,
    negative: Path | Column | Iterable[str] | None = None,
    *,
    among: Literal["individuals", "classes"] | None = None,
    class_: str | None = None,
    language: str = "EL",
    time_limit: float | None = None,
    seed: int | None = None,
    **options: object,
) -> Result:
    """Finds the concept that separates two lists or files of examples, or those of a task's folder.

    With no `negative` it describes the positive ones. With `class_` and no lists it defines that class.

    Other keywords are the options of `querent fit`, such as `select="accuracy"`, `folds=10` or `exclude=["age"]`.
    """
    problem: dict[str, object] = {"ontology": ontology, "language": language, "among": among, "class": class_}
    problem |= {"positive": examples(positive), "negative": examples(negative)}
    experiment = _experiment("Fitting", problem | options, {"seed": seed, "limits": {"seconds": time_limit}})
    return Run(experiment).start()


def load(path: Path) -> Model:
    """Reads a saved model."""
    return Model(_native.Model.read(path))


def init(
    *files: Path,
    output: Path,
    grid: bool | None = None,
    name: str | None = None,
    example: str | None = None,
    start_from: Path | None = None,
    sheet: str | None = None,
    change: Change | None = None,
) -> list[str]:
    """Drafts a config in the new file `output`, as `querent init` does. Returns what it took for what."""
    keywords: dict[str, object] = {"files": files, "output": output, "grid": grid, "name": name, "example": example}
    keywords |= {"start_from": start_from, "sheet": sheet, "change": changed(change)}
    text, account = _native.draft(plain(keywords))
    with open(output, "x", encoding="utf-8") as config:
        config.write(text)
    return account


def instances(ontology: Ontology, concept: Path, *, among: str = "individuals") -> list[str]:
    """The IRIs of the individuals, or of the "classes", that a concept holds of.

    The concept is in Manchester syntax, or else the path of a saved one.
    """
    found = _native.instances(plain(ontology, "ontology"), os.fspath(concept), _is_of_classes(among))
    return [member["iri"] for member in found["instances"]]


def why(ontology: Ontology, concept: Path, name: str, *, among: str = "individuals") -> dict[str, Any]:
    """Whether `name` is a `member` of a concept, and the `reason`: as `querent instances --why` has it in JSON."""
    return _native.why(plain(ontology, "ontology"), os.fspath(concept), name, _is_of_classes(among))


def _is_of_classes(among: str) -> bool:
    if among not in ("individuals", "Individuals", "classes", "Classes"):
        raise InputError(f'`among` is "individuals" or "classes", not {among!r}')
    return among.lower() == "classes"


def run(
    config: Path,
    oracle: Oracle | None = None,
    *,
    partial: bool = False,
    rule: Rule | None = None,
    bound: Bound | None = None,
    labels: bool = False,
    set: Mapping[str, object] | None = None,
    journal: Path | None = None,
) -> Result:
    """Runs a config, with `oracle` in place of its own if one is given. `set` overrides dotted fields.

    With `labels`, `oracle` gets IRIs, as in `learn_class`.
    """
    if (rule or bound) and not oracle:
        raise InputError("`rule` and `bound` need an `oracle` too")
    fields = {**(set or {}), **({"oracle": _CALLER} if oracle else {})}
    overrides = [(field, plain(value, field)) for field, value in fields.items()]
    teacher = Teacher(oracle, partial, rule, bound, labels=labels) if oracle else None
    return Run(_native.Experiment.read(config, overrides), teacher, journal).start()


def _experiment(kind: str, problem: Mapping[str, object], config: Mapping[str, object]) -> _native.Experiment:
    return _native.Experiment.of(plain({"problem": {kind: problem}, **config}))

"""Python's values as RON."""

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

# The fields whose values are names, and not strings.
NAMED = {
    "accepts",
    "axioms",
    "counterexamples",
    "find_c",
    "find_scope",
    "goal",
    "measure",
    "method",
    "schedule",
    "select",
    "teacher",
}
# The fields that are lists, where one string stands for a list of it.
LISTS = {"exclude", "language", "signature"}


@dataclass(frozen=True)
class Ron:
    """Text that is RON already."""

    text: str


def ron(value: object, field: str = "") -> str:
    """A mapping becomes a struct, without the fields that are `None`."""
    match value:
        case Ron(text):
            return text
        case bool():
            return json.dumps(value)
        case numbers.Integral():
            return str(int(value))
        case numbers.Real():
            return repr(float(value))
        case str() if field in LISTS:
            return ron([value])
        case str() if field in NAMED:
            return value[:1].upper() + value[1:]
        case str() | os.PathLike():
            return '"' + os.fsdecode(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
        case Mapping():
            return "(" + "".join(f"\n{name}: {ron(it, name)}," for name, it in value.items() if it is not None) + "\n)"
        case Iterable():
            return "[" + ", ".join(ron(it, "" if field in LISTS else field) for it in value) + "]"
    raise TypeError(f"`{field}` cannot be {value!r}")

"""Fits the task in a folder with SPELL, within a minute."""

import contextlib
import importlib
import io
import json
import sys
import sysconfig
from pathlib import Path
from unittest.mock import MagicMock

# The packages around SPELL would import PyTorch, so they are replaced by their folders alone.
for package in ["ontolearn", "ontolearn.learners"]:
    sys.modules[package] = MagicMock(
        __path__=[str(Path(sysconfig.get_path("purelib"), *package.split(".")))], __spec__=None
    )
fitting = importlib.import_module("ontolearn.learners.spell_kit.fitting")
structures = importlib.import_module("ontolearn.learners.spell_kit.structures")

folder = Path(sys.argv[1])
with contextlib.redirect_stdout(io.StringIO()):
    data = structures.structure_from_owl(str(folder / "kb.owl"))
    positive, negative = (
        [data.indmap[line] for line in (folder / name).read_text().split()] for name in ["pos.txt", "neg.txt"]
    )
    right, _ = fitting.solve_incr(data, positive, negative, fitting.mode.exact, timeout=60)
print(json.dumps({"accuracy": right / (len(positive) + len(negative))}))

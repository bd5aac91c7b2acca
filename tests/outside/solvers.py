"""Exports a model, and has MiniZinc, CPMpy or ACE count its solutions."""

import importlib.util
import json
import os
import re
import runpy
import subprocess
from pathlib import Path


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def querent(*arguments):
    return output(os.environ["QUERENT"], *arguments)


def minizinc(path):
    return output("minizinc", "--solver", "gecode", "-G", "std", "--all-solutions", path).count("----------")


def cpmpy(path):
    runpy.run_path(str(path), run_name="__main__")
    return runpy.run_path(str(path))["model"].solveAll()


def ace():
    (jar,) = Path(importlib.util.find_spec("pycsp3").origin).parent.glob("solvers/ace/*.jar")
    return jar


def ace_says(heading, path, *options):
    """These runs are too short for Java's optimising compiler to pay."""
    report = output("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", ace(), path, "-npc", *options)
    return int(re.search(heading + r"\s+([\d,]+)", report)[1].replace(",", ""))


def xcsp3(path):
    return ace_says("FOUND SOLUTIONS", path, "-s=all")


SUFFIXES = {minizinc: "mzn", cpmpy: "py", xcsp3: "xml"}


def configure(folder, problem, target, accepts="Membership, Partial"):
    config = folder / "config.ron"
    oracle = f'(plugin: "network", options: (target: {json.dumps(target)}, accepts: [{accepts}]))'
    config.write_text(f"(problem: Constraints({problem}), oracle: {oracle})")
    return config


def export(solver, config, *options):
    path = config.with_name(f"export.{SUFFIXES[solver]}")
    path.write_text(querent("export", config, "--to", solver.__name__, *options))
    return path


def solutions(solver, folder, *problem):
    """How many the export has of what is learned."""
    return solver(export(solver, configure(folder, *problem)))


def known_solutions(solver, folder, variables, known):
    """A run needs something to learn, so there is one more variable, which has one value in the end."""
    variables += ', (name: "to_learn", domain: Range(0, 1))'
    problem = f'variables: [{variables}], known: {json.dumps(known)}, candidates: ["to_learn == 1"]'
    return solutions(solver, folder, problem, [*known, "to_learn == 1"])

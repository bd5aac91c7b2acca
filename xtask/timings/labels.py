"""Teaches classes by labels on a generated shop, with simulated teachers. Prints the tables as JSON.

Its argument is the program.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

QUERENT = sys.argv[1]
GROUPS = 5
CLASSES = {"Kind": 30, "Colour": 12, "Material": 10, "Size": 4, "Region": 5}


@dataclass
class Target:
    concept: str
    example: str


def write_shop(path: Path, products: int) -> None:
    """As in real data, a few classes are common and most are rare."""
    chance = random.Random(products)

    def some(stem: str) -> str:
        ranks = range(CLASSES[stem])
        return f":{stem}{chance.choices(ranks, [1 / (rank + 1) for rank in ranks])[0]}"

    makers, parts = products // 40, products // 8
    lines = ["@prefix : <https://example.org/shop#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#>"]
    lines += [f":Kind{it} rdfs:subClassOf :Group{it % GROUPS}" for it in range(CLASSES["Kind"])]
    lines += [f":town{it} a :Town, {some('Region')}" for it in range(40)]
    lines += [f":maker{it} a :Maker, {some('Size')} ; :basedIn :town{chance.randrange(40)}" for it in range(makers)]
    lines += [f":part{it} a :Part, {some('Material')}" for it in range(parts)]
    for product in range(products):
        own_parts = ", ".join(f":part{it}" for it in chance.sample(range(parts), 2))
        links = f":madeBy :maker{chance.randrange(makers)} ; :hasPart {own_parts}"
        lines.append(f":product{product} a :Product, {some('Kind')}, {some('Colour')} ; {links}")
    path.write_text(" .\n".join(lines) + " .\n")


def condition(chance: random.Random, shape: str) -> str:
    stem = shape.rpartition(" ")[2].rstrip(")")
    return shape.replace(stem, f"{stem}{chance.randrange(CLASSES.get(stem, GROUPS))}")


def targets(shop: Path, count: int, alternatives: int) -> Iterator[Target]:
    """A condition, and a choice of others. Those are of one shape in two targets of three."""
    shapes = ["Kind", "Colour", "(hasPart some Material)", "(madeBy some Size)", "(madeBy some (basedIn some Region))"]
    chance = random.Random(alternatives)
    while count:
        first, *others = chance.sample(shapes, 1 + alternatives)
        if chance.random() < 2 / 3:
            others = others[:1] * alternatives
        choice = sorted({condition(chance, shape) for shape in others})
        concept = f"{condition(chance, first)} and ({' or '.join(choice)})"
        members = querent("instances", shop, "--concept", concept)["instances"]
        if len(choice) == alternatives and members:
            count -= 1
            yield Target(concept, chance.choice(members)["iri"])


def querent(*arguments: str | Path) -> dict[str, Any]:
    done = subprocess.run([QUERENT, *arguments, "--json"], stdout=subprocess.PIPE, check=False)
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def teach(shop: Path, target: Target, language: str, teacher: str) -> dict[str, Any]:
    problem = f'Concept(ontology: "{shop}", language: {language}, example: "{target.example}")'
    oracle = f'(plugin: "concept", options: (target: "{target.concept}", teacher: {teacher}, accepts: [Label]))'
    error_rate = 0.03 if teacher.startswith("Careless") else 0
    config = shop.with_name("config.ron")
    config.write_text(f"(problem: {problem}, oracle: {oracle}, error_rate: {error_rate})")
    result = querent("run", config)
    if result["verification"]["verdict"] != "equivalent":
        print(f"{target.concept}\n  gave {result['concept']['manchester']}", file=sys.stderr)
    return result


def row(folder: Path, products: int, alternatives: int, teacher: str, runs: int) -> list[str]:
    shop = folder / "shop.ttl"
    write_shop(shop, products)
    language = "EL" if alternatives == 1 else "ALC"
    results = [teach(shop, target, language, teacher) for target in targets(shop, runs, alternatives)]
    right = sum(result["verification"]["verdict"] == "equivalent" for result in results)
    labels = statistics.mean(result["questions"]["total"] for result in results)
    wait = max(result["longest_wait"] for result in results)
    things = f"{results[0]['things']:,}"
    return [things, language, f"`{teacher}`", f"{right} of {runs}", f"{labels:.1f}", f"{wait:.2f} s"]


with tempfile.TemporaryDirectory() as scratch:
    table = [["Individuals", "Language", "Teacher", "Right", "Labels", "Longest wait"]]
    for case in [
        (10_000, 1, "Exact", 20),
        (10_000, 1, "Fallible(0.15)", 20),
        (10_000, 1, "Careless(0.03)", 20),
        (10_000, 2, "Exact", 100),
        (100_000, 1, "Exact", 5),
        (100_000, 2, "Exact", 5),
    ]:
        table.append(row(Path(scratch), *case))
print(json.dumps({"labels": table}))

"""Runs Querent and a peer on each input, one after the other. Prints the tables as JSON."""

import dataclasses
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import inputs

HERE = Path(__file__).parent


def timed(command: list[str | Path], given: str = "") -> tuple[Any, float]:
    """What a whole process prints, and its CPU seconds."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    output = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout
    return json.loads(output), spent() - before


def times(theirs: float, ours: float) -> list[str]:
    return [f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:,.0f}"]


def beside_pycona(querent: str, folder: Path) -> Iterator[list[str]]:
    yield ["Network", "Questions: PyConA", "Querent", "CPU seconds: PyConA", "Querent", "Ratio"]
    for name, network in {
        "Latin square of order 4": inputs.latin_square(4),
        "Latin square of order 6": inputs.latin_square(6),
        "40 random comparisons on 25 variables": inputs.random_network(25, 8, 40),
        "100 random comparisons on 50 variables": inputs.random_network(50, 10, 100),
    }.items():
        (folder / "config.ron").write_text(network.config())
        ours, our_time = timed([querent, "run", folder / "config.ron", "--json"])
        theirs, their_time = timed(
            [sys.executable, "-B", HERE / "run_pycona.py"], json.dumps(dataclasses.asdict(network))
        )
        yield [name, str(theirs["questions"]), str(ours["questions"]["total"]), *times(their_time, our_time)]


def beside_spell(querent: str, folder: Path) -> Iterator[list[str]]:
    yield [
        "Restrictions",
        "Examples",
        "Other individuals",
        "Accuracy: SPELL",
        "Querent",
        "CPU seconds: SPELL",
        "Querent",
        "Ratio",
    ]
    for edges, copies, crowd in [(3, 20, 1_000), (6, 40, 5_000), (9, 60, 5_000), (4, 100, 100_000)]:
        inputs.write_near_misses(folder, edges, copies, crowd)
        ours, our_time = timed(
            [
                querent,
                "fit",
                folder / "kb.owl",
                "--positive",
                folder / "pos.txt",
                "--negative",
                folder / "neg.txt",
                "--json",
            ]
        )
        theirs, their_time = timed([sys.executable, "-B", HERE / "run_spell.py", folder])
        accuracies = [f"{result['accuracy']:.2f}" for result in (theirs, ours)]
        yield [
            str(edges),
            str(sum(ours["confusion"].values())),
            f"{crowd:,}",
            *accuracies,
            *times(their_time, our_time),
        ]


with tempfile.TemporaryDirectory() as scratch:
    tables = {"spell": beside_spell, "pycona": beside_pycona}
    print(json.dumps({name: list(table(sys.argv[1], Path(scratch))) for name, table in tables.items()}))

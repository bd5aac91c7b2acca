"""Times each feature through each interface, on a usual input and a large one. Prints the tables as JSON.

Its arguments are the program, and then the names of the tables if not all are wanted.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import data
import editor
import ward

COMPARISONS = ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"]
QUERENT = Path(sys.argv[1])
TEACHER = Path(__file__).with_name("teacher.py").resolve()
Table = Iterator[list[str]]


@dataclass
class Measured:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def measure(*command: str | Path) -> Measured:
    """GNU time tells the memory, since a child of this process would count ours too."""
    with tempfile.NamedTemporaryFile("r") as usage:
        started = time.perf_counter()
        done = subprocess.run(["time", "-qf%M", "-o", usage.name, *command], stdout=subprocess.PIPE, check=False)
        assert done.returncode in (0, 3), command
        return Measured(time.perf_counter() - started, int(usage.read()) / 1000, done.stdout.decode())


def median_of_five(*command: str | Path) -> Measured:
    """For a command so short that one run is mostly noise."""
    return sorted((measure(*command) for _ in range(5)), key=lambda run: run.seconds)[2]


def config(folder: Path, shape: list[int], top: int, target: list[str], language: list[str] | None = None) -> Path:
    variables = f'variables: [(name: "x", shape: {shape}, domain: Range(1, {top}))]'
    problem = f"{variables}, language: {json.dumps(language or COMPARISONS)}"
    oracle = f'(plugin: "network", options: (target: {json.dumps(target)}))'
    (folder / "config.ron").write_text(f"(problem: Constraints({problem}), oracle: {oracle})")
    return folder / "config.ron"


def longest_turn_of_the_page(path: Path) -> str:
    """From sending an answer to having the next question, over ten answers."""
    path.with_suffix(".journal").unlink(missing_ok=True)
    with subprocess.Popen([QUERENT, "run", path, "--web"], stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        address, waits = server.stderr.readline().split()[-1], []
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        state = json.load(browser.open(address + "state"))
        for _ in range(10):
            started, reply = time.perf_counter(), {"action": "answer", "answer": "yes"}
            browser.open(address + "reply", json.dumps({"serial": state["serial"], "reply": reply}).encode())
            state = json.load(browser.open(address + "state"))
            waits.append(time.perf_counter() - started)
        server.kill()
    return f"{max(waits):.3f} s"


def through_each_interface(folder: Path, rows: int, columns: int) -> dict[str, object]:
    path = config(folder, [rows, columns], columns + 2, [f"all_different(x[i, ..]) for i in 0..{rows}"])
    library = next(QUERENT.with_name("examples").glob("libnetwork.[sd][oy]*"))
    program = f'(plugin: "command", options: (run: ["{sys.executable}", "{TEACHER}"], accepts: [Membership, Partial]))'
    journal, plain = f"--journal={folder}/{rows}.journal", measure(QUERENT, "run", path, "--json")
    result = json.loads(plain.output)
    figures = {
        "Questions; longest wait": f"{result['questions']['total']}; {result['longest_wait']:.3f} s",
        "The Rust API, by its own clock": f"{result['seconds']:.3f} s",
        "The command line": plain,
        "A dynamic plugin": measure(QUERENT, "run", path, f'--set=oracle.plugin="{library}"'),
        "`command`, with a Python teacher": measure(QUERENT, "run", path, f"--set=oracle={program}"),
        "The Python package, with that teacher": measure(sys.executable, "-B", TEACHER, str(rows), str(columns)),
        "Writing a journal": measure(QUERENT, "run", path, journal),
        "Resuming it": measure(QUERENT, "run", path, journal),
    }
    for target in ["minizinc", "cpmpy", "xcsp3"]:
        figures[f"Resuming, and `export --to {target}`"] = measure(QUERENT, "export", path, journal, "--to", target)
    figures["Resuming, and `solve`"] = measure(QUERENT, "solve", path, journal)
    return figures | {"The web page: longest turn": longest_turn_of_the_page(path)}


def interfaces(folder: Path) -> Table:
    usual, large = through_each_interface(folder, 20, 5), through_each_interface(folder, 200, 5)
    yield ["Interface", "100 variables", "1,000 variables"]
    yield from ([name, str(usual[name]), str(large[name])] for name in usual)


def problems(folder: Path) -> Table:
    yield ["Problem", "Questions", "Longest wait", "Time and memory"]
    gaps = ["a < b", "a == b", "a + 100 <= b", "abs(a - b) > 500"]
    sums = ["x[i] + x[i + 1] != x[i + 2] + x[i + 3] for i in 0..27"]
    cases = [
        ("20 variables of 1,000 values", [20], 1_000, ["x[2 * i] + 100 <= x[2 * i + 1] for i in 0..10"], gaps),
        ("20 variables of 10,000 values", [20], 10_000, ["x[2 * i] + 100 <= x[2 * i + 1] for i in 0..10"], gaps),
        ("Arity 4 on 30 variables of 12 values", [30], 12, sums, ["a != b", "a < b", "a + b != c + d"]),
    ]
    for name, *problem in cases:
        run = measure(QUERENT, "run", config(folder, *problem), "--json")  # type: ignore[arg-type]
        result = json.loads(run.output)
        yield [name, str(result["questions"]["total"]), f"{result['longest_wait']:.3f} s", str(run)]
    start = statistics.median(measure(QUERENT, "--version").seconds for _ in range(50))
    yield ["Start-up", "", "", f"{start:.4f} s"]


def knowledge(folder: Path) -> Table:
    columns: list[dict[str, Measured]] = []
    for size in (100_000, 1_000_000):
        facts, path = data.Facts.random(size), folder / "kb.owl"
        columns.append({})
        for name, spell in reversed(data.FORMATS.items()):
            path.write_bytes(spell(facts))
            columns[-1][f"Reading and reasoning: {name}"] = measure(QUERENT, "ontology", path)
        for noise, language in [(0, "EL"), (0.05, "EL"), (0, "ALCQI"), (0.05, "ALCQI")]:
            facts.write_examples(folder, size // 100, noise)
            run = measure(QUERENT, "fit", folder, "--language", language, "--json")
            assert json.loads(run.output)["accuracy"] >= 0.999 - noise
            columns[-1][f"`fit` in {language}, {noise:.0%} wrong labels"] = run
        columns[-1]["`instances`"] = measure(QUERENT, "instances", path, "--concept", "r0 some (inverse r1 min 2 C1)")
    yield ["Job", "100,000 facts, 1,000 examples", "1,000,000 facts, 10,000 examples"]
    yield from ([name, *(str(column[name]) for column in columns)] for name in columns[0])


def with_a_ward(folder: Path, people: int, days: int) -> dict[str, str]:
    ward.write(folder, people, days)
    model, roster, book = folder / "ward.model.ron", folder / "roster.csv", folder / "roster.xlsx"
    solve = (QUERENT, "solve", model, "--given", folder / "given.csv")
    in_python = f"import querent; querent.load('{model}').solve('{folder}/given.csv').write('{roster}')"
    figures = {
        "Filling in": median_of_five(*solve, "-o", roster),
        "The same, to a workbook": median_of_five(*solve, "-o", book),
        "The same, in Python": median_of_five(sys.executable, "-c", in_python),
        "`check`": median_of_five(QUERENT, "check", model, roster),
        "`check`, of the workbook": median_of_five(QUERENT, "check", model, book),
        "`export --to minizinc`": median_of_five(QUERENT, "export", model, "--to", "minizinc"),
    }
    cells = {name: str(run) for name, run in figures.items()}
    mending = measure(QUERENT, "solve", model, "--mend", roster, "--absent=Nurse 1=2026-07-09..2026-07-12", "--json")
    wishing = measure(*solve, "--wishes", folder / "requests.csv", "--json")
    mended, wished = json.loads(mending.output), json.loads(wishing.output)
    cells["Mending four days' absence"] = f"{mending}; {len(mended['changes'])} changes{', proved' * mended['optimal']}"
    cells["With a request in every fifth cell"] = f"{wishing}; cost {wished['cost']}{', proved' * wished['optimal']}"
    cells["An edit in the workbench"] = editor.edits(QUERENT, folder)
    return cells


def rosters(folder: Path) -> Table:
    usual, large = with_a_ward(folder, 30, 31), with_a_ward(folder, 100, 90)
    yield ["From a saved model", "30 people, 31 days", "100 people, 90 days"]
    yield from ([name, usual[name], large[name]] for name in usual)


tables = {}
for table in (interfaces, problems, rosters, knowledge):
    if sys.argv[2:] and table.__name__ not in sys.argv[2:]:
        continue
    with tempfile.TemporaryDirectory() as scratch:
        tables[table.__name__] = list(table(Path(scratch)))
print(json.dumps(tables))

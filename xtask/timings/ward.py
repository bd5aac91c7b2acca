"""A saved model of a busy ward, an empty sheet for it, and requests."""

import datetime
import json
import random
from pathlib import Path

SHIFTS = "['E', 'L', 'N']"
FIRST = datetime.date(2026, 7, 1)


def write(folder: Path, people: int, days: int) -> None:
    """Cover takes about nine tenths of the most that the people may work. Every fifth works part time."""
    chance = random.Random(1)
    names = [f"Nurse {number}" for number in range(people)]
    dates = [FIRST + datetime.timedelta(day) for day in range(days)]
    weekends = [day for day in range(days - 1) if dates[day].weekday() == 5]
    rules = [f"count(x[.., day], '{shift}') >= {round(share * people)} for day in .." for shift, share in
             [("E", 0.235), ("L", 0.2), ("N", 0.13)]]
    rules += [f"x[person, day] != '{a}' || x[person, day + 1] != '{b}' for person in .., day in ..-1" for a, b in
              [("N", "E"), ("N", "L"), ("L", "E")]]
    rules += [f"{rule} for person in .." for rule in [
        f"run(x[person, ..], {SHIFTS}) >= 2 && run(x[person, ..], {SHIFTS}) <= 5",
        "run(x[person, ..], 'off') >= 2",
        f"count(x[person, ..], 'N') <= {int(0.23 * days)}",
        f"count(any(x[person, d..d + 2], {SHIFTS}) for d in {weekends}) <= {int(0.75 * len(weekends))}",
    ]]
    for person in range(people):
        load, work = days * (0.6 if person % 5 == 3 else 1), f"count(x[{person}, ..], {SHIFTS})"
        rules.append(f"{work} >= {int(0.55 * load)} && {work} <= {int(0.7 * load)}")

    headings = json.dumps([names, [str(date) for date in dates]])
    array = f'name: "x", shape: [{people}, {days}], axes: ["person", "day"], headings: {headings}'
    variables = f'[({array}, domain: Labels(["E", "L", "N", "off"]))]'
    (folder / "ward.model.ron").write_text(f"(format: 1, variables: {variables}, rules: {json.dumps(rules)})")

    def sheet(codes: list[str], share: float) -> str:
        rows = [[name, *(chance.choice(codes) if chance.random() < share else "" for _ in dates)] for name in names]
        return "".join(",".join(row) + "\n" for row in [["Name", *map(str, dates)], *rows])

    (folder / "given.csv").write_text(sheet(["off"], 0.05))
    (folder / "requests.csv").write_text(sheet(["E", "L", "N", "off"], 0.2))

"""Ward managers who answer from what the page shows."""

import itertools

RULES = {"Nobody works twice on the same day", "Nobody works early the day after night", "Ann never works night"}
WORK = {"E", "L", "N"}
# What the ward manager of fortnight.ron says to the sentences that are rules of hers.
FORTNIGHT_RULES = {"Asha never works N", "Nobody works E the day after N", "Nobody works L the day after N"}
FORTNIGHT_LIMITS = {
    "People on E on each day": (2, 3),
    "People on L on each day": (1, 2),
    "People on N on each day": (1, 1),
    "Days worked for one person in all": (7, 10),
    "Days on N for one person in all": (None, 4),
    "Days worked in a row for one person": (None, 4),
    "Weekends worked for one person in all": (None, 1),
}


def judge_roster(page):
    """The key for the truth. It also marks a clash. An id is three times the day, plus the slot."""
    if page.locator(".rule").count():
        return "ny"[set(page.inner_text(".rule").rstrip(".").split("; ")) <= RULES]
    cells = shown_cells(page)
    pairs = itertools.combinations(sorted(cells), 2)
    clashes = [(a, b) for a, b in pairs if cells[a] == cells[b] and (a // 3 == b // 3 or a + 1 == b)]
    clashes += [(a,) for a in cells if a % 3 == 2 and cells[a] == "Ann"]
    for cell in clashes[0] if clashes and len(cells) > 1 else []:
        page.locator(f'.cell[data-id="{cell}"]').press("Space")
    return "n" if clashes else "y"


def clashes_in_fortnight(cells):
    """The cells of each clash that no blank can mend. An id is eight times the day, plus the nurse."""

    def having(ids, values):
        return [it for it in ids if cells.get(it) in values]

    def outside(ids, values, least, most):
        counted, others = having(ids, values), having(ids, {*WORK, "off"} - values)
        return counted if len(counted) > most else others if len(ids) - len(others) < least else []

    days, nurses = [range(8 * it, 8 * it + 8) for it in range(14)], [range(it, 112, 8) for it in range(8)]
    clashes = [[it] for it in having(nurses[0], {"N"})]
    clashes += [[it, it + 8] for it in having(cells, {"N"}) if having([it + 8], {"E", "L"})]
    for day in days:
        clashes += [outside(day, {"E"}, 2, 3), outside(day, {"L"}, 1, 2), outside(day, {"N"}, 1, 1)]
    for nurse in nurses:
        clashes += [outside(nurse, WORK, 7, 10), outside(nurse, {"N"}, 0, 4)]
        clashes += [outside(nurse[day : day + 5], WORK, 0, 4) for day in range(10)]
        first, second = having(nurse[5:7], WORK), having(nurse[12:], WORK)
        clashes += [[first[0], second[0]]] if first and second else []
    return [clash for clash in clashes if clash]


def shown_cells(page):
    return dict(page.eval_on_selector_all(".cell", "all => all.map(it => [+it.dataset.id, it.textContent])"))


def give_limits(hands, least, most):
    for side, limit in [(".least", least), (".most", most)]:
        hands.type(side, "" if limit is None else str(limit))
    hands.answer("Enter")


def answer_on_fortnight(hands):
    """Answers from what the page shows, and says what kind of question it was."""
    page = hands.page
    if page.locator("#limits").count():
        if limits := FORTNIGHT_LIMITS.get(page.inner_text(".rule").partition(":")[0]):
            give_limits(hands, *limits)
        else:
            hands.answer("n")
        return "limits"
    if page.locator(".rule").count():
        hands.answer("ny"[set(page.inner_text(".rule").rstrip(".").split("; ")) <= FORTNIGHT_RULES])
        return "rule"
    cells = shown_cells(page)
    if clashes := clashes_in_fortnight(cells):
        for cell in clashes[0] if len(cells) > 1 else []:
            hands.press(f'.cell[data-id="{cell}"]')
    hands.answer("n" if clashes else "y")
    return "whole" if len(cells) == 112 else "part"

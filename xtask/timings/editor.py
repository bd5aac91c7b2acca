"""Times edits of a roster in the workbench, in Chromium: from the key to the frame that shows the verdict."""

import shutil
import statistics
import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

EDIT = """async ([cell, key]) => {
    const target = document.querySelector(`.cell[data-id="${cell}"]`);
    target.focus();
    const shown = new Promise(done => new MutationObserver(done).observe(document.body, {attributeFilter: ["data-edits"]}));
    const started = performance.now();
    target.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    await shown;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""


def edits(program: Path, folder: Path) -> str:
    """The folder has a `ward.model.ron` and a filled `roster.csv`. Most of the edits break a rule."""
    roster = folder / "ward.rosters/1"
    roster.mkdir(parents=True, exist_ok=True)
    shutil.copy(folder / "ward.model.ron", roster / "model.ron")
    shutil.copy(folder / "roster.csv", roster)
    (roster / "pinned.csv").unlink(missing_ok=True)
    with subprocess.Popen([program, "workbench", folder], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            waits = in_chromium(server.stderr.readline().split()[-1] + "#/job/ward/roster/1")
        finally:
            server.kill()
    return f"{statistics.median(waits):.0f} ms; the longest of {len(waits)}, {max(waits):.0f} ms"


def in_chromium(address: str) -> list[float]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.wait_for_selector(".rules li")
        return [page.evaluate(EDIT, [23 * edit, "eln"[edit % 3]]) for edit in range(30)]

"""From a key press or a drag to the painted picture, in JupyterLab in Chromium."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.moves import Lap, every_control, sweep, timed
from lessons import labs
from lessons.language import language
from tools import browser

FLOOR = """
import ipywidgets as widgets
slider, label = widgets.IntSlider(1, 1, 8), widgets.Label("1").add_class("floor")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([slider, widgets.Box([label]).add_class("floor-box")])
"""
USUAL = """
import matplotlib.pyplot as plt
from sklearn import datasets, inspection, tree
X, y = datasets.make_moons(300, noise=0.3, random_state=0)

@widgets.interact(depth=widgets.IntSlider(1, 1, 8))
def usual(depth):
    model = tree.DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
    _, axes = plt.subplots(1, 2, figsize=(10, 4))
    inspection.DecisionBoundaryDisplay.from_estimator(model, X, ax=axes[0])
    axes[0].scatter(X[:, 0], X[:, 1], c=y)
    tree.plot_tree(model, ax=axes[1], filled=True)
    plt.show()
"""
START = """
import sys
sys.path.append({course!r})
from benchmarks.workloads import afresh, make_table
from lessons import labs, use_language
use_language({lang!r})
rows_2000, rows_20000 = make_table(2000, seed=1), make_table(20_000, seed=1)
"""
LARGE = [
    "playground(points=50_000)",
    "criteria(table=rows_2000)",
    "multiway_or_binary(table=rows_2000)",
    "your_own_data(rows_20000)",
]
ROUNDS = 7
_RUN_LAST = """async code => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = notebook.widgets.length - 1;
  notebook.activeCell.model.sharedModel.setSource(code);
  await jupyterapp.commands.execute("notebook:run-cell");
}"""


def _floor(page: Page, phase: float) -> list[Lap]:
    return timed(page.locator(".floor-box"), sweep(page.locator(".noUi-handle").first, 4), phase)


def _against(laps: list[Lap], floor: list[Lap]) -> str:
    time, least = (median(lap.answer for lap in some) for some in (laps, floor))
    return f"{time:.0f} ms ({time / least:.2f}×)"


def _slowest(controls: list[list[Lap]], floor: list[Lap]) -> str:
    moved = [laps for laps in controls if laps]
    worst = max(moved, key=lambda laps: median(lap.answer for lap in laps), default=None)
    return _against(worst, floor) if worst else ""


def _usual(page: Page) -> list[str]:
    page.evaluate(_RUN_LAST, USUAL)
    page.wait_for_selector(".widget-output img")
    laps = timed(page.locator(".widget-output"), sweep(page.locator(".noUi-handle").last, 7))
    floor = _floor(page, 0) + _floor(page, 0.5)
    return ["`interact` with `plot_tree`", _against(laps, floor), "", "", ""]


def _row(page: Page, call: str, rounds: int) -> list[str]:
    """Each round has a new lab."""
    controls: dict[int, list[Lap]] = defaultdict(list)
    floor, making = [], []
    for phase in (n / rounds for n in range(rounds)):
        page.evaluate(_RUN_LAST, f"afresh(lambda: labs.{call})")
        page.wait_for_selector(".tl-still", state="hidden")
        page.wait_for_timeout(300)  # or the lab's working ahead would slow the floor
        making.append(float(page.locator(".jp-OutputArea-output pre").last.inner_text()))
        floor += _floor(page, phase)  # taking turns, so that a noisy moment hits both alike
        lab, steps = page.locator(".tl-lab"), 9 if call.startswith("playground") else 4
        for i, moves in enumerate(every_control(lab, steps)):
            controls[i] += timed(lab.locator(".tl-view"), moves, phase)
    redraws = [[lap for lap in laps if not lap.is_refit] for laps in controls.values()]
    refits = [[lap for lap in laps if lap.is_refit] for laps in controls.values()]
    return [
        f"`{call}`",
        _slowest(redraws, floor),
        _slowest([[lap for lap in laps if lap.is_first_visit] for laps in redraws], floor),
        _slowest(refits, floor).partition(" (")[0],
        f"{max(making):.2f} s",
    ]


def measure() -> Iterator[list[str]]:
    yield ["What", "Slowest control", "On first visits", "Slowest refit", "First picture"]
    start = START.format(course=str(Path(__file__).parents[1]), lang=language())
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as chromium:
        browser.write_notebook(Path(folder, "labs.ipynb"), [start, FLOOR, ""])
        with browser.jupyterlab(chromium, Path(folder)) as open_notebook:
            page = open_notebook("labs.ipynb")
            browser.run_all(page)
            yield _usual(page)
            for name in labs.__all__:
                yield _row(page, f"{name}()", ROUNDS)
            for call in LARGE:  # most of their moves are refits, which leaves few redraws to time
                yield _row(page, call, 3 * ROUNDS)

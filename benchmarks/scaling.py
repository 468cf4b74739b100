"""What ten times the rows costs, in time and in memory."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import lessons
from benchmarks.workloads import SHAPES, make_table, seconds

SMALL, LARGE = 2000, 20_000


def _jobs(rows: int, shape: dict[str, Any], folder: Path) -> dict[str, Callable[[], Any]]:
    """The tree is grown on as many rows as it is then given."""
    train, held = (make_table(rows, seed, **shape) for seed in (1, 2))
    tree = lessons.TextbookTree().fit(train.X, train.y)
    train.frame.to_csv(folder / "table.csv", index=False)
    return {
        "predict": lambda: tree.predict(held.X),
        "read_table": lambda: lessons.read_table(folder / "table.csv"),
        "pre_prune": lambda: lessons.pre_prune(tree, held.X, held.y),
        "post_prune": lambda: lessons.post_prune(tree, held.X, held.y),
        "draw_tree": lambda: lessons.draw_tree(tree).svg,
        "working.rivals": lambda: lessons.working.rivals(train.X, train.y),
        "working.thresholds": lambda: lessons.working.thresholds(train.X["n0"], train.y),
    }


def _peak_bytes(work: Callable[[], Any]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure() -> Iterator[list[str]]:
    yield [f"Time at {LARGE:,} rows (time and memory against {SMALL:,})", *SHAPES]
    costs: dict[str, list[tuple[float, int]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for shape in SHAPES.values():
            for rows in SMALL, LARGE:
                for name, work in _jobs(rows, shape, Path(folder)).items():
                    costs.setdefault(name, []).append((seconds(work), _peak_bytes(work)))
    for name, found in costs.items():
        pairs = zip(found[::2], found[1::2], strict=True)
        yield [
            f"`{name}`",
            *(f"{b[0] * 1000:.0f} ms ({b[0] / a[0]:.0f}×, {b[1] / a[1]:.0f}×)" for a, b in pairs),
        ]

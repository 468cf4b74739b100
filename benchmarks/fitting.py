"""TextbookTree.fit against c50py and scikit-learn."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from c50py import C5Classifier
from sklearn.tree import DecisionTreeClassifier

from benchmarks.workloads import SHAPES, make_table, seconds
from lessons import TextbookTree

# By default c50py stops early and prunes, so it builds a far smaller tree than ours.
GROWN_IN_FULL = {
    "pruning": False,
    "min_samples_leaf": 1,
    "mdl_penalty": False,
    "numeric_min_split": False,
}


def measure() -> Iterator[list[str]]:
    yield [
        "Table",
        "gain",
        "gain ratio",
        "c50py, defaults",
        "c50py, full tree",
        "scikit-learn, one-hot",
    ]
    cases = [
        ("standard", 10_000),
        ("standard", 100_000),
        *((shape, 3000) for shape in list(SHAPES)[1:]),
    ]
    for shape, rows in cases:
        table = make_table(rows, **SHAPES[shape])
        models = [
            TextbookTree(),
            TextbookTree("gain_ratio"),
            C5Classifier(),
            C5Classifier(**GROWN_IN_FULL),
        ]
        gain, ratio, *peers = (seconds(partial(model.fit, table.X, table.y)) for model in models)
        compiled = DecisionTreeClassifier(criterion="entropy", random_state=0)
        one_hot = seconds(partial(compiled.fit, pd.get_dummies(table.X), table.y))
        yield [
            *(f"{rows:,} rows, {shape}", f"{gain:.2f} s", f"{ratio:.2f} s"),
            *(f"{peer:.1f} s ({peer / gain:.1f}×, {peer / ratio:.1f}×)" for peer in peers),
            f"{one_hot:.2f} s",
        ]

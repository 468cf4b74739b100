"""Entropy, Gini, gain and gain ratio: each formula, written once.

The `..._of` functions take class counts along the first axis, so that one call can measure one
bowl of melons or every candidate split of a table.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

ROUNDING = 1e-10
"""Scores closer than this are a tie."""

_TINY = 1e-300  # stands in for zero, so that 0/0 and 0·log 0 both come out as 0


def share_of(part: Any, whole: Any) -> Any:
    """part / whole, where a share of nothing is 0."""
    return part / np.maximum(whole, _TINY)


def entropy_terms(shares: Any) -> Any:
    """−p·log₂ p for each share p."""
    return 0.0 - shares * np.log2(np.maximum(shares, _TINY))


def entropy_of(counts: Any) -> Any:
    """Ent(D) = −Σ p·log₂ p."""
    return np.add.reduce(entropy_terms(share_of(counts, np.add.reduce(counts))))


def gini_of(counts: Any) -> Any:
    """Gini(D) = Σ p·(1 − p), which is 1 − Σ p²."""
    shares = share_of(counts, np.add.reduce(counts))
    return np.add.reduce(shares * (1 - shares))


def gain_of(before: Any, after: Any, known_share: Any = 1.0) -> Any:
    """The fall in impurity, scaled by the share of rows that can answer the question."""
    return known_share * np.maximum(before - after, 0.0)


def ratio_of(gain: Any, intrinsic_value: Any) -> Any:
    """Gain / IV. A question with one answer has no gain, and its ratio is 0."""
    return gain / np.where(intrinsic_value > 0, intrinsic_value, np.inf)


def as_column(values: Any, what: str) -> "pd.Series[Any]":
    """One value for each row, as a Series. `what` names the argument in errors."""
    if isinstance(values, str | Mapping | set) or not np.iterable(values):
        raise ValueError(
            f"{what} must hold one value for each row, such as a list or a table's column, "
            f"but it is {values!r:.60}."
        )
    cells: Any = values if hasattr(values, "shape") else list(values)
    if getattr(cells, "ndim", 1) != 1:
        raise ValueError(f"{what} must be one column, but its shape is {cells.shape}. Pick one.")
    column: pd.Series[Any] = pd.Series(cells)
    if column.empty:
        raise ValueError(f"{what} has no rows. Give at least one.")
    return column


def as_labels(y: Any) -> "pd.Series[Any]":
    """The class of each row, checked to have no gaps."""
    labels = as_column(y, "y")
    unlabelled = labels.index[labels.isna()]
    if len(unlabelled):
        raise ValueError(
            f"y has a missing label (NaN) in {len(unlabelled)} of its rows, first in row "
            f"{unlabelled[0]}. Fill those labels in, or drop those rows."
        )
    labels = labels.infer_objects()
    if labels.name in ("count", "proportion") and labels.index.dtype.kind not in "iu":
        raise ValueError("y holds class counts. Give the labels themselves, one for each row.")
    if labels.dtype.kind == "f" and (labels % 1 != 0).any():
        raise ValueError(
            "y holds continuous numbers or shares, and should hold a class for each row. Group "
            "numbers with pandas.cut(y, 3, labels=['low', 'middle', 'high']), or predict them "
            "with scikit-learn's DecisionTreeRegressor."
        )
    return labels


def class_counts(y: Any) -> dict[Any, int]:
    """How many rows each class has, in order of first appearance."""
    codes, classes = pd.factorize(as_labels(y))
    return dict(zip(classes.tolist(), np.bincount(codes).tolist(), strict=True))


def counts_of(y: Any) -> Any:
    """The class counts alone, as the `..._of` formulas take them."""
    return np.array([*class_counts(y).values()])


def entropy(y: Any) -> float:
    """The entropy of some labels, in bits.

    Parameters
    ----------
    y : sequence
        One class label for each row.

    Examples
    --------
    >>> entropy(["yes", "no"])
    1.0
    """
    return float(entropy_of(counts_of(y)))


def gini(y: Any) -> float:
    """The Gini impurity of some labels: the chance that two draws disagree.

    Parameters
    ----------
    y : sequence
        One class label for each row.

    Examples
    --------
    >>> gini(["yes", "no"])
    0.5
    """
    return float(gini_of(counts_of(y)))

"""Scoring every way to split some rows, and choosing one."""

from typing import Any

import numpy as np

from lessons.measures import (
    ROUNDING,
    Floats,
    entropy_of,
    entropy_terms,
    gain_of,
    gini_of,
    ratio_of,
    share_of,
)
from lessons.trees.node import Question
from lessons.trees.rows import Rows

IMPURITY = {"gain": entropy_of, "gain_ratio": entropy_of, "gini": gini_of}
NO_SPLIT = -1.0  # below any real gain
_COUNTS_AT_ONCE = 500_000  # keeps a wide table with many classes within memory


def check_criterion(criterion: Any) -> None:
    if not isinstance(criterion, str) or criterion not in IMPURITY:
        hint = " scikit-learn's 'entropy' is called 'gain' here." if criterion == "entropy" else ""
        raise ValueError(
            f"Unknown criterion {criterion!r}. Use 'gain' (ID3), 'gain_ratio' (C4.5) or "
            f"'gini' (CART).{hint}"
        )


class Splits:
    """Every split of `rows` on a run of columns, scored in one pass.

    Each bin stands for one candidate: cut just above this number, or set this category against
    the rest. In a multiway split, all the bins of a column stand for the same candidate.
    """

    def __init__(self, rows: Rows, columns: slice, criterion: str, binary: bool) -> None:
        self.table, self.first = rows.table, columns.start
        self.bins, counts = rows.tally(columns)
        self.column = column = self.table.column.take(self.bins) - self.first
        self.starts = starts = self.bins.searchsorted(self.table.first_bin[columns])
        numeric = self.table.is_numeric[columns]
        self.two_way = numeric | binary

        # Class counts: of the rows with no gap, of those inside each candidate, and of the rest.
        known = np.add.reduceat(counts, starts, axis=1)
        running = counts.cumsum(axis=1)
        running -= (running.take(starts, 1) - counts.take(starts, 1)).take(column, 1)
        inside = np.where(numeric[column], running, counts)
        outside = np.maximum(known.take(column, 1) - inside, 0.0)

        groups = np.concatenate((inside, outside, known), axis=1)
        sizes, impurity, n = np.add.reduce(groups), IMPURITY[criterion](groups), len(column)
        known_size = sizes[2 * n :][column]
        self.shares = share_of(sizes[: 2 * n].reshape(2, n), known_size)
        after = self._over_branches(self.shares * impurity[: 2 * n].reshape(2, n))
        gains = gain_of(impurity[2 * n :][column], after, known_size / rows.weight)
        self.gains = np.where(np.minimum(*self.shares) > ROUNDING, gains, NO_SPLIT)
        self.best_gains = np.maximum.reduceat(self.gains, starts)

    def _over_branches(self, terms: Any) -> Any:
        """Add up the terms for inside and outside, or else for all the values of a column."""
        every_value = np.add.reduceat(terms[0], self.starts)[self.column]
        return np.where(self.two_way[self.column], terms[0] + terms[1], every_value)

    def best_candidates(self) -> Any:
        """For each column, the first candidate that ties for its best gain."""
        tied = (self.gains >= (self.best_gains - ROUNDING)[self.column]).nonzero()[0]
        return tied[tied.searchsorted(self.starts)]

    def intrinsic_values(self) -> Any:
        return self._over_branches(entropy_terms(self.shares))[self.best_candidates()]

    def question(self, candidate: int) -> Question:
        column = self.first + self.column[candidate]
        name, values = self.table.names[column], self.table.values[column]
        level = self.table.level[self.bins[candidate]]
        if values is None:
            threshold = midpoint(level, self.table.level[self.bins[candidate + 1]])
            return Question(name, threshold, margin=threshold - float(level))
        singled_out = int(level) if self.two_way[column - self.first] else None
        return Question(name, None, values, singled_out)


def midpoint(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    # Between neighbouring floats the middle can round up, and would then separate nothing.
    return float(middle if middle < high else low)


class Contest:
    """Each attribute's best split of some rows, and which of them wins."""

    def __init__(self, rows: Rows, criterion: str, binary: bool) -> None:
        self._width = max(1, _COUNTS_AT_ONCE // (len(rows.index) * len(rows.counts)))
        self._runs = [
            Splits(rows, slice(first, first + self._width), criterion, binary)
            for first in range(0, len(rows.table.names), self._width)
        ]
        self.gains: Floats = np.concatenate([run.best_gains for run in self._runs])
        self.merits, self.mean_gain = self.gains, 0.0
        if criterion == "gain_ratio" and (candidates := self.gains[self.gains >= 0]).size:
            # C4.5's rule: the best ratio among the attributes with at least the mean gain.
            self.mean_gain = float(candidates.sum() / candidates.size)
            intrinsic = np.concatenate([run.intrinsic_values() for run in self._runs])
            eligible = self.gains >= self.mean_gain - ROUNDING
            self.merits = np.where(eligible, ratio_of(self.gains, intrinsic), NO_SPLIT)

    def winners(self) -> list[int]:
        """The columns that tie for first place; none if no attribute separates the rows."""
        enough = max(np.maximum.reduce(self.merits), 0.0) - ROUNDING
        winners: list[int] = (self.merits >= enough).nonzero()[0].tolist()
        return winners

    def question(self, column: int) -> Question | None:
        """The best question about one column, if any separates the rows."""
        if self.gains[column] < 0:
            return None
        run = self._runs[column // self._width]
        return run.question(run.best_candidates()[column % self._width])


def best_question(rows: Rows, criterion: str, binary: bool) -> Question | None:
    """The question to ask of these rows. A tie goes to the first column."""
    contest = Contest(rows, criterion, binary)
    winners = contest.winners()
    return contest.question(winners[0]) if winners else None

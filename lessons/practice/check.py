"""Check an answer: `check.entropy(y, 0.998)`. The right one is worked out from the data given.

A number passes within 0.002, which allows for rounding every step to three places. Where `table`
is offered, pass the whole Table that the rows came from, and more slips can be recognised.
"""

from dataclasses import replace
from typing import Any

from lessons import measures
from lessons.draw.words import listed
from lessons.practice import bank, slips
from lessons.practice.exercises import Number, Slip
from lessons.practice.feedback import UNANSWERED, Feedback, as_typed, is_blank
from lessons.tables.table import Table
from lessons.trees import scores
from lessons.trees.rows import Rows


def _whole(table: Any) -> Table:
    if not isinstance(table, Table):
        raise ValueError("table must be a Table, such as `melons`, not only its X or its y.")
    return table


def _also(number: Number, more: list[Slip]) -> Number:
    return replace(number, slips=[*more, *number.slips])


def entropy(y: Any, answer: Any, table: Table | None = None) -> Feedback:
    """Check the entropy of the labels y, in bits."""
    more: list[Slip] = []
    if table is not None:
        said = "This is an attribute's own entropy. Count the labels instead."
        more = [
            (measures.entropy_of(x.value_counts().to_numpy()), said)
            for _, x in _whole(table).X.items()
        ]
        more.append(
            (measures.entropy(table.y), "This is for the whole table. Use only these rows.")
        )
    return _also(slips.entropy(measures.counts_of(y)), more).check(answer)


def gini(y: Any, answer: Any) -> Feedback:
    """Check the Gini impurity of the labels y."""
    return slips.gini(measures.counts_of(y)).check(answer)


def information_gain(x: Any, y: Any, answer: Any, table: Table | None = None) -> Feedback:
    """Check the information gain of the column x about the labels y."""
    found, more = scores.score(x, y), []
    if table is not None and len(_whole(table)) > found.weight:
        said = "The root's entropy is reused. Start from the entropy of the rows in this branch."
        more.append((measures.entropy(table.y) - found.after, said))
        if found.attribute in table.X:
            said = "This is the gain on the whole table. Use only the rows in this branch."
            more.append((scores.information_gain(table.X[found.attribute], table.y), said))
    return _also(slips.information_gain(found), more).check(answer)


def gain_ratio(x: Any, y: Any, answer: Any) -> Feedback:
    """Check the gain ratio of the column x about the labels y."""
    return slips.gain_ratio(scores.score(x, y)).check(answer)


def gini_index(x: Any, y: Any, answer: Any, binary: bool = False) -> Feedback:
    """Check the Gini index of the column x; with `binary`, of its best two-way split."""
    said = "This gives each value its own branch. Set one value against the rest."
    multiway = (scores.gini_index(x, y), said)
    return _also(slips.gini_index(scores.score(x, y, "gini", binary)), [multiway]).check(answer)


def best_attribute(
    X: Any, y: Any, answer: Any, criterion: str = "gain", binary: bool = False
) -> Feedback:
    """Check the name of the attribute to split on. Any of those that tie is correct."""
    contest = scores.rivals(Rows.of(X, y), criterion, binary)
    if is_blank(answer):
        return UNANSWERED
    names = [str(found.attribute) for found in contest.scores]
    typed = str(answer).strip()
    matches = [i for i, name in enumerate(names) if as_typed(name) == as_typed(typed)]
    if not matches:
        return Feedback(False, f"Answer with a column's name, in quotes. They are {listed(names)}.")
    picked = names.index(typed) if typed in names else matches[0]
    if picked in contest.winners:
        tied = listed([names[i] for i in contest.winners])
        return Feedback(
            True, "Correct." + (f" Here {tied} tie." if len(contest.winners) > 1 else "")
        )
    return Feedback(False, "Not yet. " + _why_not(contest, picked))


def _why_not(contest: scores.Rivals, picked: int) -> str:
    found = contest.scores[picked]
    gains = [rival.gain for rival in contest.scores if rival.question]
    if found.question is None:
        return "That attribute has only one value in these rows, so it splits nothing."
    if picked in contest.below_mean and found.ratio >= contest.scores[contest.winners[0]].ratio:
        return "Its ratio is high, but C4.5 considers only attributes with at least the mean gain."
    if found.criterion == "gain_ratio" and found.gain >= max(gains) - measures.ROUNDING:
        return "That has the highest gain. Divide each gain by its intrinsic value, then compare."
    if found.criterion != "gain_ratio" and found.gain <= min(gains) + measures.ROUNDING:
        best = "lowest Gini index" if found.criterion == "gini" else "highest gain"
        return f"That one leaves the most impurity behind. Look for the {best}."
    return "Another attribute scores better. Work out the score of each, then compare."


def exercise(name: str, answer: Any) -> Feedback:
    """Check the answer to one of the notebooks' named exercises."""
    if name not in bank.exercises():
        raise ValueError(f"There is no exercise called {name!r}. Restore the name in this cell.")
    return bank.exercises()[name].check(answer)

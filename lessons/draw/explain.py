"""A tree in words: its rules, one row's path, and the decisions that pruned it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from lessons.draw import words
from lessons.draw.markup import Html, bold, line, table
from lessons.draw.tree import draw_tree
from lessons.draw.words import Lines, decimal, percent
from lessons.trees.estimator import TextbookTree
from lessons.trees.models import Names, frame_for, root_of
from lessons.trees.node import Node, Question
from lessons.trees.predict import class_shares, most_likely, visits
from lessons.trees.prune import Decision

_MOST_DECISIONS = 40


def _evidence(node: Node) -> str:
    if not node.weight:
        return "no training rows, so its parent's answer"
    if 0 < len(node.classes) <= 4:
        return words.tally(node.classes, node.counts)
    return words.counted(node.weight, "row")


def rules(model: Any, feature_names: Names = None, class_names: Names = None) -> Lines:
    """A tree as if-then rules, one line for each leaf, with the training rows behind it.

    Parameters
    ----------
    model
        A fitted TextbookTree or scikit-learn tree.
    feature_names, class_names : sequence, optional
        For a scikit-learn tree: names for its columns, and for its `classes_` in order.
    """
    root = root_of(model, feature_names, class_names)
    return Lines(
        "\n".join(
            f"{f'IF {words.place(root, path)} THEN' if path else 'ALWAYS'} "
            f"{words.answer(node)}  ({_evidence(node)})"
            for path, node in root.walk()
            if not node.children
        )
    )


def explain(model: Any, row: Any, feature_names: Names = None, class_names: Names = None) -> Lines:
    """One row's way through a tree, in words.

    Parameters
    ----------
    model
        A fitted TextbookTree or scikit-learn tree.
    row
        A dict, a Series such as `X.loc[8]`, a table of one row, or a list of values.
    feature_names, class_names : sequence, optional
        For a scikit-learn tree: names for its columns, and for its `classes_` in order.
    """
    root = root_of(model, feature_names, class_names)
    if isinstance(row, str) or not np.iterable(row):
        raise ValueError(f"explain takes the row itself, such as X.loc[{row!r}], not its id.")
    if not isinstance(row, pd.DataFrame):
        row = pd.DataFrame([dict(row)]) if isinstance(row, Mapping | pd.Series) else [list(row)]
    frame = frame_for(model, row, feature_names)
    if len(frame) != 1:
        raise ValueError(f"explain takes one row, not {len(frame)}. Pick one, such as X.iloc[0].")
    said: list[str] = []
    forks: list[Any] = []  # the paths at which the row was shared out
    for path, node, (_, weights), (ending, _) in visits(root, frame):
        indent = "    " * sum(path[: len(fork)] == fork for fork in forks)
        if path and path[:-1] in forks:
            taken = words.condition(*root.steps(path)[-1])
            said.append(f"{indent[2:]}If {taken} (weight {decimal(weights[0])}):")
        question = node.question
        if question is None:
            said.append(f"{indent}The leaf says {words.answer(node)} ({_evidence(node)}).")
            continue
        cell = frame[question.attribute].iloc[0]
        if pd.isna(cell) and question.gap_branch is None:
            forks.append(path)
        said.append(indent + _step(node, question, cell, unseen=len(ending) > 0))
    prediction = words.answer(node)
    if forks:
        shares = class_shares(root, frame)
        precedence = getattr(model, "class_precedence_", range(len(root.classes)))
        prediction = str(root.classes[most_likely(shares, precedence)[0]])
        mix = [f"{k} {decimal(p)}" for k, p in zip(root.classes, shares[0], strict=True) if p]
        said.append(f"Mixing the leaves by weight: {', '.join(mix)}.")
    return Lines("\n".join([*said, f"Prediction: {prediction}."]))


def _step(node: Node, question: Question, cell: Any, unseen: bool) -> str:
    name = question.attribute
    if pd.isna(cell):
        if question.gap_branch is None:
            return f"{name} is missing, so the row goes down every branch."
        side = words.branch_label(question, question.branches[question.gap_branch])
        return f"{name} is missing, and this node sends gaps down the branch {side}."
    if unseen:
        return (
            f"{name} is {cell}, never seen in training, so this node answers ({_evidence(node)})."
        )
    if question.threshold is not None:
        return f"{name} is {_compared(float(cell), question)}."
    if question.singled_out is not None and question.value not in (cell, str(cell)):
        return f"{name} is {cell}, not {question.value}."
    return f"{name} is {cell}."


def _compared(value: float, question: Question) -> str:
    """Such as "0.3, which is ≤ 0.35", with all the digits if rounding would make it false."""
    assert question.threshold is not None
    goes_left = value <= question.threshold
    shown = [words.number(value, abs(value) * 1e-6), words.threshold(question)]
    rounded, cut = (float(number.replace("−", "-")) for number in shown)
    if (rounded <= cut) != goes_left:
        shown = [words.number(value, 0), words.number(question.threshold, 0)]
    return f"{shown[0]}, which is {'≤' if goes_left else '>'} {shown[1]}"


def decisions_table(decisions: Sequence[Decision]) -> Markup:
    """Each node examined, the validation accuracy before and after, and the verdict."""
    if not decisions:
        return line("The tree is one leaf, so there was nothing to decide.")
    verdicts = {"split": ("leave as a leaf", "split"), "prune": ("keep", "prune")}
    rows = []
    for one in decisions[:_MOST_DECISIONS]:
        verdict = verdicts[one.change][one.accepted]
        scores = [
            f"{one.right_before}/{one.validation_rows}\u00a0=\u00a0{percent(one.accuracy_before)}",
            f"{one.right_after}/{one.validation_rows}\u00a0=\u00a0{percent(one.accuracy_after)}",
        ]
        where = words.place(one.root, one.path)
        rows.append(
            [
                where,
                f"{one.question.attribute}?",
                *scores,
                bold(verdict) if one.accepted else verdict,
            ]
        )
    after = "if split" if decisions[0].change == "split" else "if pruned"
    shown = table(["node", "question", "validation accuracy before", after, "verdict"], rows)
    if len(decisions) > len(rows):
        shown += line(
            f"These are the first {len(rows)} of {len(decisions):,}; decisions_ has them all."
        )
    return shown


def fitted_tree_html(tree: TextbookTree) -> str:
    """How a fitted tree displays: its picture, after its pruning decisions if it has any."""
    picture = draw_tree(tree)._repr_html_()
    if not hasattr(tree, "decisions_"):
        return picture
    return Html(decisions_table(tree.decisions_) + Markup(picture), "")._repr_html_()

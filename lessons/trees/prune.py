"""Pre- and post-pruning against validation rows, as in the watermelon book."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from lessons.measures import Floats
from lessons.trees.columns import labels_for
from lessons.trees.estimator import TextbookTree
from lessons.trees.node import Node, Path, Question
from lessons.trees.predict import Router, class_shares, most_likely, visits
from lessons.trees.rows import Part


class Decision(NamedTuple):
    """One verdict on one node, with the validation rows right before and after the change."""

    change: str  # what was tried: "split" or "prune"
    root: Node  # of the tree that was passed in
    path: Path
    question: Question
    right_before: int
    right_after: int
    validation_rows: int

    @property
    def accepted(self) -> bool:
        return self.right_after > self.right_before

    @property
    def accuracy_before(self) -> float:
        return self.right_before / self.validation_rows

    @property
    def accuracy_after(self) -> float:
        return self.right_after / self.validation_rows


def _votes_as_leaf(node: Node, rows: Part) -> Floats:
    return rows[1][:, None] * node.shares


class _Validation:
    """The validation rows, and how the tree does on them as it changes.

    A node's *votes* are what it adds to the class shares of the rows that reach it. A row with a
    gap collects votes from several nodes, so each change is judged on the running total.
    """

    def __init__(self, tree: TextbookTree, X: Any, y: Any) -> None:
        if not isinstance(tree, TextbookTree):
            raise TypeError(
                f"This pruning needs a TextbookTree, not a {type(tree).__name__}. "
                "Prune scikit-learn's trees with ccp_alpha."
            )
        self.tree, self.frame = tree, tree.aligned(X)
        number = {label: k for k, label in enumerate(tree.root_.classes)}
        labels = labels_for(X, y, len(self.frame))
        self.labels = np.array([number.get(k, -1) for k in labels.tolist()])
        if (self.labels < 0).all():
            raise ValueError(
                f"No validation label is among the tree's classes, {list(number)}. "
                "Spell the labels as in training."
            )
        self.router = Router(self.frame)
        self.decisions: list[Decision] = []

    def start_from(self, root: Node) -> None:
        self.shares = class_shares(root, self.frame)
        self.scratch = np.zeros_like(self.shares)
        self.right = self._count_right(self.shares, self.labels)

    def votes_as_question(self, node: Node, rows: Part, below: dict[Node, Floats]) -> Floats:
        """A child votes as `below` says, or as a leaf if it is not there."""
        parts, unseen = self.router.step(node, rows)
        self.scratch[rows[0]] = 0
        self.scratch[unseen[0]] = _votes_as_leaf(node, unseen)
        for branch, part in parts.items():
            child = node.children[branch]
            votes = below.pop(child) if child in below else _votes_as_leaf(child, part)
            self.scratch[part[0]] += votes
        return self.scratch[rows[0]]

    def decide(
        self, change: str, path: Path, node: Node, rows: Part | None, below: dict[Node, Floats]
    ) -> bool:
        """Try to split or prune the node that `rows` reach. Only a strict gain is kept."""
        gained = 0
        if rows is not None:
            asking, leaf = self.votes_as_question(node, rows, below), _votes_as_leaf(node, rows)
            now, labels = self.shares[rows[0]], self.labels[rows[0]]
            tried = now + (asking - leaf if change == "split" else leaf - asking)
            gained = self._count_right(tried, labels) - self._count_right(now, labels)
            if gained > 0:
                self.shares[rows[0]] = tried
            elif change == "prune":
                below[node] = asking
        assert node.question is not None
        score = self.right, self.right + gained, len(self.labels)
        self.decisions.append(Decision(change, self.tree.root_, path, node.question, *score))
        self.right += max(gained, 0)
        return gained > 0

    def result(self, root: Node) -> TextbookTree:
        pruned = self.tree.with_root(root)
        pruned.decisions_ = self.decisions
        return pruned

    def _count_right(self, shares: Floats, labels: Any) -> int:
        return int(np.count_nonzero(most_likely(shares, self.tree.class_precedence_) == labels))


def pre_prune(tree: TextbookTree, X_val: Any, y_val: Any) -> TextbookTree:
    """Go down from the root, and make a split only if it raises validation accuracy.

    Parameters
    ----------
    tree : TextbookTree
        A fitted tree. It is left unchanged.
    X_val, y_val
        Validation rows and their labels, not used in fitting.

    Returns
    -------
    TextbookTree
        A new tree. It displays with its `decisions_`, one for each node examined.
    """
    validation = _Validation(tree, X_val, y_val)
    validation.start_from(tree.root_.as_leaf())
    split: set[Path] = set()
    waiting: deque[tuple[Path, Node, Part | None]] = deque()
    waiting.append(((), tree.root_, validation.router.everything))
    while waiting:
        path, node, rows = waiting.popleft()
        if node.children and validation.decide("split", path, node, rows, {}) and rows:
            split.add(path)
            parts, _ = validation.router.step(node, rows)
            waiting += [((*path, b), child, parts.get(b)) for b, child in node.children.items()]
    return validation.result(tree.root_.trimmed(lambda path: path not in split))


def post_prune(tree: TextbookTree, X_val: Any, y_val: Any) -> TextbookTree:
    """Go up from the deepest question, and make it a leaf if that raises validation accuracy.

    Parameters
    ----------
    tree : TextbookTree
        A fitted tree. It is left unchanged.
    X_val, y_val
        Validation rows and their labels, not used in fitting.

    Returns
    -------
    TextbookTree
        A new tree. It displays with its `decisions_`, one for each node examined.
    """
    validation = _Validation(tree, X_val, y_val)
    validation.start_from(tree.root_)
    questions = [(path, node) for path, node in tree.root_.walk() if node.children]
    pruned: set[Path] = set()
    below: dict[Node, Floats] = {}
    reaching = {v.node: v.arriving for v in visits(tree.root_, validation.frame) if v.node.children}
    for path, node in sorted(questions, key=lambda found: -len(found[0])):
        if validation.decide("prune", path, node, reaching.pop(node, None), below):
            pruned.add(path)
    return validation.result(tree.root_.trimmed(pruned.__contains__))

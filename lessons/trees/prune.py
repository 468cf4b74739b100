"""Pre- and post-pruning against validation rows, as in the watermelon book."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from lessons.measures import Floats
from lessons.trees.columns import labels_for
from lessons.trees.estimator import TextbookTree
from lessons.trees.node import Node, Path, Question
from lessons.trees.predict import class_shares, most_likely, visits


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
        self.labels = np.array([number.get(k, -1) for k in labels_for(self.frame, y).tolist()])
        if (self.labels < 0).all():
            raise ValueError(
                f"No validation label is among the tree's classes, {list(number)}. "
                "Spell the labels as in training."
            )
        self.visits = {visit.path: visit for visit in visits(tree.root_, self.frame)}
        self.decisions: list[Decision] = []

    def start_from(self, root: Node) -> None:
        self.shares = class_shares(root, self.frame)
        self.scratch = np.zeros_like(self.shares)
        self.right = self._count_right(self.shares, self.labels)

    def votes_as_leaf(self, path: Path) -> Floats:
        visit = self.visits[path]
        return visit.arriving[1][:, None] * visit.node.shares

    def votes_as_question(self, path: Path, below: dict[Path, Floats]) -> Floats:
        """A child votes as `below` says, or as a leaf if it is not there."""
        _, node, (index, _), (unseen, weights) = self.visits[path]
        self.scratch[index] = 0
        self.scratch[unseen] = weights[:, None] * node.shares
        for child in [(*path, branch) for branch in node.children]:
            if child in self.visits:
                votes = below.pop(child) if child in below else self.votes_as_leaf(child)
                self.scratch[self.visits[child].arriving[0]] += votes
        return self.scratch[index]

    def decide(self, change: str, path: Path, node: Node, below: dict[Path, Floats]) -> bool:
        """Try to split or prune one node. Only a strict gain is kept."""
        gained = 0
        if path in self.visits:
            index = self.visits[path].arriving[0]
            asking, leaf = self.votes_as_question(path, below), self.votes_as_leaf(path)
            now, labels = self.shares[index], self.labels[index]
            tried = now + (asking - leaf if change == "split" else leaf - asking)
            gained = self._count_right(tried, labels) - self._count_right(now, labels)
            if gained > 0:
                self.shares[index] = tried
            elif change == "prune":
                below[path] = asking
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
    waiting: deque[tuple[Path, Node]] = deque([((), tree.root_)])
    while waiting:
        path, node = waiting.popleft()
        if node.children and validation.decide("split", path, node, {}):
            split.add(path)
            waiting += [((*path, branch), child) for branch, child in node.children.items()]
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
    below: dict[Path, Floats] = {}
    for path, node in sorted(questions, key=lambda found: -len(found[0])):
        if validation.decide("prune", path, node, below):
            pruned.add(path)
    return validation.result(tree.root_.trimmed(pruned.__contains__))

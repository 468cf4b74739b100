"""One node type, for our trees and scikit-learn's alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons.measures import Floats, Ints

Path = tuple[Any, ...]
"""The branches that lead from the root to a node. The root's path is ()."""


@dataclass(slots=True)
class Question:
    """What a node asks: a number against a threshold, which value, or one value or not."""

    attribute: Any
    threshold: float | None = None
    values: tuple[Any, ...] = ()  # every category that training saw in this column
    singled_out: int | None = None  # in a binary split, the position in `values` asked about
    gap_branch: int | None = None  # scikit-learn sends a gap down one branch; we share it out
    margin: float = np.inf  # from the threshold to the nearest training value

    @property
    def branches(self) -> tuple[Any, ...]:
        if self.threshold is not None:
            return ("<=", ">")
        return self.values if self.singled_out is None else ("==", "!=")

    @property
    def value(self) -> Any:
        """The category that a binary split sets against the rest; otherwise None."""
        return None if self.singled_out is None else self.values[self.singled_out]

    def answers(self, cells: Floats) -> Ints:
        """Each encoded cell's branch number. With n branches, a gap is n and a new value n + 1."""
        gap = len(self.branches)
        if self.threshold is not None:
            answers: Any = cells > self.threshold
        else:
            answers = cells if self.singled_out is None else cells != self.singled_out
            answers = np.where(cells < 0, gap + 1, answers)
        for_gaps = gap if self.gap_branch is None else self.gap_branch
        return np.where(np.isnan(cells), for_gaps, answers).astype(np.intp)


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A place in a tree, and the training rows that reached it.

    Attributes
    ----------
    prediction
        The class that this node answers with (a number, in a regression tree).
    classes, counts, shares : tuple
        The tree's classes, the weight of training rows in each, and those weights as shares.
        An empty leaf has its parent's shares. A regression tree has no classes and one count.
    attribute, threshold
        The column asked about (None in a leaf), and where it is cut (None unless numeric).
    children : dict
        Branch -> Node; empty in a leaf. A branch is a category, "<=" or ">" at a threshold, and
        "==" or "!=" where one category (`question.value`) stands against the rest.
    """

    prediction: Any
    classes: tuple[Any, ...]
    counts: tuple[float, ...]
    shares: tuple[float, ...]
    question: Question | None = None
    children: dict[Any, Node] = field(default_factory=dict)

    @property
    def attribute(self) -> Any:
        return self.question.attribute if self.question else None

    @property
    def threshold(self) -> float | None:
        return self.question.threshold if self.question else None

    @property
    def weight(self) -> float:
        return sum(self.counts)

    @property
    def depth(self) -> int:
        """The number of questions on the longest path down from here."""
        return sum(1 for _ in self.levels()) - 1

    @property
    def n_leaves(self) -> int:
        return sum(not node.children for level in self.levels() for node in level)

    def as_leaf(self) -> Node:
        return Node(self.prediction, self.classes, self.counts, self.shares)

    def empty_leaf(self) -> Node:
        """The leaf for a branch that no training row took."""
        return Node(self.prediction, self.classes, (0.0,) * len(self.counts), self.shares)

    def at(self, path: Path) -> Node:
        node = self
        for branch in path:
            node = node.children[branch]
        return node

    def nearest(self, path: Path) -> Path:
        """As much of `path` as this tree has."""
        node = self
        for depth, branch in enumerate(path):
            if branch not in node.children:
                return path[:depth]
            node = node.children[branch]
        return path

    def steps(self, path: Path) -> list[tuple[Question, Any]]:
        """The question asked and the branch taken at each step along `path`."""
        steps, node = [], self
        for branch in path:
            assert node.question is not None
            steps.append((node.question, branch))
            node = node.children[branch]
        return steps

    # Nothing below recurses, since a tree can be deeper than Python's stack is comfortable with.

    def walk(self) -> Iterator[tuple[Path, Node]]:
        """Every node with its path: parents first, branches in order."""
        waiting: list[tuple[Path, Node]] = [((), self)]
        while waiting:
            path, node = waiting.pop()
            yield path, node
            if node.children:
                waiting += [((*path, b), child) for b, child in reversed(node.children.items())]

    def trimmed(self, is_leaf: Callable[[Path], bool]) -> Node:
        """A copy in which the nodes that `is_leaf` picks have lost their branches."""
        root = self.as_leaf()
        waiting: list[tuple[Path, Node, Node]] = [((), self, root)]
        while waiting:
            path, original, copy = waiting.pop()
            if is_leaf(path):
                continue
            copy.question, copy.children = original.question, dict(original.children)
            for branch, child in original.children.items():
                if child.children:
                    copy.children[branch] = child.as_leaf()
                    waiting.append(((*path, branch), child, copy.children[branch]))
        return root

    def cut(self, depth: int) -> Node:
        """A copy that asks at most `depth` questions."""
        return self.trimmed(lambda path: len(path) >= depth)

    def levels(self) -> Iterator[list[Node]]:
        level = [self]
        while level:
            yield level
            level = [child for node in level for child in node.children.values()]

    def __reduce__(self) -> tuple[Any, ...]:
        nodes = list(dict.fromkeys(node for level in self.levels() for node in level))
        number = {node: i for i, node in enumerate(nodes)}
        fields = [(n.prediction, n.classes, n.counts, n.shares, n.question) for n in nodes]
        links = [{branch: number[child] for branch, child in n.children.items()} for n in nodes]
        return _relinked, (fields, links)

    def __repr__(self) -> str:
        asks = f"attribute={self.attribute!r}, " if self.question else ""
        return f"Node({asks}prediction={self.prediction!r}, weight={self.weight:g})"


def _relinked(fields: list[tuple[Any, ...]], links: list[dict[Any, int]]) -> Node:
    nodes = [Node(*values) for values in fields]
    for node, children in zip(nodes, links, strict=True):
        node.children = {branch: nodes[i] for branch, i in children.items()}
    return nodes[0]

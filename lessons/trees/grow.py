"""The one grower behind ID3, C4.5 and CART."""

from lessons.measures import ROUNDING
from lessons.trees.node import Node
from lessons.trees.rows import Rows
from lessons.trees.splits import best_question

DEPTH_LIMIT = 500


def grow(rows: Rows, criterion: str, binary: bool, max_depth: int | None, depth: int = 0) -> Node:
    """Grow a tree: ask the best question, then grow a tree for each answer."""
    node = rows.leaf()
    if rows.all_one_class or rows.weight <= 1 + ROUNDING or depth == max_depth:
        return node

    node.question = best_question(rows, criterion, binary)
    if node.question is None:  # the rows agree on every attribute
        return node
    if depth == DEPTH_LIMIT:
        raise ValueError(f"The tree is over {DEPTH_LIMIT} levels deep. Set a smaller max_depth.")

    node.children = dict.fromkeys(node.question.branches, node.empty_leaf())
    for branch, part in rows.divide(node.question).items():
        node.children[branch] = grow(part, criterion, binary, max_depth, depth + 1)
    return node

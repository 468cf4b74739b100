"""Reading any fitted tree, ours or scikit-learn's, as nodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from lessons.trees.columns import as_frame, has_names, require_columns
from lessons.trees.estimator import TextbookTree
from lessons.trees.node import Node, Question

Names = Sequence[Any] | None


def root_of(model: Any, feature_names: Names = None, class_names: Names = None) -> Node:
    """The top node of a TextbookTree or a scikit-learn tree. A Node is its own root."""
    if not isinstance(model, Node):
        check_is_fitted(model)
    if isinstance(model, Node | TextbookTree):
        if feature_names is not None or class_names is not None:
            raise ValueError(
                "A TextbookTree takes its names from its table. Fit it on a DataFrame with the "
                "column names and labels that you want."
            )
        return model if isinstance(model, Node) else model.root_
    if not hasattr(model, "tree_") or model.n_outputs_ != 1:
        raise TypeError(
            f"Expected one decision tree with one target, not this {type(model).__name__}. "
            "A forest keeps its trees in estimators_, and a pipeline's last step is pipeline[-1]."
        )
    attributes = _attributes(model, feature_names)
    classes = named("class_names", class_names, getattr(model, "classes_", np.empty(0)).tolist())
    tree = model.tree_
    nodes = [
        _leaf(tuple(classes), values, weight)
        for values, weight in zip(
            tree.value[:, 0].tolist(), tree.weighted_n_node_samples.tolist(), strict=True
        )
    ]
    for i in np.flatnonzero(tree.children_left >= 0):
        gap_branch = 0 if tree.missing_go_to_left[i] else 1
        attribute, threshold = attributes[tree.feature[i]], float(tree.threshold[i])
        nodes[i].question = Question(attribute, threshold, gap_branch=gap_branch)
        nodes[i].children = {"<=": nodes[tree.children_left[i]], ">": nodes[tree.children_right[i]]}
    return nodes[0]


def frame_for(model: Any, X: Any, feature_names: Names = None) -> pd.DataFrame:
    """X as the model sees it, under the names that its nodes ask about."""
    if isinstance(model, TextbookTree):
        return model.aligned(X)
    frame = as_frame(X)
    if isinstance(model, Node):
        asked = dict.fromkeys(node.attribute for _, node in model.walk() if node.question)
        return require_columns(frame, list(asked))
    names = _attributes(model, feature_names)
    if set(names) <= set(frame.columns):
        frame = frame[names]
    elif has_names(X) and hasattr(model, "feature_names_in_"):
        frame = require_columns(frame, model.feature_names_in_.tolist())
    elif frame.shape[1] != len(names):
        raise ValueError(f"The tree was trained on {len(names)} columns, not {frame.shape[1]}.")
    # scikit-learn rounds to float32 before it compares with a threshold.
    return frame.astype(np.float32).set_axis(names, axis="columns")


def _attributes(model: Any, feature_names: Names) -> list[Any]:
    numbered = [f"x{i}" for i in range(model.n_features_in_)]
    return named(
        "feature_names", feature_names, list(getattr(model, "feature_names_in_", numbered))
    )


def named(option: str, given: Names, own: list[Any]) -> list[Any]:
    if given is not None and len(given) != len(own):
        raise ValueError(f"{option} has {len(given)} names, but this tree needs {len(own)}.")
    return own if given is None else pd.Index(given).tolist()


def _leaf(classes: tuple[Any, ...], values: list[float], weight: float) -> Node:
    if not classes:
        return Node(values[0], (), (weight,), (1.0,))
    counts = tuple(share * weight for share in values)
    return Node(classes[values.index(max(values))], classes, counts, tuple(values))

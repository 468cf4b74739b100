"""Numbers, branches and paths, written as a person would write them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lessons.trees.node import Node, Path, Question


class Lines(str):
    """Text that a notebook shows as it stands, without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def short(label: Any, most: int = 32) -> str:
    words = str(label)
    return words if len(words) <= most else words[: most - 1] + "…"


def decimal(value: float, places: int = 3) -> str:
    """A score, such as 0.381. The first rounding keeps 0.0625 the same on every processor."""
    nudged = round(value, 11) * (1 + 1e-12)  # halves round up, as by hand
    return f"{round(nudged, places) + 0.0:.{places}f}".replace("-", "−")


def percent(share: float) -> str:
    return decimal(share * 100, 1) + "%"


def amount(weight: float) -> str:
    """A number of rows, which gaps can make fractional."""
    if weight == int(weight):
        return str(int(weight))
    return decimal(weight, 2).rstrip("0").rstrip(".")


def counted(weight: float, noun: str, plural: str | None = None) -> str:
    number = amount(weight)
    return f"{number} {noun if number == '1' else plural or noun + 's'}"


def fraction(part: float, whole: float) -> str:
    return f"{amount(part)}/{amount(whole)}"


def number(value: float, within: float = np.inf) -> str:
    """A measurement, in the fewest digits that stay close to it, and no further than `within`."""
    if not np.isfinite(value):
        return str(value)
    tolerance = min(abs(value) * 1e-4, 0.004, within)
    digits = next(d for d in range(1, 18) if abs(float(f"{value:.{d}g}") - value) <= tolerance)
    return repr(float(f"{value:.{digits}g}") + 0.0).removesuffix(".0").replace("-", "−")


def threshold(question: Question) -> str:
    """Rounded only as far as still sends every training row the same way."""
    assert question.threshold is not None
    return number(question.threshold, question.margin / 2)


def branch_label(question: Question, branch: Any) -> str:
    if question.threshold == np.inf:  # scikit-learn's way to ask only whether there is a gap
        return "known" if branch == "<=" else "missing"
    if question.threshold is not None:
        return f"{'≤' if branch == '<=' else '>'} {threshold(question)}"
    if question.singled_out is None:
        return str(branch)
    if branch == "==":
        return str(question.value)
    only_other = len(question.values) == 2
    return str(question.values[1 - question.singled_out]) if only_other else f"not {question.value}"


def _is_a_bound(question: Question) -> bool:
    return question.threshold not in (None, np.inf)


def condition(question: Question, branch: Any) -> str:
    """Such as "texture is clear" or "sugar ≤ 0.126"."""
    verb = " " if _is_a_bound(question) else " is "
    return f"{question.attribute}{verb}{branch_label(question, branch)}"


def conditions(root: Node, path: Path) -> list[str]:
    """What is true of the rows at `path`. Of several bounds on a number, the tightest stay."""
    about: dict[Any, dict[Any, Question]] = {}
    for step, (question, branch) in enumerate(root.steps(path)):
        topic = (question.attribute,) if _is_a_bound(question) else step
        about.setdefault(topic, {})[branch] = question
    said = []
    for asked in about.values():
        if len(asked) == 2:
            said.append(f"{threshold(asked['>'])} < {condition(asked['<='], '<=')}")
        else:
            said += [condition(question, branch) for branch, question in asked.items()]
    return said


def place(root: Node, path: Path) -> str:
    return " and ".join(conditions(root, path)) or "the root"


def tally(classes: Sequence[Any], counts: Sequence[float]) -> str:
    """Such as "2 no, 7 yes". Classes that are themselves numbers are set apart from the counts."""
    present = [(k, n) for k, n in zip(classes, counts, strict=True) if n or len(classes) <= 3]
    if len(present) > 4:
        return f"{len(present)} classes"
    return ", ".join(
        f"{amount(n)} of class {k}" if str(k)[:1].isdigit() else f"{amount(n)} {k}"
        for k, n in present
    )


def answer(node: Node) -> str:
    return str(node.prediction) if node.classes else number(node.prediction)


def listed(items: Sequence[Any]) -> str:
    """Such as "a, b and c"."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last

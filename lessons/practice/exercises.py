"""The three kinds of exercise: a number, a choice and a function."""

import copy
import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from lessons.draw.words import listed
from lessons.practice.feedback import UNANSWERED, Feedback, as_typed, is_blank

TOLERANCE = 0.002
"""Rounding each step to three places moves a gain by 0.001 at most; this is twice that."""

Slip = tuple[float, str]
"""The value that a known wrong method gives, and what to say about it."""


def _as_number(answer: Any) -> float | None:
    try:
        if isinstance(answer, str):
            typed = as_typed(answer).replace("−", "-").replace(" ", "")
            return float(Fraction(typed.removesuffix("%"))) / (100 if "%" in typed else 1)
        return None if isinstance(answer, bool) else float(np.asarray(answer).item())
    except (TypeError, ValueError, ArithmeticError):
        return None


@dataclass(frozen=True)
class Number:
    right: float
    slips: Sequence[Slip] = ()

    def check(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return UNANSWERED
        value = _as_number(answer)
        if value is not None and _near(value, self.right):
            return Feedback(True, "Correct.")
        return Feedback(False, self._what_went_wrong(value))

    def _what_went_wrong(self, value: float | None) -> str:
        if value is None:
            return "The answer should be one number, such as 0.25, with no comma, words or units."
        if not math.isfinite(value):
            return (
                f"That is {value}, which usually comes from log 0 or from dividing by 0. "
                "A class or a branch with no rows adds nothing to the sum: leave it out."
            )
        nearest = sorted(self.slips, key=lambda slip: abs(value - slip[0]))
        if fits := list(dict.fromkeys(said for wrong, said in nearest if _near(value, wrong))):
            return "Not yet. " + "\nAnother slip gives the same number. ".join(fits[:3])
        if 1 < value <= 100 and _near(value / 100, self.right):
            return "That looks like a percentage. Divide it by 100 to give a share."
        if abs(value - self.right) <= 5 * TOLERANCE:
            return "Close, but not close enough. Keep three decimals at every step."
        return "Not yet. Check your counts, then go through the steps one at a time."


def _near(value: float, target: float) -> bool:
    return abs(value - target) <= TOLERANCE + 1e-12


@dataclass(frozen=True)
class Choice:
    right: str
    explanations: dict[str, str]

    def check(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return UNANSWERED
        letter = as_typed(answer)
        if letter not in self.explanations:
            letters = listed([f'"{option}"' for option in self.explanations])
            return Feedback(False, f"Answer with one letter, in quotes. The options are {letters}.")
        if letter != self.right:
            return Feedback(False, f"Not yet. {self.explanations[letter]}")
        others = [f"Why not {k}: {why}" for k, why in self.explanations.items() if k != letter]
        return Feedback(True, "\n".join([f"Correct. {self.explanations[letter]}", *others]))


@dataclass(frozen=True)
class Function:
    right: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]  # the arguments of each call

    def check(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return UNANSWERED
        if not callable(answer):
            return Feedback(False, "Pass the function itself: its name, with no brackets after it.")
        cases = sorted(self.cases, key=_size)
        results = [_attempt(answer, case) for case in cases]
        if all(result is None or result is ... for result in results):
            return Feedback(False, f"{UNANSWERED.message} The function must return its result.")
        for case, result in zip(cases, results, strict=True):
            call = f"{getattr(answer, '__name__', 'your_function')}({', '.join(map(repr, case))})"
            if isinstance(result, BaseException):
                outcome = f"it raises {type(result).__name__}: {str(result).rstrip('.')}"
            elif not _same(result, expected := self.right(*case)):
                outcome = f"it returns {_shown(result)}, and should return {_shown(expected)}"
            else:
                continue
            return Feedback(False, f"Not yet. The smallest input that fails is {call}: {outcome}.")
        return Feedback(True, f"Correct, on all {len(cases)} inputs that were tried.")


def _size(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + sum(map(_size, value)) if isinstance(value, list | tuple) else 1


def _attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*copy.deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def _same(result: Any, expected: Any) -> bool:
    if isinstance(expected, str):
        return isinstance(result, str) and result == expected
    if isinstance(expected, list | tuple):
        items = result.tolist() if hasattr(result, "tolist") else result
        is_sequence = isinstance(items, list | tuple) and len(items) == len(expected)
        return is_sequence and all(map(_same, items, expected))
    value = None if isinstance(result, str) else _as_number(result)
    return value is not None and abs(value - expected) <= 0.0005


def _shown(value: Any) -> str:
    return f"{value + 0.0:.4g}" if isinstance(value, float) else f"{value!r:.200}"


Exercise = Number | Choice | Function

"""Thresholds and missing values."""

from itertools import pairwise

from lessons.practice.exercises import Choice, Exercise, Function

EXERCISES: dict[str, Exercise] = {
    "midpoints": Function(
        lambda values: [(low + high) / 2 for low, high in pairwise(sorted(set(values)))],
        [([5],), ([1, 2],), ([4, 4],), ([9, 1, 3],), ([2, 0.5, 2, -1, 8],)],
    ),
    "why-rho": Choice(
        "b",
        {
            "a": "On its two known rows it separates the classes perfectly.",
            "b": "It would look perfect, while telling us nothing about the other 998 rows.",
            "c": "Each attribute has its own ρ: the share of rows in which it is known.",
        },
    ),
}

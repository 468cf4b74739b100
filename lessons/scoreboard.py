"""Summing up a fair contest between models."""

from typing import Any

import pandas as pd

from lessons.measures import ROUNDING


def scoreboard(scores: Any, places: int = 1) -> pd.DataFrame:
    """Each model's mean and spread, and how often it beat the first model on the same split.

    Parameters
    ----------
    scores : dict or DataFrame
        Model name -> its scores as shares, one for each split, all on the same splits.
    places : int, default=1
        Decimal places for the percentages.
    """
    if len({len(values) for _, values in scores.items()}) != 1:
        raise ValueError("Every model needs one score for each split. Use the same splits for all.")
    table = pd.DataFrame(scores)
    first, lead = table.columns[0], table.sub(table.iloc[:, 0], axis=0)
    board = (100 * table).agg(["mean", "std"]).T.round(places).add_suffix(" %")
    outcomes = {
        f"beats {first}": lead > ROUNDING,
        "ties": lead.abs() <= ROUNDING,
        "loses": lead < -ROUNDING,
    }
    for name, happened in outcomes.items():
        board[name] = ["", *happened.sum().iloc[1:]]
    return board

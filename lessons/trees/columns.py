"""From a learner's table to the checked, numbered columns that a tree works on."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types
from scipy import sparse

from lessons.measures import Floats, as_labels


def _is_records(X: Any) -> bool:
    return isinstance(X, list | tuple) and bool(X) and isinstance(X[0], Mapping)


def has_names(X: Any) -> bool:
    return isinstance(X, pd.DataFrame) or _is_records(X)


def as_frame(X: Any) -> pd.DataFrame:
    """X as a DataFrame with rows and columns. Unnamed columns become x0, x1, ..."""
    if sparse.issparse(X):
        raise TypeError("X is sparse, and this tree needs a dense table. Pass X.toarray().")
    if _is_records(X):
        X = pd.DataFrame(X)
    if not isinstance(X, pd.DataFrame):
        # A list keeps its numbers as numbers, even beside strings.
        cells = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
        if cells.ndim != 2 and cells.size:
            raise ValueError(
                f"X must be a table of rows and columns, but its shape is {cells.shape}. Reshape "
                "your data: X[['name']] is one column, and X.loc[[i]] or [a_dict] is one row."
            )
        X = pd.DataFrame(cells).add_prefix("x")
    frame: pd.DataFrame = X
    if len(frame) == 0:
        raise ValueError("X has no rows. Give at least one.")
    if frame.shape[1] == 0:
        raise ValueError(
            f"X has 0 feature(s) (shape={frame.shape}) while a minimum of 1 is required. "
            "Give at least one column."
        )
    if frame.columns.has_duplicates:
        twin = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"X has two columns called {twin!r}. Rename or drop one.")
    return frame


def require_same_order(X: Any, y: Any) -> None:
    """Rows and labels pair up by position, so sorting only one of them would scramble them."""
    if not all(isinstance(part, pd.Series | pd.DataFrame) for part in (X, y)) or len(X) != len(y):
        return
    if not X.index.equals(y.index) and X.index.isin(y.index).all():
        raise ValueError(
            "The rows and the labels have the same ids in different orders. Pass y.loc[X.index] "
            "to match them by id, or y.tolist() to match them by position."
        )


def labels_for(X: Any, y: Any, rows: int) -> "pd.Series[Any]":
    """The labels, checked to be one for each of the `rows` of X, in the same order."""
    require_same_order(X, y)
    labels = as_labels(y)
    if len(labels) != rows:
        raise ValueError(
            f"The lengths differ: there are {rows} rows but {len(labels)} labels. "
            "Select the same rows from both."
        )
    return labels


def categories(column: "pd.Series[Any]") -> tuple[Any, ...] | None:
    """A categorical column's values, in order of first appearance; None if it is numeric."""
    known = column.dropna().infer_objects() if column.dtype == object else column
    if types.is_complex_dtype(known):
        raise ValueError(f"Complex data not supported: make column {column.name!r} real.")
    if known.dtype.kind in "mM":
        raise ValueError(
            f"Column {column.name!r} holds dates or times. Turn them into numbers (a year, a "
            "count of days) or into categories with .astype(str)."
        )
    if types.is_numeric_dtype(known) and not types.is_bool_dtype(known):
        return None
    try:
        distinct = known.drop_duplicates().dropna()
        values = tuple(distinct.tolist())
        hash(values)
    except TypeError as error:
        raise TypeError(
            f"Column {column.name!r} holds a list or the like, but each cell of the X argument "
            "must be a string or a number."
        ) from error
    if isinstance(known.dtype, pd.CategoricalDtype) and known.dtype.ordered:
        return tuple(distinct.sort_values().tolist())
    return values


def encode(column: "pd.Series[Any]", values: tuple[Any, ...] | None) -> Floats:
    """Numbers as they are; categories as positions in `values`. A gap is NaN, a new value −1."""
    if values is None:
        try:
            return column.to_numpy(dtype=np.float64, na_value=np.nan)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"Column {column.name!r} held numbers in training, but not here ({error}). "
                "Give numbers, with NaN for a gap."
            ) from error
    codes, distinct = pd.factorize(column)
    position = {value: i for i, value in enumerate(values)}
    # A category read from a file as "2" or "TRUE" is the same one as 2 or True.
    retyped = {(not isinstance(value, str), _spelt(value)): i for value, i in position.items()}
    found = [
        position.get(value, retyped.get((isinstance(value, str), _spelt(value)), -1))
        for value in distinct.tolist()
    ]
    return np.array([*found, np.nan])[codes]  # a gap's code, −1, picks the NaN


def _spelt(value: Any) -> str:
    return str(value).casefold().removesuffix(".0")


def require_columns(frame: pd.DataFrame, names: list[Any]) -> pd.DataFrame:
    """The named columns of `frame`, in that order."""
    absent = [name for name in names if name not in frame.columns]
    if absent:
        raise ValueError(
            f"The tree was trained with the column {absent[0]!r}, which is absent here. "
            "Add it; where its value is unknown, fill it with NaN."
        )
    return frame[names]

"""`read_table`: which column is the label, which are attributes, and which are set aside."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from lessons.tables.cells import plain, quoted, some
from lessons.tables.files import File, open_file
from lessons.tables.grid import Grid, grid_of
from lessons.tables.kinds import Column, decimal_marks
from lessons.tables.options import GAP_MARKS, KINDS, Options
from lessons.tables.table import NO_MATH, Table

MOST_CLASSES = 200
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])id|^id[\W_].*|^\W*(index|row|no|nr|num|number|serial|#|unnamed: \d+)\.?"
    r"|(row|student|serial|sample|case|roll|employee|code)[ _.]?(no|number)\.?"
    r"|\w[ _.]+no\.?|^s/?n)$"
    r"|[a-z]I[dD]$|([编序学生工]号|編號|序號|ID号?)$"
)
_ROW_NAME = re.compile(
    r"(?i)n|i|day|example|instance|sample|case|obs\w*|record|item|entry|line|trial|person|student"
    r"|customer|patient|subject|participant|respondent|样本|天"
)
_TOO_LONG_FOR_CHANCE = 12  # rows that count up one by one
_MEASURE_NAME = re.compile(
    r"(^|[\W_])(x\d?|age|(hour|year|month|week|minute|second)s?|days|time|size|weight|height|length"
    r"|depth|dose|score|count|level|price|distance|temp\w*|experience)($|[\W_])|年龄|时|量|度|数",
    re.I,
)
_AN_ID, _FREE_TEXT = "an id", "a different text in most rows"


@dataclass(frozen=True, eq=False, repr=False)
class ReadTable(Table):
    """A Table from a file. It displays what the reader decided.

    Attributes
    ----------
    aside : DataFrame
        The columns that are not attributes, such as names and dates, with the same index as X.
    columns : DataFrame
        For each column of the file: how it was read, its number of values, and its gaps.
    notes : list of str
        Every other decision, with the option that changes it.
    """

    aside: pd.DataFrame
    columns: pd.DataFrame
    notes: list[str]
    file: File
    options: Options

    @property
    def summary(self) -> str:
        rows, attributes, classes = *self.X.shape, self.y.nunique()
        return (
            f"{self.file.name}: {rows:,} row{'s' * (rows > 1)}, {attributes} attribute"
            f"{'s' * (attributes > 1)}, and the target {quoted(str(self.y.name))} with {classes} "
            f"class{'es' * (classes > 1)}."
        )

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self.notes])

    def _repr_html_(self) -> str:
        return Markup('<div class="{}"><p><b>{}</b></p>{}<ul>{}</ul></div>').format(
            NO_MATH,
            self.summary,
            Markup(self.columns.to_html(border=0, index_names=False)),
            Markup().join(Markup("<li>{}</li>").format(note) for note in self.notes),
        )


def read_table(
    path: str | PathLike[str],
    target: str | None = None,
    *,
    numeric: Collection[str] = (),
    categorical: Collection[str] = (),
    ignore: Collection[str] = (),
    missing: Collection[str] = GAP_MARKS,
    tidy: bool = True,
    header: bool | None = None,
    skip: Collection[int] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
) -> ReadTable:
    """Read your own CSV, TSV, text, Excel or ARFF file. Display the result to check the reading.

    Parameters
    ----------
    path
        The file: at most 50 MB, 200,000 rows, 500 columns and 10 million cells. It is only read.
    target : str, optional
        The column to predict. The default is the last. Without a header, the columns are
        called "column 1", "column 2" and so on.
    numeric, categorical, ignore : list of str
        Columns to read as numbers, to read as categories, and to set aside.
    missing : list of str
        What marks a gap, besides a blank cell. The default has ?, -, NA, N/A and the like.
    tidy : bool, default=True
        Read "Yes", "yes" and "yes." in one column as one value.
    header : bool, optional
        Whether the first row of the table names the columns.
    skip : list of int, optional
        The lines to leave out, counted from 1, in place of the titles and totals that are found.
    sheet : str, optional
        The sheet of a workbook. The default is the largest.
    separator, encoding, decimal : str, optional
        Such as ";", "gb18030" and ",".
    dayfirst : bool, optional
        For dates listed in `numeric`: whether 01/02/2024 is the first of February.

    Raises
    ------
    ValueError
        With the cause, and the option that settles it.
    """
    options = Options(
        target=target,
        numeric=numeric,
        categorical=categorical,
        ignore=ignore,
        missing=missing,
        tidy=tidy,
        header=header,
        skip=skip,
        sheet=sheet,
        separator=separator,
        encoding=encoding,
        decimal=decimal,
        dayfirst=dayfirst,
    )
    file = open_file(path)
    return table_of(file, grid_of(file.data, options), options)


def table_of(file: File, grid: Grid, options: Options) -> ReadTable:
    kinds, target = declared_kinds(grid, options), target_of(grid, options)
    labels = Column(target, grid.columns[target], grid.lines, options)
    labelled = labels.codes >= 0
    if not labelled.any():
        raise ValueError(f"Column {quoted(target)} has no labels. Choose another with target=.")
    notes, dropped = list(grid.notes), grid.lines[~labelled].tolist()
    if options.target is None:
        notes.append(f"The target is the last column, {quoted(target)}. target= picks another.")
    if dropped:
        notes.append(f"Rows dropped for having no label: {len(dropped):,} (line {some(dropped)}).")

    marks, gap_marks = decimal_marks(grid, options.decimal), set(labels.gap_marks)
    read: dict[str, pd.Series[Any]] = {}
    reasons: dict[str, str] = {}
    for name, cells in grid.columns.items():
        column, kind = Column(name, cells[labelled], grid.lines[labelled], options), kinds.get(name)
        if name == target:
            read[name] = _labels(column, kind, marks)
        else:
            read[name], reasons[name] = _attribute(column, kind, marks, grid)
        notes += [] if reasons.get(name) else column.notes
        gap_marks |= column.gap_marks
    if all(reasons.values()):  # then 1, 2, 3… is the measurement that the table is about
        reasons |= {n: "" for n in reasons if reasons[n] == "a row number"}
    aside = [name for name, reason in reasons.items() if reason]
    if len(aside) == len(reasons):
        why = "".join(f" {quoted(name)} is set aside: {reasons[name]}." for name in aside[:3])
        raise ValueError(
            f"No column is left to predict {quoted(target)} from.{why} A table needs two columns "
            "or more; numeric=[…] or categorical=[…] brings one back."
        )
    if gap_marks:
        notes.append(
            f"Read as gaps: {some(sorted(gap_marks))}. missing=[…] lists the marks yourself."
        )
    if aside:
        notes.append("numeric=[…] or categorical=[…] brings back a column that is set aside.")

    frame = pd.DataFrame(read).set_axis(np.flatnonzero(labelled) + 1).rename_axis("row")
    ids = [
        name
        for reason in (_AN_ID, "a row number", _FREE_TEXT)
        for name in aside
        if reasons[name] == reason
    ]
    index = next((n for n in ids if frame[n].is_unique and frame[n].notna().all()), None)
    if index is not None:
        frame = frame.set_index(index, drop=False)
    roles = {name: f"set aside: {reasons[name]}" for name in aside} | {target: "the target"}
    if index is not None:
        roles[index] = f"the index: {reasons[index]}"
    X = frame.drop(columns=[*aside, target])
    return ReadTable(X, frame[target], frame[aside], _described(frame, roles), notes, file, options)


def _named(grid: Grid, wanted: Any, option: str) -> str:
    names, wanted = list(grid.columns), str(wanted)
    alike = [wanted] if wanted in names else [n for n in names if plain(n) == plain(wanted)]
    if len(alike) == 1:
        return alike[0]
    close = difflib.get_close_matches(wanted, names, 1)
    raise ValueError(
        f"There is no column {quoted(wanted)}."
        + (f" Did you mean {quoted(close[0])}?" if close else "")
        + f" {option}= takes {some(names, 15)}."
    )


def declared_kinds(grid: Grid, options: Options) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for kind in KINDS:
        for name in (_named(grid, wanted, kind) for wanted in getattr(options, kind)):
            if kinds.setdefault(name, kind) != kind:
                raise ValueError(f"{quoted(name)} is in both {kinds[name]}= and {kind}=. Pick one.")
    return dict.fromkeys(grid.categorical, "categorical") | kinds


def target_of(grid: Grid, options: Options) -> str:
    """The column asked for, or the last that is not ignored, empty, or remarks in the margin."""
    if options.target is not None:
        return _named(grid, options.target, "target")
    kinds, names = declared_kinds(grid, options), list(grid.columns)
    for name in reversed(names):
        cells = grid.columns[name]
        if kinds.get(name) != "ignore" and any(cells) and not _is_margin(grid, name):
            return name
    return names[-1]


def _is_margin(grid: Grid, name: str) -> bool:
    return name in grid.unnamed and bool(np.mean(grid.columns[name] == "") > 0.5)


def _labels(column: Column, kind: str | None, marks: dict[str, str]) -> "pd.Series[Any]":
    name = quoted(column.name)
    if kind == "ignore":
        raise ValueError(
            f"{name} is the target, so it cannot be ignored. Pick another with target=."
        )
    labels = column.read(kind, marks)
    if labels.isna().any():
        raise ValueError(
            f"The target {name} has labels that are not numbers. Make it categorical=."
        )
    classes, is_number = labels.nunique(), labels.dtype.kind in "if"
    too_many = classes > max(5, len(labels) / 2) or (is_number and classes > 30)
    if classes > MOST_CLASSES or (kind != "categorical" and (too_many or labels.dtype == float)):
        what = "is a continuous number" if is_number else "is too varied to be a label"
        keep = f", or pass categorical=[{column.name!r}] if each value is a class"
        raise ValueError(
            f"The target {name} {what}: it has {classes:,} values in {len(labels):,} rows, and "
            "these trees predict classes. Choose another column with target=, or group the values "
            f"into bands such as low and high{keep * (classes <= MOST_CLASSES)}."
        )
    if column.unit and is_number and kind is None:  # "3rd" and "2班" are names of classes
        column.notes.clear()
        labels = column.categories()
    if classes == 1 and column.options.target is None:
        raise ValueError(
            f"The last column, {name}, says the same in every row that has a label, so there is "
            "nothing to predict. Choose another with target=; or, if a class is written like a "
            "gap (such as - or null), pass missing=[]."
        )
    return labels


def _attribute(
    column: Column, kind: str | None, marks: dict[str, str], grid: Grid
) -> tuple["pd.Series[Any]", str]:
    """The column's values, and the reason to set it aside if there is one."""
    if kind == "ignore":
        return column.categories(), "ignored"
    if kind:
        return column.read(kind, marks), ""
    name, rows = column.name, len(column.codes)
    if not column.values or _is_margin(grid, name):
        return column.categories(), "remarks with no heading" if column.values else "empty"
    if column.holds_dates:
        return column.categories(), "dates"
    distinct = len(column.values)
    if _ID_NAME.search(name) and distinct > 0.7 * rows:
        if not all(value.removesuffix(".0").isdecimal() for value in column.values):
            if not any(re.fullmatch(r"-?\d+[.,]\d+", value) for value in column.values):
                return column.categories(), _AN_ID
        else:
            return column.read(None, marks), _AN_ID
    values = column.read(None, marks)
    if values.dtype.kind not in "if":
        distinct = values.nunique()
        is_free = distinct == rows > 5 or distinct > max(20, 0.7 * rows)
        return values, _FREE_TEXT if is_free else ""
    if values.dtype.kind == "i" and distinct == rows > 2 and not _MEASURE_NAME.search(name):
        if name in grid.unnamed and name == next(iter(grid.columns)):
            return values, _AN_ID
        # Counting up from 0 or 1, with room for the rows that had no label.
        counts_up = values.is_monotonic_increasing and values.min() >= 0
        is_a_count = rows > _TOO_LONG_FOR_CHANCE or _ROW_NAME.fullmatch(name)
        if counts_up and values.max() <= len(grid.lines):
            if is_a_count:
                return values, "a row number"
            column.notes.append(f"If {quoted(name)} only counts the rows, list it in ignore=[…].")
    return values, ""


def _described(frame: pd.DataFrame, roles: dict[str, str]) -> pd.DataFrame:
    def describe(name: str) -> list[Any]:
        column = frame[name]
        values, is_number = column.dropna().unique(), column.dtype.kind in "if"
        shown = some([str(value) for value in values[:4]], 4) + ", …" * (len(values) > 4)
        if is_number and len(values):
            shown = f"{values.min():.10g} to {values.max():.10g}"
        role = roles.get(name, "numeric" if is_number else "categorical")
        return [role, len(values), int(column.isna().sum()), shown]

    heads = ["read as", "values", "gaps", "such as"]
    return pd.DataFrame(map(describe, frame.columns), frame.columns, heads).rename_axis("column")

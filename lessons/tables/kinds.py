"""What a column of text holds: numbers, categories or dates."""

import re
import warnings
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from lessons.tables.cells import DATE, Amount, amount, clean, plain, quoted, some
from lessons.tables.grid import Grid
from lessons.tables.options import Options

FEW = 10  # with at most this many values, a mix of numbers and words is a set of codes
_CODE = re.compile(r"\0(0\d\d+|\d{16,})\0")  # a number would lose its zeros or its last digits
_HUNDREDS_AND_THOUSANDS = re.compile(  # 950 beside 1.200: that point may mark the thousands
    r"(?=.*\0\d{3}\0)\0(?:(?:\d{1,3}|[1-9]\d{0,2}\.\d{3})\0)++"
)
_GENOTYPE = re.compile(r"(([a-z])\2)+")  # such as AaBb, where the case is the meaning
_PLAIN_NUMBERS = re.compile(r"\0(?:-?\d{1,15}(?:\.\d+)?(?:[eE][+-]?\d\d?)?\0)*+", re.A)


def decimal_marks(grid: Grid, decimal: str | None) -> dict[str, str]:
    """The decimal mark to assume on meeting "1.234" and on meeting "1,234", where it is known."""
    sample = {cell for cells in grid.columns.values() for cell in cells[:200]}
    proved = {found.mark for cell in sample if (found := amount(cell.strip())) and found.mark}
    if decimal or len(proved) == 1:
        return dict.fromkeys(".,", decimal or proved.pop())
    if grid.separator == ",":
        return dict.fromkeys(".,", ".")
    return {} if proved else {",": ","} if grid.separator == ";" else {".": "."}


class Column:
    """One column's cells. Each different cell is looked at once, however many rows hold it."""

    def __init__(self, name: str, cells: Any, lines: Any, options: Options) -> None:
        self.name, self.lines, self.options = name, lines, options
        self.notes: list[str] = []
        self.unit = ""
        codes, distinct = pd.factorize(cells)
        values = [cell.strip() for cell in distinct]
        marks = {"", *options.missing, *map(plain, options.missing)}
        if "+" in values or "++" in values:
            marks -= {"-", "--"}
        is_gap = np.array([(v if v[-1:].isdigit() else plain(v)) in marks for v in values], bool)
        if "Na" in values and "Na" not in options.missing:  # sodium
            is_gap[values.index("Na")] = False
        self.values = [value for value, gap in zip(values, is_gap, strict=True) if not gap]
        self.gap_marks = {value for value, gap in zip(values, is_gap, strict=True) if gap and value}
        self.codes = np.where(is_gap, -1, np.cumsum(~is_gap) - 1)[codes]
        self.counts = np.bincount(self.codes[self.codes >= 0]).tolist()

    @property
    def holds_dates(self) -> bool:
        return all(map(DATE.fullmatch, self.values[:3])) and all(map(DATE.fullmatch, self.values))

    def read(self, kind: str | None, marks: dict[str, str]) -> "pd.Series[Any]":
        """The column as the kind that was declared, or else as the kind that fits."""
        if kind == "numeric" and self.values and self.holds_dates:
            return self._rows(self._years())
        listed = "\0".join(["", *self.values, ""])
        if kind == "categorical" or not self.values:
            return self.categories()
        if kind is None and not re.search("[.,]", listed) and (code := _CODE.search(listed)):
            self._note(f"{quoted(code[1])} looks like a code. numeric=[…] reads it as a number.")
            return self.categories()
        if marks == {".": "."} and _HUNDREDS_AND_THOUSANDS.fullmatch(listed):
            marks = {}
        if marks.get(".") == "." and _PLAIN_NUMBERS.fullmatch(listed):  # the usual case, quickly
            return self._rows(np.array(self.values, dtype=float))
        amounts = [amount(value) for value in self.values]
        units: Counter[str] = Counter()
        for found, count in zip(amounts, self.counts, strict=True):
            if found:
                units[found.unit.casefold()] += count
        self.unit = unit = max(units, key=units.__getitem__, default="")
        fitting = [found if found and _is_in(found, unit) else None for found in amounts]
        strays = [i for i, found in enumerate(fitting) if found is None]
        if strays and kind is None:
            self._refuse_if_meant_as_numbers(strays, units.total())
            return self.categories()
        if len(strays) == len(fitting):
            raise ValueError(f"{self._where(0)}, and no numbers at all. Leave it out of numeric=.")
        if strays:
            self._note(
                f"read as gaps, not being numbers: {some([self.values[i] for i in strays])}."
            )
        if unit:
            self._note(f"the unit {quoted(unit)} is taken off. categorical=[…] keeps it.")
        return self._rows(self._numbers(fitting, marks))

    def categories(self) -> "pd.Series[Any]":
        """Each value in its commonest spelling."""
        values = [clean(value) for value in self.values]
        keys = [re.sub(r"^(\d+)\.0$", r"\1", plain(value)) for value in values]
        case_matters = len(set(keys)) == 1 and len(keys[0]) <= 2  # as in M and m
        case_matters |= all(map(_GENOTYPE.fullmatch, keys))
        if self.options.tidy and not case_matters:
            usual: dict[str, str] = {}
            for i in sorted(range(len(keys)), key=lambda i: -self.counts[i]):
                usual.setdefault(keys[i], values[i])
            changed = {v: usual[k] for v, k in zip(values, keys, strict=True) if v != usual[k]}
            if changed:
                pairs = [f"{quoted(old)} as {quoted(new)}" for old, new in changed.items()]
                more = " and so on" * (len(pairs) > 3)
                self._note(f"read {', '.join(pairs[:3])}{more}. tidy=False keeps them apart.")
            values = [usual[key] for key in keys]
        return self._rows(np.array(values, dtype=object))

    def _refuse_if_meant_as_numbers(self, strays: list[int], numeric_cells: int) -> None:
        numbers, stray_cells = len(self.values) - len(strays), sum(self.counts[i] for i in strays)
        if not numbers:
            return
        is_a_band = all(re.fullmatch(r"[<>≤≥]=? ?\d+|\d+ ?\+", self.values[i]) for i in strays)
        are_codes = len(self.values) <= FEW and (stray_cells > 1 or numbers == 1 or is_a_band)
        are_codes &= not any(re.fullmatch(r"-?\d+[.,]\d+", value) for value in self.values)
        if not are_codes and (
            numeric_cells >= 0.8 * sum(self.counts) or len(strays) < min(4, numbers)
        ):
            raise ValueError(
                f"{self._where(strays[0])}, unlike the numbers around it. Mend the cell, or pass "
                f"numeric=[{self.name!r}] to read such cells as gaps, or "
                f"categorical=[{self.name!r}] to keep every value as a category."
            )

    def _numbers(self, amounts: list[Amount | None], marks: dict[str, str]) -> Any:
        proved = {found.mark for found in amounts if found and found.mark}
        if len(proved) == 1 and not self.options.decimal:
            marks = dict.fromkeys(".,", min(proved))
        numbers = np.full(len(amounts), np.nan)
        for i, found in enumerate(amounts):
            if found and found.doubt and found.doubt not in marks:
                raise ValueError(
                    f"{self._where(i)}, which is {found.read_with('.'):g} with decimal='.' and "
                    f"{found.read_with(','):g} with decimal=','. Pass the one that is meant."
                )
            if found:
                numbers[i] = found.read_with(marks.get(found.doubt, "."))
        doubt = next((i for i, found in enumerate(amounts) if found and found.doubt), None)
        if doubt is not None and not proved:
            self._note(f"read {quoted(self.values[doubt])} as {numbers[doubt]:g}. See decimal=.")
        elif "," in proved:
            self._note("the comma is a decimal mark. categorical=[…] keeps it as text.")
        return numbers

    def _years(self) -> Any:
        """Dates as years with a fraction, so that a threshold such as 2024.5 can be read."""
        values = pd.Series(self.values).str.replace("[年月]", "-", regex=True).str.rstrip("日")
        orders = [self.options.dayfirst] if self.options.dayfirst is not None else [False, True]
        if values.str.match(r"\d{4}").all():
            orders = [False]
        parts = values.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.]").astype(float)
        orders = [first for first in orders if not (parts[int(first)] > 12).any()]
        with warnings.catch_warnings(action="ignore"):
            readings = [
                pd.to_datetime(values, format="mixed", dayfirst=first, errors="coerce", utc=True)
                for first in orders
            ]
        if not readings or readings[0].isna().any():
            raise ValueError(
                f"Column {quoted(self.name)} holds dates that no one order of day and month fits. "
                "Check dayfirst=, or write them all like 2024-01-31."
            )
        if (differ := readings[0] != readings[-1]).any():
            raise ValueError(
                f"{self._where(int(differ.argmax()))}, where either the day or the month could "
                "come first. Pass dayfirst=True or dayfirst=False."
            )
        self._note("dates are read as years, so that 2024.5 is the middle of 2024.")
        dates = readings[0].dt
        return (
            (dates.year + (dates.day_of_year - 1) / (365 + dates.is_leap_year)).round(4).to_numpy()
        )

    def _rows(self, values: Any) -> "pd.Series[Any]":
        cells = np.append(values, np.nan)[self.codes]  # a gap's code, −1, picks the NaN
        if cells.dtype == float and (abs(cells) < 2**53).all() and (cells % 1 == 0).all():
            cells = cells.astype(np.int64)
        column: pd.Series[Any] = pd.Series(cells, name=self.name)
        return column

    def _where(self, i: int) -> str:
        line = self.lines[np.argmax(self.codes == i)]
        return f"Column {quoted(self.name)} has {quoted(self.values[i])} in line {line}"

    def _note(self, words: str) -> None:
        self.notes.append(f"In {quoted(self.name)}, {words}")


def _is_in(found: Amount, unit: str) -> bool:
    """Only zero and money go without their unit: 500 beside 5k, or 0.5 beside 40%, is unclear."""
    if found.unit:
        return found.unit.casefold() == unit or (not unit and found.unit in "$€£¥₹")
    return unit in "$€£¥₹" or found.value == 0

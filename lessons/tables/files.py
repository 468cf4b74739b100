"""From a file's bytes to rows of text, within the reader's limits."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import chardet
import clevercsv
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from lessons.tables.cells import TWO_READINGS
from lessons.tables.options import Options

MOST_MB, MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 50, 200_000, 500, 10_000_000
TOP = 30  # titles and the header are looked for in this many rows
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "big5", "cp1252"]
SEPARATORS = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    " ": "spaces",
    "，": "full-width commas",
    "|": "bars",
}
NO_TABLE = "This file is not a table. Save the rows and columns as CSV or as an Excel workbook."
_LINED_UP = {" ": (r"\s+", r"[ \t]{2,}|\t"), "\t": (r"\t", r"\t+")}  # narrow and wide gaps
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON_OR_WEB_PAGE = re.compile(
    r'\s*(\{\s*"|\[\s*[\[{]|\{\\rtf|<(!doctype|html|\?xml|table|svg))', re.I
)


class File(NamedTuple):
    name: str
    data: bytes


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet counts, from 1
    cells: tuple[str, ...]  # unlike lists, these cost the garbage collector almost nothing


@dataclass
class Contents:
    """A file's rows, blank ones left out, and what its format tells of them."""

    rows: list[Row]
    form: str
    separator: str | None = None
    sheets: list[str] = field(default_factory=list)
    has_header: bool | None = None
    categorical: list[int] = field(default_factory=list)


def open_file(path: str | PathLike[str]) -> File:
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f"Give the path of a file, such as 'pets.csv', not a {type(path).__name__}."
        )
    # Windows' "Copy as path" adds the quotes.
    place = Path(path.strip().strip('"') if isinstance(path, str) else path)
    try:
        place = place.expanduser()
        if not place.is_file():
            raise ValueError(
                f"There is no file at '{place}'. Put it beside the notebook, or give its full path."
            )
        check_bytes(place.stat().st_size)
        return File(place.name, place.read_bytes())
    except (OSError, RuntimeError) as error:
        raise ValueError(f"The file cannot be opened: {error}") from None


def contents_of(data: bytes, options: Options) -> Contents:
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(data, options.sheet)
    if options.sheet is not None:
        raise ValueError("This is a text file, which has no sheets. Leave out sheet=.")
    text, encoding = _decoded(data, options.encoding)
    if _JSON_OR_WEB_PAGE.match(text):
        raise ValueError(NO_TABLE)
    if re.search(r"^ *@relation\s", text[:100_000], re.I | re.M):
        return _arff(text, encoding)
    return _delimited(text, encoding, options.separator)


def _at_most(count: float, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"The file has over {limit:,} {what}, the limit. Save a part of it.")


def check_bytes(size: int) -> None:
    _at_most(size / 1e6, MOST_MB, "MB")


def check_size(rows: int, columns: int) -> None:
    _at_most(rows, MOST_ROWS, "rows")
    _at_most(columns, MOST_COLUMNS, "columns")
    _at_most(rows * columns, MOST_CELLS, "cells")


def _filled(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not blank. Reading stops as soon as they are clearly too many."""
    kept: list[Row] = []
    for row in rows:
        if "".join(row.cells).strip():
            kept.append(row)
            if len(kept) % 1000 == 0:
                check_size(len(kept) - TOP, sum(map(bool, row.cells)))
    return kept


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    encoding = (
        encoding
        or (chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"])
    )
    if encoding is None:
        raise ValueError(NO_TABLE)
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise ValueError(
            f"The file cannot be read as {encoding} text. Name its encoding, such as "
            "encoding='gb18030', or save it as 'CSV UTF-8'."
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return re.sub("[\0\x1a\ufeff\u200b]", "", text), "plain" if data.isascii() else encoding.upper()


def _delimited(text: str, encoding: str, separator: str | None) -> Contents:
    text = text.replace("\xa0", " ").replace("\u3000", " ")
    sample = [line[:2000] for line in text.lstrip().split("\n", 2 * TOP)[: 2 * TOP] if line.strip()]
    if separator is None:
        # "1,75 60,5 tall" has decimal commas between its spaces.
        in_numbers = re.search(r"\d,\d+ +\S", "\n".join(sample)) and all(
            " " in line.strip() and not re.search(r"\D,|,\D|,\d+,", line) for line in sample
        )
        marks = [mark for mark in SEPARATORS if not (in_numbers and mark == ",")]
        dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=marks)
        separator = (dialect and dialect.delimiter) or ","
    form = f"{encoding} text, separated by {SEPARATORS.get(separator, repr(separator))}"
    if separator in _LINED_UP and _is_lined_up(sample, *_LINED_UP[separator]):
        text, separator = re.sub(_LINED_UP[separator][1], "\t", _unindented(text)), "\t"
    elif separator == " ":
        text = _unindented(text.replace("\t", " "))
    return Contents(_filled(_records(text, separator)), form, separator)


def _is_lined_up(sample: list[str], narrow: str, wide: str) -> bool:
    """Whether only the wide gaps divide every line alike, as in columns lined up by eye."""
    lines = [line.strip() for line in sample if re.search(wide, line.strip())]
    by_narrow, by_wide = ({len(re.split(gap, line)) for line in lines} for gap in (narrow, wide))
    return len(by_narrow) > 1 and len(by_wide) == 1 and len(lines) >= len(sample) - 1


def _unindented(text: str) -> str:
    return "\n".join(line.strip() for line in text.split("\n"))


def _records(text: str, separator: str) -> Iterator[Row]:
    # The added blank line comes out as a record of its own, unless an open quote swallows it.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    start, last = 1, Row(1, ())
    try:
        for cells in reader:
            last, start = Row(start, tuple(cells)), reader.line_num + 1
            yield last
    except csv.Error:
        raise ValueError(
            f'Line {start} starts a cell too long for a table. Is a quote (") left open there?'
        ) from None
    if last.cells:
        raise ValueError(f'Line {last.line} opens a quote (") and never closes it. Mend that line.')


def _workbook(data: bytes, name: str | None) -> Contents:
    try:
        if data.startswith(_ZIP):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            _at_most(unpacked / 1e6, 5 * MOST_MB, "MB once unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if name is not None and name not in book.sheet_names:
            raise ValueError(f"There is no sheet {name!r}. Give sheet= one of {book.sheet_names}.")
        merges = b"opendocument.spreadsheet" not in data[:100]  # calamine has none for .ods
        wanted = [name] if name else shown or book.sheet_names
        sheets = (book.get_sheet_by_name(one, load_merged_cells=merges) for one in wanted)
        sheet = max(sheets, key=lambda one: one.height * one.width)
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            f"{NO_TABLE} If it is a workbook, it is damaged, locked or far too large."
        ) from None
    check_size(sheet.height - TOP, sheet.width)
    grid, (top, left) = sheet.to_python(), sheet.start or (0, 0)
    for (first, column), (last, _) in sheet.merged_cell_ranges or []:
        # A cell merged downwards shows its value beside every row, but stores it once.
        if first >= top and 0 <= column - left < sheet.width:
            for cells in grid[first - top + 1 : last - top + 1]:
                cells[column - left] = grid[first - top][column - left]
    rows = (Row(line, tuple(map(_as_text, cells))) for line, cells in enumerate(grid, top + 1))
    form = f"a workbook, sheet {sheet.name!r}"
    if name is None and len(shown) > 1:
        form += f", the largest of {len(shown)} (sheet= picks another)"
    return Contents(_filled(rows), form, sheets=book.sheet_names)


def _arff(text: str, encoding: str) -> Contents:
    # scikit-learn's copy of liac-arff. SciPy's reader refuses Chinese values and text columns.
    from sklearn.externals import _arff as arff

    lines = [n for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in "%@"]
    try:
        found = arff.loads(text, return_type=arff.DENSE_GEN)
        names, kinds = zip(*found["attributes"], strict=True)
        rows = (
            Row(n, tuple(map(_as_text, row))) for n, row in zip(lines, found["data"], strict=False)
        )
        kept = [Row(1, names), *_filled(rows)]
    except arff.ArffException as error:
        raise ValueError(f"This ARFF file cannot be read: {error}") from None
    nominal = [i for i, kind in enumerate(kinds) if isinstance(kind, list)]
    return Contents(kept, f"{encoding} text in ARFF", has_header=True, categorical=nominal)


def _as_text(value: Any) -> str:
    """A typed cell as a CSV file would hold it, so that one set of rules reads both."""
    if not isinstance(value, float):
        return "" if value is None else str(value).replace("\0", "")
    written = f"{value:.15g}"
    return written + "0" if TWO_READINGS.fullmatch(written) else written

"""Finding the table among a file's rows: titles above it, its header, totals below it."""

import re
from collections import Counter
from dataclasses import dataclass
from math import isclose, log
from typing import Any

import numpy as np

from lessons.tables.cells import DATE, amount, clean, plain, some
from lessons.tables.files import NO_TABLE, TOP, Contents, Row, check_size, contents_of
from lessons.tables.options import GAP_MARKS, Options

_SAMPLE = 200  # rows that a possible header is compared with
_SURE = 3.0  # log odds, about 20 to 1
_TOTAL = re.compile(r"((grand )?totals?|sum|合计|总计)\W*")
_SUMMARY = re.compile(r"(mean|average|count|平均值?)\W*")  # these can also be honest values
_FOOTNOTE = re.compile(r"(sources?|notes?|注|备注|(数据)?来源) ?:.+")
_RULE = re.compile(r"[:+ ]*[-=]{3}[-=:+ ]*")  # the line under a typed or Markdown header


@dataclass
class Grid:
    """A table's cells, still as text."""

    columns: dict[str, Any]  # name -> array of cells
    lines: Any  # the line of the file that each row came from
    unnamed: list[str]  # columns for which the header is blank
    categorical: list[str]  # columns that the format itself declares so
    separator: str | None
    sheets: list[str]
    notes: list[str]


def grid_of(data: bytes, options: Options) -> Grid:
    contents = contents_of(data, options)
    skip = set(options.skip or ())
    rows = [row for row in contents.rows if row.line not in skip]
    rows[:TOP] = [
        row for row in rows[:TOP] if not _RULE.fullmatch("".join(row.cells)) or "-" in row.cells
    ]
    if not rows:
        raise ValueError("The file is empty." + " skip= left out every line." * bool(contents.rows))
    width = _usual_width(rows, contents.separator)
    if contents.separator in (",", "，"):
        rows = [_at_either_comma(row, width) if len(row.cells) < width else row for row in rows]
    if options.skip is None and not contents.has_header:
        start, end = _start(rows, width, options.header), _end(rows)
        skip = {row.line for row in rows[:start] + rows[max(end, start + 1) :]}
        rows = rows[start : max(end, start + 1)]

    notes = [f"Read as {contents.form}."]
    has_header = contents.has_header or options.header
    if has_header is None:
        has_header = _header_odds(rows) > 0
    header = rows.pop(0) if has_header else None
    if header is None:
        notes.append("No header: the first row is data. header=True takes it as the names.")
    elif not contents.has_header:
        notes.append(f"Line {header.line} is the header. header=False takes it as data.")
        if options.skip is None:  # two files pasted together
            skip |= {row.line for row in rows if row.cells == header.cells}
            rows = [row for row in rows if row.line not in skip]
    if skip:
        notes.append(f"Lines left out: {some(sorted(skip))}. skip=[…] lists the lines yourself.")
    if not rows:
        raise ValueError("The file has a header but no rows under it.")
    return _squared(header, rows, width, contents, notes)


def _usual_width(rows: list[Row], separator: str | None) -> int:
    sample = rows[:_SAMPLE]
    widths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
    width = max(widths, key=lambda n: (widths[n], n), default=1)
    if widths.total() < len(sample) / 3 or (separator == " " and widths[width] <= len(sample) / 2):
        raise ValueError(
            f"{NO_TABLE} A table needs two columns or more, and the same number in each line. "
            "If this is one, name the mark between its columns, such as separator=':'."
        )
    check_size(0, max(_count(row) for row in sample if len(row.cells) == width))
    return width


def _at_either_comma(row: Row, width: int) -> Row:
    """A Chinese keyboard slips between the two commas."""
    cells = tuple(re.split("[,，]", ",".join(row.cells)))
    return Row(row.line, cells) if len(cells) == width else row


def _count(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _is_remark(row: Row, rows: list[Row]) -> bool:
    """One lone text, such as a title. A row of gaps and one value shares it with other rows."""
    first, *rest = [cell for cell in row.cells if cell.strip()]
    others = (other for other in rows[:_SAMPLE] if other is not row and _count(other) > 1)
    return not (rest or amount(first) or any(first in other.cells for other in others))


def _start(rows: list[Row], width: int, header: bool | None) -> int:
    """The first row of the table proper."""
    start = next((i for i, row in enumerate(rows[:TOP]) if not _is_remark(row, rows)), 0)

    def names(i: int) -> int:
        cells = {cell.strip() for cell in rows[i].cells} - {""}
        return len(cells) if len(cells) <= width else 0

    # Export details and group names can fill several cells, but the header below fills more.
    for i in range(start + 1, min(TOP, len(rows) - 2) if header is not False else 0):
        # A blank line settles a tie, unless so much is above it that it may be a table too.
        gap_above, gap_below = (rows[j + 1].line - rows[j].line for j in (i - 1, i))
        is_set_off = gap_above > gap_below and i - start <= 3
        is_set_off = is_set_off and not any(_has_known_label(r, rows[i:]) for r in rows[start:i])
        is_fuller = names(i) + is_set_off > names(start)
        if is_fuller and _header_odds(rows[i : i + _SAMPLE]) > _SURE + 1:
            start = i
    return start


def _end(rows: list[Row]) -> int:
    """One past the last row, before any totals and lone remarks."""
    for end in range(len(rows), max(len(rows) - TOP, 0), -1):
        last = rows[end - 1]
        if not (_sums_up(last, rows[: end - 1]) or _is_remark(last, rows)):
            return end
    return len(rows)


def _has_known_label(row: Row, others: list[Row]) -> bool:
    """Whether the row ends as some of the others do, as a row of data would."""
    label = row.cells[-1].strip()
    return bool(label) and any(other.cells[-1].strip() == label for other in others[:_SAMPLE])


def _sums_up(row: Row, above: list[Row]) -> bool:
    """A footnote, or a row of totals: one that says so, or whose numbers add up."""
    first, *rest = [clean(cell) for cell in row.cells if cell.strip()]
    word, is_new = plain(first), not _has_known_label(row, above)
    if is_new and _FOOTNOTE.fullmatch(word):
        return True
    if not all(map(amount, rest)):
        return False
    if _TOTAL.fullmatch(word) or (is_new and _SUMMARY.fullmatch(word)):
        return not any(first in other.cells for other in above)

    def column(i: int, rows: list[Row]) -> list[float]:
        return [n.value for r in rows if i < len(r.cells) and (n := amount(r.cells[i].strip()))]

    totals = {i: n.value for i, cell in enumerate(row.cells) if (n := amount(cell.strip()))}
    # The first test spares nearly every file from being added up.
    return (
        is_new
        and len(totals) > 1
        and all(n > max(column(i, above[:_SAMPLE]), default=n) for i, n in totals.items())
        and all(isclose(n, sum(column(i, above)), rel_tol=1e-6) for i, n in totals.items())
    )


def _header_odds(rows: list[Row]) -> float:
    """The log odds that the first row names the columns, by how unlike the others it is."""
    first, body = rows[0].cells, [row.cells for row in rows[1:_SAMPLE]]
    numbered = [cell for cell in first if cell]
    if len(numbered) > 2 and numbered == [str(n) for n in range(len(numbered))]:  # from pandas
        return _SURE
    # A header can come again, where two files were pasted together.
    words_over_numbers = not any(map(amount, first)) and any(map(amount, rows[-1].cells))
    if words_over_numbers or body.count(first) < len(body) / 10:
        body = [cells for cells in body if cells != first]
    odds = []
    for i, name in enumerate(map(plain, first)):
        below = [cell for cells in body if i < len(cells) and (cell := plain(cells[i]))]
        odds.append(_cell_odds(name, Counter(below)) if name and below else 0.0)
    # The last column counts most. A name such as "fever" can be its own column's value, but a
    # label is seldom alone of its kind, and a target seldom has the name of one of its classes.
    numbers = [cell for cell in first if amount(cell)]
    if odds[-1] >= _SURE and numbers == [str(n + 1) for n in range(len(numbers))]:
        return max(1 + sum(odds), _SURE)
    return 1 + sum(odds) + min(odds[-1], 0)


def _cell_odds(cell: str, below: Counter[str]) -> float:
    if cell in below or cell in map(plain, GAP_MARKS):
        return -_SURE
    numbers = {other: found for other in below if (found := amount(other))}
    if sum(below[other] for other in numbers) > below.total() / 2:
        number = amount(cell)
        if number is None or number.unit not in {found.unit for found in numbers.values()}:
            return _SURE + 1
        is_year = re.fullmatch(r"(19|20)\d\d", cell)
        return 0 if is_year and all(abs(n.value - 2000) > 200 for n in numbers.values()) else -_SURE
    if all(map(DATE.fullmatch, below)):
        return -_SURE if DATE.fullmatch(cell) else _SURE
    # A new word is surprising in a column whose words all repeat, and not in a column of names.
    seen_once = sum(count == 1 for count in below.values())
    return min(_SURE, -log((seen_once + 0.5) / (below.total() + 0.5)))


def _by_column(rows: list[Row], width: int) -> list[Any]:
    """Text read row by row lies scattered in memory. Packed afresh, columns are faster to read."""
    blocks = []
    for start in range(0, len(rows), _SAMPLE):
        block = [(cells + ("",) * width)[:width] for _, cells in rows[start : start + _SAMPLE]]
        blocks.append(["\0".join(column) for column in zip(*block, strict=True)])
    return [np.array("\0".join(parts).split("\0"), object) for parts in zip(*blocks, strict=True)]


def _squared(
    header: Row | None, rows: list[Row], width: int, contents: Contents, notes: list[str]
) -> Grid:
    heads = [clean(cell) for cell in header.cells] if header else [""] * width
    if len(heads) == width - 1 and len({row.cells[0] for row in rows}) == len(rows) > 2:
        is_full = all(len(row.cells) == width and row.cells[-1].strip() for row in rows)
        is_one_cell = contents.separator != " " or rows[0].cells[0].isdigit()  # not a first name
        heads = [""] * (is_full and is_one_cell) + heads  # R gives its row names no head
    width = len(heads)
    named = max((i + 1 for i, head in enumerate(heads) if head), default=width)
    check_size(len(rows), named)
    short = []
    for line, cells in rows:
        if len(cells) > width and "".join(cells[named:]).strip():
            raise ValueError(
                f"Line {line} has {len(cells)} cells, but the table has {width} columns. If a "
                f"value holds the separator, put it in quotes; skip=[{line}] leaves the line out."
            )
        if len(cells) < named:
            short.append(line)
    if contents.separator == " " and header and len(short) == len(rows):
        raise ValueError(
            f"Line {header.line} has {named} names, but no row has that many cells. If a name "
            "holds a space, put it in quotes, or join its words as in hours_studied."
        )
    if short:
        notes.append(f"Lines that end early, and whose last cells are gaps: {some(short)}.")

    table = _by_column(rows, width)
    grid = Grid(
        {}, np.array([row.line for row in rows]), [], [], contents.separator, contents.sheets, notes
    )
    for i, head in enumerate(heads):
        if not head and not "".join(table[i]).strip():
            continue
        name = wanted = head or f"column {len(grid.columns) + 1}"
        copies = 1
        while name in grid.columns or (name != head and name in heads):
            copies += 1
            name = f"{wanted} ({copies})"
        if head and name != head:
            notes.append(f"Two columns share a name, so the later one is called {some([name])}.")
        grid.columns[name] = table[i]
        grid.unnamed += [name] * bool(header and not head)
        grid.categorical += [name] * (i in contents.categorical)
    check_size(len(rows), len(grid.columns))
    return grid

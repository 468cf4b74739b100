"""The controls that bring in a file and say how to read it, one for each option of read_table."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from lessons.draw.words import short
from lessons.labs.controls import menu, tick
from lessons.labs.upload import Upload
from lessons.tables.files import ENCODINGS, SEPARATORS, File, check_bytes, open_file
from lessons.tables.grid import Grid, grid_of
from lessons.tables.options import KINDS, Options
from lessons.tables.reader import declared_kinds, table_of, target_of

AUTO = "auto"  # stands for None, which a drop-down takes to mean that nothing is chosen
_YES_OR_NO = {AUTO: AUTO, "yes": True, "no": False}


def _box(label: str, width: int, hint: str = "") -> widgets.Text:
    return widgets.Text(
        description=label, placeholder=hint, continuous_update=False, layout={"width": f"{width}px"}
    )


class ReadingForm:
    """Keeps the last good `table`, and the `problem` with whatever was tried since.

    A file can be split into columns and still fail, say on its target. The column menus then
    list that file's columns, so that the learner can settle it.
    """

    def __init__(self, first: File, around: Callable[[Callable[[], None]], None]) -> None:
        """The lab passes `around`, which runs a slow reading and then shows what came of it."""
        self.problem = ""
        self._around, self._is_showing = around, False
        self.upload = Upload(self._on_upload)
        self.path = _box("or a path", 420, "my-table.xlsx, then Enter")
        self.target, self.column = menu("target", []), menu("column", [])
        self.kind = menu("read as", [AUTO, *KINDS])
        self.settings = {
            "header": menu("header", _YES_OR_NO),
            "skip": _box("skip", 200, "lines: 1-3, 40"),
            "sheet": menu("sheet", [AUTO]),
            "separator": menu("separator", {AUTO: AUTO} | {v: k for k, v in SEPARATORS.items()}),
            "encoding": menu("encoding", [AUTO]),
            "decimal": menu("decimal", {AUTO: AUTO, "point": ".", "comma": ","}),
            "dayfirst": menu("dayfirst", _YES_OR_NO),
            "missing": _box("missing", 380),
            "tidy": tick("tidy"),
        }
        for control in (self.target, self.column, self.settings["sheet"]):
            control.layout.width = "230px"  # whatever the names, the row wraps in the same place
        for control in (self.path, self.target, self.column, self.kind, *self.settings.values()):
            control.observe(self._on_change, "value")
        self.read(first, Options())

    def attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
            self.problem = ""
        except ValueError as error:
            self.problem = str(error)

    def read(self, file: File, options: Options, same_file: bool = False) -> None:
        self._tried = file, options
        self._show_settings(options, self._grid.sheets if same_file else [])
        grid = grid_of(file.data, options)
        if same_file and list(grid.columns) != list(self._grid.columns):
            options = replace(options, target=None, numeric=(), categorical=(), ignore=())
        self._interpret(file, grid, options)

    def _interpret(self, file: File, grid: Grid, options: Options) -> None:
        self._grid, self._split = grid, (file, options)
        self._tried = self._split
        self._show_settings(options, grid.sheets)
        self._show_columns()
        self.table = table_of(file, grid, options)

    def _on_upload(self, file: File, size: int) -> None:
        def read() -> None:
            check_bytes(size)
            self.read(file, Options())

        self._show(self.path, value="")
        self._around(lambda: self.attempt(read))

    def _on_change(self, change: Any) -> None:
        if self._is_showing:
            return
        if change.owner is self.column:
            self._show_columns()
        elif change.new or change.owner is not self.path:
            self._around(lambda: self.attempt(lambda: self._obey(change.owner, change.new)))

    def _obey(self, control: widgets.Widget, value: Any) -> None:
        file, options = self._split
        if control is self.path:
            self.read(open_file(value), Options())
        elif control is self.target:
            self._interpret(file, self._grid, replace(options, target=value))
        elif control is self.kind:
            kinds = declared_kinds(self._grid, options) | {self.column.value: value}
            lists: dict[str, Any] = {k: [n for n in kinds if kinds[n] == k] for k in KINDS}
            self._interpret(file, self._grid, replace(options, **lists))
        else:
            name = next(name for name in self.settings if self.settings[name] is control)
            file, options = self._tried
            self.read(file, replace(options, **{name: _option(name, value)}), same_file=True)

    def _show_columns(self) -> None:
        grid, options = self._grid, self._split[1]
        names = list(grid.columns)
        # The numbers keep the labels distinct, which a drop-down needs, when names are cut short.
        choices = [(f"{i}. {short(name)}", name) for i, name in enumerate(names, 1)]
        column = self.column.value if self.column.value in names else names[0]
        self._show(self.column, options=choices, value=column)
        self._show(self.target, options=choices, value=None)
        self._show(self.target, value=target_of(grid, options))
        self._show(self.kind, value=declared_kinds(grid, options).get(column, AUTO))

    def _show_settings(self, options: Options, sheets: list[str]) -> None:
        values = {name: getattr(options, name) for name in self.settings}
        values["missing"] = ", ".join(options.missing)
        values["skip"] = "" if options.skip is None else ", ".join(map(str, options.skip)) or "none"
        lists = {"sheet": sheets, "encoding": [*ENCODINGS, "cp1251", "shift_jis", "euc_kr"]}
        for name, value in values.items():
            control, value = self.settings[name], AUTO if value is None else value
            if name in lists:
                self._show(control, options=list(dict.fromkeys([AUTO, *lists[name], value])))
            if name != "separator" or value in SEPARATORS or value == AUTO:
                self._show(control, value=value)

    def _show(self, control: widgets.Widget, **traits: Any) -> None:
        """Set a control without taking that for the learner's doing."""
        self._is_showing = True
        try:
            for name, value in traits.items():
                setattr(control, name, value)
        finally:
            self._is_showing = False


def _option(name: str, value: Any) -> Any:
    if name == "missing":
        return value.split(",")
    if name != "skip":
        return None if value == AUTO else value
    if not re.fullmatch(r"none|(\d{1,6}(-\d{1,6})?\b[ ,]*)*", value.strip()):
        raise ValueError("skip takes line numbers, such as 1-3, 40, or the word none.")
    spans = re.findall(r"(\d+)(?:-(\d+))?", value)
    lines = [line for low, high in spans for line in range(int(low), int(high or low) + 1)]
    return lines if value.strip() else None

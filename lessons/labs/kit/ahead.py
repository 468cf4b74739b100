"""While the kernel has nothing to do, a lab gets ready for the moves that may come next."""

from asyncio import get_running_loop
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from threading import RLock
from typing import Any

import ipywidgets as widgets

Then = Callable[[widgets.Widget], Any]
"""Gives each control's value, as it would be after some move."""

_REST = 0.04  # seconds, in which the browser paints the last picture


def as_it_is(control: widgets.Widget) -> Any:
    return control.value


def _after(moved: widgets.Widget, value: Any, control: widgets.Widget) -> Any:
    return value if control is moved else control.value


def _next_values(control: Any) -> list[Any]:
    """A slider's neighbours, or every other choice."""
    if control.disabled or isinstance(control, widgets.Button):
        return []
    values: list[Any] = [False, True]
    if hasattr(control, "options"):
        options = control.options
        pairs = options.items() if isinstance(options, Mapping) else options
        values = [pair[1] if isinstance(pair, tuple) else pair for pair in pairs]
    elif hasattr(control, "max"):
        values = [control.value + step for step in (-control.step, 0, control.step)]
        values = [value for value in values if control.min <= value <= control.max]
    now = values.index(control.value)
    reach = 1 if isinstance(control, widgets.SelectionSlider) else len(values)
    return [value for i, value in enumerate(values) if 0 < abs(i - now) <= reach]


def next_moves(controls: Sequence[widgets.Widget]) -> Iterator[Then]:
    for control in controls:
        yield from (partial(_after, control, value) for value in _next_values(control))


class Lookahead:
    """Calls `foresee` for one move at a time, so that a real move never waits long.

    Python keeps the time itself. If the browser asked, the extra message would make TCP hold
    back the next picture for 40 ms.
    """

    def __init__(self, foresee: Callable[[Then], None]) -> None:
        self.lock = RLock()  # cells and controls can be served by two threads
        self._foresee = foresee
        self._moves: Iterator[Then] = iter(())

    def start(self, moves: Iterator[Then]) -> None:
        """Drop any earlier moves for these."""
        self._moves = moves
        with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody is waiting
            get_running_loop().call_later(_REST, self._step, moves)

    def _step(self, moves: Iterator[Then]) -> None:
        with self.lock:
            if moves is self._moves and (then := next(moves, None)):
                self._foresee(then)
                get_running_loop().call_later(0.001, self._step, moves)

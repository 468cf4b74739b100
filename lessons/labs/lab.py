"""What every lab shares: controls above, one picture below, and a still for when Python is off."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, TypeVar

import ipywidgets as widgets
from IPython.display import display
from markupsafe import Markup

from lessons.draw.markup import Picture, tag
from lessons.labs.view import View

T = TypeVar("T")
WIDTH = 960
_REMEMBERED = 64


class Drag(NamedTuple):
    """Where a drag is and where it began, in the plot's data units."""

    x: float
    y: float
    start: tuple[float, float]
    is_new: bool  # the first that Python has heard of this drag


class Lab(widgets.VBox):
    """Subclasses give a `title` and a `height`, pass their controls in, and write `draw`."""

    title: ClassVar[str]
    height: ClassVar[int]

    def __init__(self, *controls: widgets.Widget) -> None:
        self.view, self.controls = View(), controls
        self._holding = 0
        self._gesture_id = None
        self._memory: dict[Hashable, Any] = {}
        bar = widgets.HBox(controls, layout={"flex_flow": "row wrap"}).add_class("tl-controls")
        super().__init__([bar, self.view])
        self.add_class("tl-lab")
        for control in controls:
            if control.has_trait("value"):
                control.observe(self._on_change, "value")
        self.view.observe(self._on_gesture, "gesture")
        self.redraw()

    def draw(self) -> Markup:
        """The SVG for the present state, WIDTH wide and `height` high."""
        raise NotImplementedError

    def changed(self, control: widgets.Widget) -> None:
        """Hear that a control has moved, before the redraw."""

    def clicked(self, target: str) -> None:
        """Hear a click on a part of the picture, before the redraw."""

    def dragged(self, drag: Drag) -> None:
        """Hear a drag across a plot, before the redraw."""

    def redraw(self) -> None:
        self.picture = Picture(WIDTH, self.height, self.draw(), f"Lab: {self.title}")
        with self.view.hold_sync():
            self.view.markup, self.view.busy = self.picture.inline, ""

    @contextmanager
    def one_redraw(self) -> Iterator[None]:
        """Change any number of controls, and draw once at the end."""
        self._holding += 1
        try:
            yield
        finally:
            self._holding -= 1
        if not self._holding:
            self.redraw()

    def button(self, label: str, action: Callable[[], None]) -> widgets.Button:
        def press(_: Any) -> None:
            with self.one_redraw():
                action()

        button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(press)
        return button

    def remembered(self, key: Hashable, work: Callable[[], T], busy: str = "") -> T:
        """Do some work once for each key. Slow work shows `busy` until the next picture."""
        if key in self._memory:
            result: T = self._memory.pop(key)
        else:
            self.view.busy = busy or self.view.busy
            result = work()
        self._memory[key] = result
        if len(self._memory) > _REMEMBERED:
            del self._memory[next(iter(self._memory))]
        return result

    def _on_change(self, change: Any) -> None:
        with self.one_redraw():
            self.changed(change.owner)

    def _on_gesture(self, change: Any) -> None:
        event = change.new
        is_new, self._gesture_id = event["id"] != self._gesture_id, event["id"]
        with self.one_redraw():
            if event["target"] == "plot":
                self.dragged(Drag(event["x"], event["y"], tuple(event["start"]), is_new))
            else:
                self.clicked(event["target"])

    def _ipython_display_(self) -> None:
        # The still is an output of its own: beside a dead widget, a fallback is never shown.
        still = tag("div", self.picture.image("width:100%;max-width:1100px"), class_="tl-still")
        display({"text/html": still, "text/plain": repr(self)}, raw=True)
        show_live(self, "This is a still picture. Run the cell to bring the lab to life.")

    def __repr__(self) -> str:
        return f"Lab: {self.title}"


def show_live(widget: widgets.Widget, otherwise: str) -> None:
    """Display a widget with text that is always the same, so that nbval can compare it."""
    bundle = {**widgets.Widget._repr_mimebundle_(widget), "text/plain": otherwise}
    display(bundle, raw=True, metadata={"live": True})  # exports leave such outputs out

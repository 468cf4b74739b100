"""Moves on a lab's controls, and the time from each to the painted picture."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Locator

from lessons.language import say

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
PAUSE, FRAME = 80, 1000 / 60  # ms
_STRIDE = 0.618  # of a frame: the golden ratio spreads any number of moves evenly
_AFTER_A_FRAME = """ms => new Promise(done => requestAnimationFrame(
  began => setTimeout(done, began + ms - performance.now())))"""


class Move(NamedTuple):
    """A hand reaches a control, and a moment later acts. Only the act is timed."""

    reach: Callable[[], Any]
    act: Callable[[], Any]


class Lap(NamedTuple):
    answer: float
    is_refit: bool  # a busy sign came first
    is_first_visit: bool


def _shown(picture: Locator) -> str:
    return picture.inner_html().replace(' data-lm-suppress-shortcuts=""', "")


def timed(picture: Locator, moves: list[Move], phase: float = 0) -> list[Lap]:
    """A lap for each move that changes the picture.

    An answer waits for the next frame, so the moves fall all over a frame, starting at `phase`.
    """
    laps, seen = [], {_shown(picture)}
    for i, move in enumerate(moves):
        move.reach()
        picture.evaluate(STOPWATCH)
        picture.page.evaluate(_AFTER_A_FRAME, PAUSE + (phase + i * _STRIDE) % 1 * FRAME)
        move.act()
        lap, shown = picture.page.evaluate("window.lap"), _shown(picture)
        if lap["answer"] is not None:
            laps.append(Lap(lap["answer"], lap["busy"] is not None, shown not in seen))
        seen.add(shown)
    return laps


def keys_on(control: Locator, *keys: str) -> list[Move]:
    return [Move(control.focus, partial(control.page.keyboard.press, key)) for key in keys]


def sweep(handle: Locator, most: int) -> list[Move]:
    """Some steps towards a slider's farther end, and back."""
    low, now, top = (
        float(handle.get_attribute(f"aria-value{name}") or 0) for name in ("min", "now", "max")
    )
    out, back = ("ArrowRight", "ArrowLeft")[:: 1 if top - now >= now - low else -1]
    steps = int(min(most, max(top - now, now - low)))
    return keys_on(handle, *[out] * steps, *[back] * steps)


def _enter_on(*targets: Locator) -> list[Move]:
    return [move for target in targets for move in keys_on(target, "Enter")]


def _tick(box: Locator) -> Move:
    """A box is ticked when the space bar comes up."""

    def hold() -> None:
        box.focus()
        box.page.keyboard.down("Space")

    return Move(hold, partial(box.page.keyboard.up, "Space"))


def every_control(lab: Locator, steps: int) -> Iterator[list[Move]]:
    """Some moves for each control, to new settings and back."""
    bar, mouse = lab.locator(".tl-controls"), lab.page.mouse
    for handle in bar.locator(".noUi-handle").all():
        yield sweep(handle, steps)
    for menu in bar.locator("select:enabled").all():
        more = min(2, menu.evaluate("menu => menu.length - 1 - menu.selectedIndex"))
        out = ["ArrowDown"] * more or ["ArrowUp"]
        yield keys_on(menu, *out, *["ArrowUp" if more else "ArrowDown"] * len(out))
    for box in bar.locator("input[type=checkbox]").all():
        yield [_tick(box)] * 2
    for group in bar.locator(".widget-toggle-buttons").all():
        buttons = group.locator("button").all()
        at = next(
            i for i, b in enumerate(buttons) if "mod-active" in (b.get_attribute("class") or "")
        )
        yield _enter_on(*buttons[at + 1 :], *buttons[: at + 1])
    if bar.get_by_text(say("Undo")).count():
        yield _enter_on(bar.locator("button").nth(3), bar.get_by_text(say("Undo")))
    if (nodes := lab.locator("[data-click][tabindex]")).count() > 1:
        yield _enter_on(nodes.nth(1), nodes.nth(0))
    if (area := lab.locator("[data-drag]").first).count():
        area.hover()
        where = area.bounding_box()
        assert where is not None
        left, right, bottom, top, *grip = map(float, str(area.get_attribute("data-drag")).split())
        if grip:  # only a drag that starts on a point moves it
            x, y = (grip[0] - left) / (right - left), (top - grip[1]) / (top - bottom)
            mouse.move(where["x"] + x * where["width"], where["y"] + y * where["height"])
        mouse.down()
        height = where["y"] + 0.3 * where["height"]
        yield [
            Move(lambda: None, partial(mouse.move, where["x"] + share * where["width"], height))
            for share in (0.1, 0.9, 0.3, 0.7)
        ]
        mouse.up()

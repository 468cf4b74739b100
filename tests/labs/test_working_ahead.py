"""What a lab works out ahead is used, and changes nothing that anyone sees."""

import asyncio
import random
import re
from concurrent.futures import ThreadPoolExecutor

import ipywidgets as widgets
import pytest

from benchmarks.workloads import make_table
from lessons import labs
from lessons.labs.kit.ahead import next_moves
from lessons.labs.kit.controls import menu, scale, slider, switch, tick
from lessons.labs.kit.lab import Lab
from tests.labs.gestures import click, drag, shown

FORESEEING = [name for name in labs.__all__ if getattr(labs, name).foresee is not Lab.foresee]


def rest(lab):
    for then in next_moves(lab.controls):
        lab.foresee(then)


def take(lab, then):
    for control, value in [(one, then(one)) for one in lab.controls if one.has_trait("value")]:
        control.value = value


def test_the_next_moves_are_a_sliders_neighbours_and_every_other_choice():
    controls = [
        slider("", 0, 0, 20, 5),
        scale("", [("a", 1), ("b", 2), ("c", 3), ("d", 4)], 2),
        menu("", ["x", "y", "z"]),
        switch("", {"off": 0, "on": 2}),
        tick(""),
        switch("", [1, 2], disabled=True),
    ]
    moves = [
        [(i, then(one)) for i, one in enumerate(controls) if then(one) != one.value]
        for then in next_moves([*controls, widgets.Button()])
    ]
    assert moves == [[(0, 5)], [(1, 1)], [(1, 3)], [(2, "y")], [(2, "z")], [(3, 2)], [(4, True)]]


@pytest.mark.parametrize("name", FORESEEING)
def test_a_lab_that_rests_between_moves_shows_what_a_hurried_one_does(name):
    def wander(is_resting):
        lab, chance, seen = getattr(labs, name)(), random.Random(0), []
        for _ in range(40):
            if is_resting:
                rest(lab)
            else:
                lab._memory.clear()
            seen.append((markup := lab.view.markup, lab.view.busy))
            targets, luck = re.findall('data-click="([^"]+)"', markup), chance.random()
            if luck < 0.2 and targets:
                click(lab, chance.choice(targets))
            elif luck < 0.4 and name == "playground":
                drag(lab, lab.fit.xy[3].tolist(), (lab.fit.xy[chance.randrange(50)] + 0.1).tolist())
            else:
                take(lab, chance.choice([*next_moves(lab.controls)]))
        return seen

    assert wander(is_resting=True) == wander(is_resting=False)


@pytest.mark.parametrize("name", FORESEEING)
def test_after_a_rest_no_next_move_has_to_fit_a_tree(name):
    for move in range(len([*next_moves(getattr(labs, name)().controls)])):
        lab = getattr(labs, name)()
        then = [*next_moves(lab.controls)][move]
        lab.foresee(then)
        known = {*lab._memory}
        take(lab, then)
        assert {*lab._memory} - known <= {"columns"}


@pytest.mark.parametrize(
    "make",
    [
        lambda: labs.playground(points=3000),
        lambda: labs.multiway_or_binary(table=make_table(400)),
        lambda: labs.your_own_data(make_table(500)),
    ],
)
def test_slow_work_waits_for_the_move_and_then_shows_a_busy_sign(make):
    lab, signs = make(), []
    lab.view.observe(lambda change: signs.append(change.new), "busy")
    rest(lab)
    assert signs == []
    lab.criterion.index = 1
    assert (signs[0], signs[-1]) == ("Growing the tree…", "")


def test_an_idle_kernel_works_ahead_of_the_newest_picture_alone():
    heard = []

    class Listening(labs.rotate_the_data):
        def foresee(self, then):
            heard.append((then(self.angle), then(self.components)))

    async def kernel():
        lab = Listening()
        lab.angle.value = 90
        assert heard == []
        while len(heard) < 3:
            await asyncio.sleep(0.01)

    with ThreadPoolExecutor() as apart:  # the browser tests leave a loop running in this thread
        apart.submit(asyncio.run, asyncio.wait_for(kernel(), 30)).result()
    assert heard == [(85, 0), (90, 2), (90, 1)]


@pytest.mark.parametrize("criterion", ["gini", "gain", "error"])
def test_a_drag_grows_only_what_is_shown_and_the_rest_is_there_when_asked_for(criterion):
    early, late = labs.playground(), labs.playground()
    early.criterion.value = late.criterion.value = criterion
    early.depth.value = 9
    for lab in early, late:
        drag(lab, lab.fit.xy[7].tolist(), (2.0, 1.5))
    assert late.fit.root.depth <= 3
    late.depth.value = 9
    assert shown(late) == shown(early)

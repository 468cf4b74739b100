"""Lesson 6: drag a threshold; the partition, the arithmetic and the gain curve follow."""

import ipywidgets as widgets
import numpy as np
import pandas as pd
from markupsafe import Markup

from lessons.draw import words
from lessons.draw.markup import at, panel
from lessons.draw.palette import ACCENT, GREY, legend
from lessons.draw.plot import Plot, padded
from lessons.draw.working import gain_steps
from lessons.labs.controls import slider, switch
from lessons.labs.lab import WIDTH, Drag, Lab
from lessons.tables.datasets import load
from lessons.trees.scores import threshold_scores


class Threshold(Lab):
    """Try each midpoint of the melons' density or sugar. `lang` is "en" or "zh"."""

    title = "drag a threshold"
    height = 490

    def __init__(self, lang: str = "en") -> None:
        self.melons = load("watermelon-3.0a", lang)
        self.candidate = slider("candidate", 9, 1, len(self.melons) - 1)
        self.attribute = switch("attribute", self.melons.X.columns.tolist())
        self.changed(self.attribute)
        super().__init__(self.candidate, self.attribute)

    def changed(self, control: widgets.Widget) -> None:
        if control is self.attribute:
            self.x = self.melons.X[self.attribute.value]
            self.scores = threshold_scores(self.x, self.melons.y)
            self.cuts = np.array([s.question.threshold for s in self.scores if s.question])

    def dragged(self, drag: Drag) -> None:
        self.candidate.value = int(np.abs(self.cuts - drag.x).argmin()) + 1

    def draw(self) -> Markup:
        i, limits = self.candidate.value - 1, padded(self.x, 0.04)
        cut, gains = self.cuts[i], [score.gain for score in self.scores]
        classes = pd.factorize(self.melons.y, sort=True)[0]
        heading = f"Is {self.x.name} ≤ {words.number(cut)}?"
        strip = Plot((WIDTH, 140), limits, (-0.7, 1.7), ("", None), heading)
        strip.boxes([limits[0], cut, -0.7, 1.7], fill=ACCENT, fill_opacity=0.1)
        strip.points(np.c_[self.x, classes], classes, 12)
        curve = Plot((WIDTH, 190), limits, (0, 0.4), (self.x.name, "gain"))
        curve.line(np.c_[self.cuts, self.cuts], np.c_[np.zeros(len(gains)), gains], GREY, 1.5)
        curve.dots(self.cuts, gains, "currentColor", 7)
        curve.dots([cut], [gains[i]], ACCENT, 14)
        for plot in strip, curve:
            plot.upright(cut, width=3 if plot is strip else 1)
            plot.draggable()
        key = at(830, 0, legend(self.scores[i].classes, 130)[0])
        return (
            key
            + strip.svg()
            + curve.svg(0, 108)
            + panel(58, 300, 900, 190, gain_steps(self.scores[i]))
        )

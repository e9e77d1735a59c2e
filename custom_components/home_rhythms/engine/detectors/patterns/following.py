"""The exact test for any moments in the place of A's, such as the ends of a chain of events."""

from collections.abc import Iterable
from typing import NamedTuple

from ...model.arrays import Floats
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from . import testing
from .model import Purpose
from .series import Series
from .trial import Trial


class Question(NamedTuple):
    """Does `b` come within `lag` of these anchors, which all lie after `start`?"""

    anchors: Floats
    b: EventType
    lag: float
    start: float


def compare_with_chance(scene: Scene, ignored: Spans, questions: Iterable[Question]) -> list[Trial]:
    """For each question, its anchors, hits, the hits that chance gives, and the surprise."""
    series = Series(scene, ignored, scene.now)
    trials = [
        Trial(series, Purpose.RECHECK, b, b, lag, start, 1.0, True, given_anchors=anchors)
        for anchors, b, lag, start in questions
    ]
    testing.run(scene, trials)
    return trials

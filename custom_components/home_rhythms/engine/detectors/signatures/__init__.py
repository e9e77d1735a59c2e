"""The baselines of things rather than people: signatures, layout and radio.

Each learns in the cycle, and in the check hands its scores to the one scorer in `deviations`.
"""

import math

from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from ...scoring import Trace, judge, pasts, settle
from . import checking, drifts, layout, learning, placements, radio
from .periods import Period
from .topics import tidy_episodes

_LATEST = "signatures.latest"


def cycle(scene: Scene) -> None:
    scene.scratch.pop(_LATEST, None)
    settle(scene)
    period, past = Period.to_learn(scene), pasts(scene)
    sources = placements.learn(period, past)
    sources |= learning.learn(period, past) | radio.learn(period, past)
    drifts.track(scene)
    tidy_episodes(scene, sources)


def check(scene: Scene, since: float) -> None:
    if since // SLOT_SECONDS < scene.now // SLOT_SECONDS:
        judge(scene, _traces(scene, since))


def latest_scores(scene: Scene) -> dict[str | None, float]:
    """The highest score in the last whole slot, by area and, under None, in the whole home."""
    if scene.scratch.get(_LATEST, (None,))[0] != scene.now // SLOT_SECONDS:
        _traces(scene, scene.now - SLOT_SECONDS)
    return dict(scene.scratch[_LATEST][1])


def _traces(scene: Scene, since: float) -> list[Trace]:
    period = Period.to_judge(scene, since)
    traces = [*checking.traces(period), *radio.traces(period), *layout.traces(period)]
    latest: dict[str | None, float] = {}
    for trace in traces:
        if not math.isnan(score := float(trace.scores[-1])):
            for area in (None, *trace.areas):
                latest[area] = max(latest.get(area, 0.0), score)
    scene.scratch[_LATEST] = scene.now // SLOT_SECONDS, latest
    return traces

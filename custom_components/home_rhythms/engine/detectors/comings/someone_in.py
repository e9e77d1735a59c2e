"""Someone in the home while everyone is away: one observation for each visit."""

import math

import numpy as np

from ...model.clock import DAY, MINUTE, WEEK
from ...model.findings import Observation
from ...model.messages import Message
from ...model.situations import Situation
from ...model.spans import Spans
from ...scene import Scene
from .arrivals import (
    LEAVING_SECONDS,
    TOGETHER_SECONDS,
    VISIT_GAP_SECONDS,
    WINDOW_DAYS,
    EmptyHome,
    Mark,
    Stirrings,
)
from .findings import is_called_normal, on_record, report, topic_of

_SITUATION = Situation.SOMEONE_IN

# A visit is a cleaner's or the like once there have been this many at that time of the week.
WEEKLY_VISITS, WEEKLY_MARGIN_SECONDS = 3, 90 * MINUTE
# Among pets only the door shows that a visitor is still there, so a visit is given longer to end.
AMONG_PETS_FACTOR = 3


def check(scene: Scene, since: float) -> None:
    """Report the visits that have become certain since a moment, and close those that are over."""
    history, ongoing = scene.history, scene.ledger.ongoing(topic_of(_SITUATION))
    if (learned := scene.shelf(EmptyHome).get("home")) is None:
        if ongoing:
            scene.ledger.close(ongoing, scene.now, "not_followed")
        return
    wait, has_pets = learned.wait_seconds, Mark.MOTION not in learned.telling
    gap = VISIT_GAP_SECONDS * (AMONG_PETS_FACTOR if has_pets else 1)
    start = since - wait - gap - TOGETHER_SECONDS
    home, away = history.presence(start - LEAVING_SECONDS)
    if not (away or ongoing):
        return
    stirrings = Stirrings.read(history, away, start)
    marked = stirrings.with_any(learned.telling)
    last = -math.inf
    for place in np.flatnonzero(stirrings.times + wait <= scene.now).tolist():
        at = float(stirrings.times[place])
        if at + wait > since:
            _close_if_over(scene, home, last + gap + wait, at + wait)
            # Everyone must still be away once their phones have had time to say otherwise.
            if marked[place] and away.clip(at, at + wait).seconds > wait - 1:
                _report(scene, learned, stirrings, place)
        if marked[place] or not has_pets:
            last = at
    _close_if_over(scene, home, max(last + gap + wait, since), scene.now)


def visits(scene: Scene) -> list[Observation]:
    """The observation of each visit to the empty home, open or closed."""
    return on_record(scene, _SITUATION)


def _report(scene: Scene, learned: EmptyHome, stirrings: Stirrings, place: int) -> None:
    at, wait = float(stirrings.times[place]), learned.wait_seconds
    if scene.ledger.ongoing(topic_of(_SITUATION)):
        return
    by_door = stirrings.marks[Mark.DOOR][place]
    seen = slice(place if by_door else place - 1, stirrings.times.searchsorted(at + wait, "right"))
    keys, began = stirrings.keys[seen].tolist(), float(stirrings.times[seen][0])
    time = float(scene.clock.wall(np.array([began]))[0] % DAY)
    message = Message.of("finding.someone_in", entity=keys[0], time=time - time % MINUTE)
    expected = _is_weekly(scene, learned, at) or scene.ledger.ongoing(topic_of(Situation.GUESTS))
    report(
        scene, _SITUATION, message, keys, (began, at + wait), WINDOW_DAYS, is_concern=not expected
    )


def _is_weekly(scene: Scene, learned: EmptyHome, at: float) -> bool:
    """Whether visits at this time of the week are a habit, or the user has called one normal."""

    def count(moments: list[float]) -> int:
        wall = scene.clock.wall(np.array([at, *moments]))
        apart = np.abs((wall[1:] - wall[0] + WEEK / 2) % WEEK - WEEK / 2)
        return int((apart <= WEEKLY_MARGIN_SECONDS).sum())

    normal = (row for row in visits(scene) if is_called_normal(scene, row))
    return count([*learned.visits]) >= WEEKLY_VISITS or count([r.detected_at for r in normal]) > 0


def _close_if_over(scene: Scene, home: Spans, still_at: float, until: float) -> None:
    """A visit is over when a resident is home, or at `still_at` if nothing more has moved."""
    if observation := scene.ledger.ongoing(topic_of(_SITUATION)):
        back = home.clip(observation.detected_at, until).starts
        if (end := float(back.min(initial=max(still_at, observation.detected_at)))) <= until:
            scene.ledger.close(observation, end, "ended")

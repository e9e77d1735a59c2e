"""Facts on the usual times of routines."""

from collections import defaultdict
from itertools import count

import numpy as np

from ....detectors.rhythms import Rhythm, rhythms
from ....extract.taxonomy import TRAITS, source_of
from ....model.clock import DAY, HOUR, MINUTE, weekday
from ....model.findings import Subject
from ....model.spans import Spans
from ....scene import Scene
from ....stats.pairs import waits
from ....stats.usual_times import UsualTime, around_the_clock, daily_occasions
from ..graph import Graph
from ..model import TIME_TOLERANCE_SECONDS, Fact, Predicate, Source
from .estimates import Days, begin, follow

# Enough occasions before a change and after it.
LOOK_BACK_SECONDS = {"daily": 84 * DAY, "weekly": 182 * DAY}
# A rhythm's first week does not show which weekdays it keeps to.
YOUNGEST_SECONDS = 10 * DAY
# A judgement: events this near a usual time are preferred as that day's occasion of it.
NEAR_SECONDS = 3 * HOUR
# A door that closes this soon after it opens has one usual time, not two.
SAME_OCCASION_SECONDS = 15 * MINUTE
# A routine has ended after six observed weeks without it: more than even a weekly habit skips.
STOPPED_SECONDS = 42 * DAY


def learn_routines(scene: Scene, graph: Graph, ignored: Spans) -> None:
    """Review each event type's usual times, and add those that its rhythm newly shows."""
    held: dict[Subject | None, list[Fact]] = defaultdict(list)
    for slot in graph.slots:
        fact = graph.latest(slot, Source.LEARNED) if slot[1] == Predicate.USUAL_TIME else None
        if fact and fact.valid_to is None:
            held[fact.subject].append(fact)
    by_subject = {Subject(*rhythm.event): rhythm for rhythm in rhythms(scene)}
    for event_type in scene.history.event_types:
        scene.allow_stop()
        subject = Subject(*event_type)
        rhythm, facts = by_subject.get(subject), held[subject]
        usual = _usual_times(scene, rhythm)
        if not facts and not usual:
            continue
        routine = _Routine(scene, graph, subject, rhythm, ignored)
        # While a usual time is moving, its new value looks like a further one, so add none then.
        holding = [routine.review(fact, facts, usual) for fact in facts]
        if all(holding):
            for occasion in usual:
                if not any(_matches(fact, occasion) for fact in facts):
                    routine.learn(occasion, usual)


def _usual_times(scene: Scene, rhythm: Rhythm | None) -> tuple[UsualTime, ...]:
    if (
        rhythm is None
        or not rhythm.shape.by_clock
        or rhythm.shape.pattern_type not in LOOK_BACK_SECONDS
    ):
        return ()
    return rhythm.shape.usual_times if scene.now - rhythm.first_seen >= YOUNGEST_SECONDS else ()


def _matches(fact: Fact, occasion: UsualTime) -> bool:
    near = around_the_clock(fact.value.numbers[0] - occasion.time) < NEAR_SECONDS
    return near and bool({*fact.value.weekdays} & {*occasion.weekdays})


class _Routine:
    """One event type's recent events."""

    def __init__(
        self, scene: Scene, graph: Graph, subject: Subject, rhythm: Rhythm | None, ignored: Spans
    ) -> None:
        assert subject.key is not None
        self._scene, self._graph, self._subject, self._ignored = scene, graph, subject, ignored
        self._key = subject.key
        kind = "weekly" if rhythm and rhythm.shape.pattern_type == "weekly" else "daily"
        self._start = scene.now - LOOK_BACK_SECONDS[kind]
        times = scene.history.events(self._key, subject.word, self._start).times
        self._times = times[~ignored.contains(times)] if ignored else times
        self._wall = scene.clock.wall(self._times)

    def review(self, fact: Fact, siblings: list[Fact], usual: tuple[UsualTime, ...]) -> bool:
        """Reinforce, replace or end the fact. Returns whether it is seen to hold."""
        time, weekdays = fact.value.numbers[0], fact.value.weekdays
        others = [(row.value.numbers[0], row.value.weekdays) for row in siblings if row is not fact]
        taken = {
            day for at, days in others if around_the_clock(at - time) < NEAR_SECONDS for day in days
        }
        for occasion in usual:
            if around_the_clock(occasion.time - time) < TIME_TOLERANCE_SECONDS:
                weekdays = tuple(sorted({*occasion.weekdays} - (taken - {*weekdays}))) or weekdays
        if follow(self._scene, self._graph, fact, self._days(time, weekdays, others)):
            return True
        if self._graph.latest(fact.slot, Source.LEARNED) is fact:
            seen = self._scene.history.observed(self._key, fact.reinforced_at) - self._ignored
            if seen.seconds >= STOPPED_SECONDS:
                self._graph.end(fact, fact.reinforced_at + DAY)
        return False

    def learn(self, occasion: UsualTime, usual: tuple[UsualTime, ...]) -> None:
        """Add a fact for this usual time, in the first slot that is free."""
        for number in count():
            last = self._graph.latest(
                (self._subject, Predicate.USUAL_TIME, str(number)), Source.LEARNED
            )
            if last is None or last.valid_to is not None:
                break
        blank = Fact(self._subject, Predicate.USUAL_TIME, (), 0, 0, (self._key,), which=str(number))
        others = [(row.time, row.weekdays) for row in usual if row is not occasion]
        days = self._days(occasion.time, occasion.weekdays, others)
        if not self._only_ends_a_use(days):
            begin(self._scene, self._graph, blank, days.since(last.valid_to or 0) if last else days)

    def _only_ends_a_use(self, days: Days) -> bool:
        """Whether these events mostly just end what began shortly before: a door's closing."""
        words = source_of(self._scene.entity(self._key)).words
        if not TRAITS[self._subject.word or ""].ends or not len(days.times):
            return False
        began = self._scene.history.events(self._key, words[0], self._start).times
        soon = waits(days.times - SAME_OCCASION_SECONDS, began) <= SAME_OCCASION_SECONDS
        return bool(soon.mean() > 0.5)

    def _days(
        self, time: float, weekdays: tuple[int, ...], others: list[tuple[float, tuple[int, ...]]]
    ) -> Days:
        """When each day's occasion began: the first event near its time, or else further off."""
        gaps = [(other - time) % DAY for other, days in others if {*days} & {*weekdays}]
        # It reaches halfway to the occasions before and after it.
        earliest, latest = (max(gaps, default=0) - DAY) / 2, min(gaps, default=DAY) / 2
        began: dict[int, tuple[int, float]] = {}
        for reach in (DAY, NEAR_SECONDS):
            opens, closes = time + max(earliest, -reach), time + min(latest, reach)
            found = daily_occasions(self._wall, opens, closes - opens)
            firsts = zip(found.first_events.tolist(), found.began.tolist(), strict=True)
            began.update(zip(found.days.tolist(), firsts, strict=True))
        rows = [row for day, row in sorted(began.items()) if weekday(day) in weekdays]
        events, times = np.array(rows).reshape(-1, 2).T
        moments = self._times[events.astype(np.int64)]
        return Days(moments, times[:, None], TIME_TOLERANCE_SECONDS, weekdays=weekdays)

"""How each event type recurs, and when it stops or bursts.

Every cycle judges every rhythm. Learning one costs far more, so that is done only as often as new
events can change the answer, and always before a routine is called dormant.

The cycle and the check are in this file.

rhythm     What is stored of a rhythm
sample     The events that it is learned from
timetable  Habits that go by the clock
intervals  Rhythms that go by the time since the last occasion
dormancy   How long a silence must last to count as a stop
occasions  One time of day that stops while the others go on
concerns   Which stops are worth an alert
bursts     How many events in three days are too many
learning   Puts those together for one event type
episodes   Opens, updates and closes dormancies and bursts
messages   What is said of a rhythm
"""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ...extract.taxonomy import TRAITS, source_of
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...model.entities import EventType
from ...model.findings import Kind, Observation, stable_id
from ...model.spans import NEVER, Spans
from ...scene import Scene
from ...stats.usual_times import APART_SECONDS, around_the_clock
from . import episodes
from .bursts import BURST_SECONDS
from .concerns import Concerns
from .learning import learn
from .occasions import Occasion, lacking, lapse_of, occasions_of
from .rhythm import RULE_VERSION, Rhythm, rhythm_of, rhythms, shelf_id
from .sample import MIN_SPAN_SECONDS, Absences

__all__ = ["Rhythm", "check", "cycle", "rhythm_of", "rhythms"]

# An established rhythm is learned again this often, which also bounds how far back a cycle reads.
REVIEW_SECONDS = 14 * DAY
# A young one is also learned again once it has seen a weekend, and once bursts can be judged.
MILESTONE_SECONDS = (9 * DAY, 18 * DAY)
# A loose habit takes some weeks to stand out from chance, and is looked for more often until then.
YOUNG_SECONDS, YOUNG_REVIEW_SECONDS = 28 * DAY, 3 * DAY
# With fewer occasions than this, each new one can change the answer.
FEW_OCCASIONS = 12
# A stop that has not become worth an alert in this time would be stale news.
CONCERN_WITHIN_SECONDS = 14 * DAY
# An event can reach the store this long after its time, and must not fall between two reviews.
_OVERLAP_SECONDS = 1 * HOUR
# In three days, of something that is done once or twice a day and sometimes done again.
MOST_RECENT_ACTS = 12


@dataclass(frozen=True, slots=True)
class Review:
    """When an event type was last looked at, whether or not it has a rhythm."""

    SHELF: ClassVar[str] = "rhythm_review"

    entities: tuple[int, ...]
    at: float
    last_seen: float
    """Its last event by then, or 0."""
    basis: str
    """A hash of the rule, settings and exclusions under which it was learned."""


def cycle(scene: Scene) -> None:
    """Learn the rhythms that are due for it, and judge them all."""
    for name, rhythm in list(scene.shelf(Rhythm).items()):
        key, word = rhythm.event
        if word not in source_of(scene.entity(key)).words or scene.history.has_no_runs(key):
            # Its entity has another device class now, or has turned out to be no appliance.
            del scene.shelf(Rhythm)[name]
            scene.shelf(Review).pop(name, None)
    run = _Cycle(scene)
    for event in scene.history.event_types:
        scene.allow_stop()
        run.visit(event)
    # Words that take turns share one dormancy, and the one that is longest overdue opens it. So a
    # pump that has run for days is reported as not finishing, rather than as not starting.
    for last_seen, rhythm in sorted(run.stopped, key=lambda row: row[0]):
        episodes.open_dormancy(scene, rhythm, last_seen)
    for rhythm, occasion in run.lapsed:
        run.judge_occasion(rhythm, occasion)
    for episode, rhythm in _close_unwanted(scene):
        if episode.kind is Kind.DORMANT:
            run.review(episode, rhythm)


def check(scene: Scene, since: float) -> None:
    """Keep open episodes current, and close the dormancy of a routine that has happened again."""
    for earlier, rhythm in _close_unwanted(scene):
        episode = episodes.keep_current(scene, earlier, rhythm)
        if episode.kind is Kind.DORMANT:
            episodes.close_if_resumed(scene, episode, since - _OVERLAP_SECONDS)


def _close_unwanted(scene: Scene) -> list[tuple[Observation, Rhythm]]:
    """Close the episodes whose entity or rhythm is gone or switched off; return the others."""
    settings, kept = scene.settings, []
    wanted = {Kind.DORMANT: settings.dormancy, Kind.BURST: settings.bursts}
    for episode in scene.ledger.all_ongoing():
        if episode.kind not in wanted:
            continue
        event = episodes.event_of(episode)
        rhythm = scene.shelf(Rhythm).get(shelf_id(event))
        if not scene.entity(event.key).followed:
            scene.ledger.close(episode, scene.now, "not_followed")
        elif rhythm is None:
            scene.ledger.close(episode, scene.now, "no_rhythm")
        elif not wanted[episode.kind] or rhythm.shape.pattern_type not in settings.rhythm_types:
            scene.ledger.close(episode, scene.now, "switched_off")
        else:
            kept.append((episode, rhythm))
    return kept


class _Cycle:
    """One cycle's pass over the event types.

    It gathers the rhythms that have `stopped`, and the occasions that have `lapsed` for some days.
    """

    def __init__(self, scene: Scene) -> None:
        self.stopped: list[tuple[float, Rhythm]] = []
        self.lapsed: list[tuple[Rhythm, Occasion]] = []
        self._scene = scene
        self._concerns = Concerns(scene)
        self._rhythms = scene.shelf(Rhythm)
        self._reviews = scene.shelf(Review)
        self._absences = Absences(scene.history)
        settings, excluded = scene.settings, scene.history.excluded
        self._basis = stable_id(
            RULE_VERSION, settings.max_variation, settings.away_entity, scene.clock.zone, excluded
        )

    def visit(self, event: EventType) -> None:
        """Learn an event type's rhythm again if that is due, and judge its silence and count."""
        scene, name = self._scene, shelf_id(event)
        now, settings = scene.now, scene.settings
        review, rhythm = self._reviews.get(name), self._rhythms.get(name)
        if review is None and now - (scene.history.first_seen(event.key) or now) < MIN_SPAN_SECONDS:
            return
        if review is None or review.basis != self._basis or review.at > now:
            review, rhythm = self._relearn(event, rhythm)
        times = scene.history.times(event, min(review.at - _OVERLAP_SECONDS, now - BURST_SECONDS))
        last_seen = float(times[-1]) if len(times) else review.last_seen
        has_news = last_seen > review.last_seen

        dormancy = scene.ledger.ongoing(episodes.topic(Kind.DORMANT, event))
        own = dormancy is not None and dormancy.subject.word == event.word
        # Events that were filled in after a restart are not seen by a check.
        if dormancy and own and episodes.close_if_resumed(scene, dormancy, review.at):
            dormancy = None
        stopped = (
            rhythm is not None
            and dormancy is None
            and episodes.has_stopped(scene, rhythm, last_seen, NEVER)
        )
        recent = times[times.searchsorted(now - BURST_SECONDS) :]
        if has_news and (stopped or _is_due(rhythm, now) or _may_be_moving(scene, rhythm, recent)):
            review, rhythm = self._relearn(event, rhythm, last_seen)
        elif not has_news and now - review.at >= REVIEW_SECONDS:
            self._reviews[name] = replace(review, at=now)

        if rhythm is None or rhythm.shape.pattern_type not in settings.rhythm_types:
            return
        is_suspect = stopped and settings.dormancy
        if is_suspect and episodes.has_stopped(scene, rhythm, last_seen, self._away(rhythm)):
            self.stopped.append((last_seen, rhythm))
        if settings.dormancy and dormancy is None and rhythm.shape.usual_times[1:]:
            self._gather_lapsed(rhythm, recent)
        if settings.bursts:
            burst = scene.ledger.ongoing(episodes.topic(Kind.BURST, event))
            episodes.judge_burst(scene, rhythm, recent, burst)

    def judge_occasion(self, rhythm: Rhythm, occasion: Occasion) -> None:
        """Open an occasion's dormancy if it has stopped, unless one of its entity's covers it."""
        scene, time = self._scene, np.array([occasion.usual.time])
        scene.allow_stop()
        for row in scene.ledger.all_ongoing():
            is_its = row.kind is Kind.DORMANT and row.entities == rhythm.entities
            if is_its and episodes.covers(row, time)[0]:
                return
        if lapse := lapse_of(scene, rhythm, occasion, self._away(rhythm)):
            episodes.open_occasion(scene, rhythm, occasion, lapse.last_seen)

    def review(self, episode: Observation, rhythm: Rhythm) -> None:
        """End an occasion's dormancy once that is no habit any more, and raise any concern."""
        scene, concerns, away = self._scene, self._concerns, self._away(rhythm)
        began, occasion = episode.started_at or episode.detected_at, None
        if episodes.is_of_occasion(episode):
            if episodes.close_if_resumed(scene, episode, began):
                return
            found = occasions_of(rhythm)
            occasion = next(
                (row for row in found if episodes.covers(episode, np.array([row.usual.time]))[0]),
                None,
            )
            if occasion is None:
                scene.ledger.close(episode, scene.now, "became_normal")
                return
        if episode.concern or scene.now - episode.detected_at > CONCERN_WITHIN_SECONDS:
            return
        concern = None
        if not concerns.is_daily_act(rhythm):
            concern = concerns.of_machine(rhythm, began)
        elif occasion is None:
            concern = concerns.of_act(
                rhythm, episodes.daily_lapse(scene, rhythm, began, away), None
            )
        elif lapse := lapse_of(scene, rhythm, occasion, away):
            concern = concerns.of_act(rhythm, lapse, occasion)
        if concern:
            scene.ledger.raise_concern(episode, concern)

    def _away(self, rhythm: Rhythm) -> Spans:
        return NEVER if rhythm.goes_on_when_away else self._absences.all

    def _gather_lapsed(self, rhythm: Rhythm, recent: Floats) -> None:
        """Note the occasions that the last three days lack. Ends follow what they end."""
        traits = TRAITS[rhythm.event.word]
        if len(recent) and traits.is_routine and not traits.ends:
            wall = self._scene.clock.wall(recent)
            self.lapsed += ((rhythm, row) for row in lacking(rhythm, wall))

    def _relearn(
        self, event: EventType, before: Rhythm | None, last_seen: float | None = None
    ) -> tuple[Review, Rhythm | None]:
        scene, name = self._scene, shelf_id(event)
        if rhythm := learn(scene, event, self._absences, before):
            self._rhythms[name] = rhythm
        else:
            self._rhythms.pop(name, None)
        if last_seen is None:
            last_seen = scene.history.last_event(event) or 0.0
        review = self._reviews[name] = Review((event.key,), scene.now, last_seen, self._basis)
        return review, rhythm


def _is_due(rhythm: Rhythm | None, now: float) -> bool:
    """Whether to learn again, given that there are new events."""
    if rhythm is None or rhythm.shape.occasions < FEW_OCCASIONS:
        return True
    unsettled = not rhythm.shape.steady and now - rhythm.first_seen < YOUNG_SECONDS
    wait = YOUNG_REVIEW_SECONDS if unsettled else REVIEW_SECONDS
    return now - rhythm.updated_at >= wait or any(
        rhythm.updated_at < rhythm.first_seen + age <= now for age in MILESTONE_SECONDS
    )


def _may_be_moving(scene: Scene, rhythm: Rhythm | None, recent: Floats) -> bool:
    """Whether a daily act has come at none of its usual times since it was last learned."""
    if rhythm is None or scene.now - rhythm.updated_at < BURST_SECONDS or not rhythm.shape.by_clock:
        return False
    times = rhythm.shape.told_times
    # A busy sensor fires near any time, and one event is no sign of anything.
    return 2 <= len(recent) <= MOST_RECENT_ACTS and all(
        around_the_clock(moment - usual.time) >= APART_SECONDS
        for moment in scene.clock.wall(recent).tolist()
        for usual in times
    )

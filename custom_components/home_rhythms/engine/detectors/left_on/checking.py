"""Opens an observation when a stretch passes its limit, and closes it when that stretch ends."""

from collections import Counter

import numpy as np

from ...extract.runs import DROPOUT_SECONDS
from ...extract.taxonomy import source_of
from ...extract.units import to_watts
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, MINUTE
from ...model.entities import EventType, Site
from ...model.findings import Kind, Observation, Subject
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS
from ...model.situations import Concern, Situation
from ...scene import Scene
from ...scoring import NEW_NORMAL_AFTER_DAYS, threshold
from .limits import Usual, part_of_day, usual_before
from .things import Sort, things

SCRATCH = TOPIC = "left_on"
# A stretch is judged this often from its start, so that it makes no odds how often checks run.
STEP_SECONDS = 5 * MINUTE
# What may rightly stay on for longer than this is not something that people forget.
LONGEST_LIMIT_SECONDS = 2 * DAY
# The limit is the usual length times this share of what `threshold` gives: by default about twice
# the usual length for one of a few things, and three times for one of a hundred. Tuned.
YARDSTICK = 0.75
LEAST_FACTOR = 1.25
# A window or an inner door that stands open for longer than this at times is left so on purpose.
SOON_SHUT_SECONDS = 2 * HOUR
# A heater draws at least what an iron does, in most slots even if a thermostat switches it. A
# dishwasher heats in under half of its slots. Both are judgements.
LARGE_WATTS, LARGE_SHARE = 400.0, 0.7


def cycle(scene: Scene) -> None:
    """Drop the limits of past stretches."""
    scene.scratch.pop(SCRATCH, None)


def check(scene: Scene, since: float) -> None:
    """Judge the time since a moment."""
    found = things(scene.history)
    sharing = Counter(sort.value.situation for sort in found.values())
    for row in scene.ledger.all_ongoing():
        if row.topic.startswith(f"{TOPIC}:") and row.subject.key not in found:
            scene.ledger.close(row, scene.now, "not_followed")
    for key, sort in found.items():
        scene.allow_stop()
        situation = sort.value.situation
        share = (situation or Situation.LEFT_ON).share / sharing[situation]
        factor = max(threshold(YARDSTICK, scene.settings, share), LEAST_FACTOR)
        _Thing(scene, key, sort, factor).check(since)


class _Thing:
    def __init__(self, scene: Scene, key: int, sort: Sort, factor: float) -> None:
        self._scene, self._history = scene, scene.history
        self._key, self._traits, self._factor = key, sort.value, factor
        self._word, self._topic = sort.value.word, f"{TOPIC}:{key}"

    def check(self, since: float) -> None:
        """Follow up the open observation, and then judge the stretches that began later."""
        after = since - LONGEST_LIMIT_SECONDS
        if ongoing := self._scene.ledger.ongoing(self._topic):
            after = ongoing.started_at or after
            self._judge(after, since)
        for start in self._long_starts(after, since):
            if not self._scene.ledger.ongoing(self._topic):
                self._judge(start, since)

    def _long_starts(self, after: float, since: float) -> list[float]:
        """The starts of the stretches that may have passed a limit since then, by events alone."""
        events = self._history.events(self._key, None, after + 0.001)
        if not len(events):
            return []
        code, least = events.vocabulary.code, self._factor * self._traits.least_seconds
        source = source_of(self._scene.entity(self._key))
        within = [code(word) for word, implied in source.also.items() if implied == self._word]
        begins = events.words == code(self._word)
        is_end = ~begins & ~np.isin(events.words, within) if within else ~begins
        starts, ends = events.times[begins], self._known_at(events.times[is_end])
        ends = np.append(ends, self._scene.now)[events.times[is_end].searchsorted(starts)]
        return list(starts[(ends > since) & (ends - starts >= least)].tolist())

    def _judge(self, start: float, since: float) -> None:
        """Open, raise and close the observation of one stretch, as far as that is due."""
        ledger, end = self._scene.ledger, self._end_of(start)
        row = ledger.ongoing(self._topic)
        last = min(end or self._scene.now, start + LONGEST_LIMIT_SECONDS)
        steps = np.arange(max((since - start) // STEP_SECONDS, 0), (last - start) // STEP_SECONDS)
        moments = start + (steps + 1) * STEP_SECONDS
        if len(moments) and not (row and row.concern) and (usual := self._usual(start)):
            parts = part_of_day(self._scene, moments)
            lengths = np.maximum(usual.longest[parts], usual.long_day)
            limits = self._factor * np.maximum(lengths, self._traits.least_seconds)
            over = (moments - start >= limits) & self._is_unbroken(start, moments)
            if row is None and over.any():
                first = over.argmax()
                row = self._open(start, float(moments[first]), usual, float(lengths[first]))
            if self._traits.waits_for_disuse:
                over &= ~usual.in_use[parts] & self._is_meant_to_be_shut(usual)
            if row and (concern := self._concern(start, moments[over])):
                row = ledger.raise_concern(row, concern)
        if row is None:
            return
        if (expiry := row.detected_at + NEW_NORMAL_AFTER_DAYS * DAY) <= (end or self._scene.now):
            ledger.close(row, expiry, "became_normal")
        elif end is not None:
            ledger.close(row, max(end, row.detected_at), "ended")

    def _is_meant_to_be_shut(self, usual: Usual) -> bool:
        """Whether it is known to lead outside or, failing that, is always shut again soon."""
        is_entrance = self._word == "unlocked" or self._history.site(self._key) is Site.OUTER_DOOR
        return is_entrance or bool(usual.longest.max() <= SOON_SHUT_SECONDS)

    def _end_of(self, start: float) -> float | None:
        """When the thing was first known to be no longer on, or None if it has not been."""
        history, key = self._history, self._key
        off = history.observed(key, start) - history.time_in(key, self._word, start)
        # Stored times are whole milliseconds, so a shorter piece is their rounding.
        ends = self._known_at(off.starts[off.ends - off.starts > 0.001][:1])
        return min(ends.item(), self._scene.now) if len(ends) else None

    def _known_at(self, ends: Floats) -> Floats:
        return self._history.known_at(EventType(self._key, "finished"), ends)

    def _is_unbroken(self, start: float, moments: Floats) -> Bools:
        """Whether it was in sight at each moment, with no more than a dropout since the start."""
        seen = self._history.observed(self._key, start)
        first = seen.bridged(DROPOUT_SECONDS).ends[:1]
        return np.asarray(seen.contains(moments) & (moments <= first.sum()))

    def _usual(self, start: float) -> Usual | None:
        known: dict[tuple[int, float], Usual | None] = self._scene.scratch.setdefault(SCRATCH, {})
        if (name := (self._key, start)) not in known:
            known[name] = usual_before(self._scene, self._key, self._word, start)
        return known[name]

    def _open(self, start: float, at: float, usual: Usual, length: float) -> Observation | None:
        key, ledger = self._key, self._scene.ledger
        past = ledger.observations.values()
        if any(row.topic == self._topic and (row.closed_at or 0) > start for row in past):
            return None  # This stretch has had its observation.
        message = Message.of(
            "finding.left_on", entity=key, word=self._word, since=start, most=length
        )
        return ledger.open(
            Observation(
                Kind.LEFT_ON,
                self._topic,
                Subject(key),
                at,
                evidence_level=self._history.evidence_level([key], start, at),
                entities=(key,),
                started_at=start,
                details={
                    "state": self._word,
                    "usual_longest_seconds": round(length),
                    "learned_from_days": usual.days,
                },
                message=message,
            )
        )

    def _concern(self, start: float, moments: Floats) -> Concern | None:
        """The concern from the first of these moments. A load must be a large one by then."""
        situation, key = self._traits.situation, self._key
        if situation is Situation.HEATER_LEFT_ON and len(moments):
            slots = self._history.slots(key, start, moments[-1])
            large = slots.high * to_watts(self._scene.entity(key).unit) >= LARGE_WATTS
            shares = np.cumsum(large) / np.maximum(np.cumsum(slots.seconds > 0), 1)
            last_complete = ((moments - slots.starts[0]) // SLOT_SECONDS).astype(int) - 1
            moments = moments[shares[last_complete] >= LARGE_SHARE]
        return Concern(situation, float(moments[0]), (key,)) if situation and len(moments) else None

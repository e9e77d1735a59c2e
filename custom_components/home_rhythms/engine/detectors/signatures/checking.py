"""Scores fresh readings against their signatures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ...history.absences import known_trips
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...model.entities import Entity
from ...model.findings import Kind, Subject
from ...model.messages import Message
from ...model.readings import Slots
from ...model.spans import Spans
from ...scoring import Evidence, Trace, threshold
from ...scoring.slot_ranges import SlotRange
from ...scoring.topics import place_of, share_among, topic_for
from ...stats.quantiles import majority, median
from .classification import Behaviour, measured
from .evidence import describe
from .learning import Signature, kindred, learned, source_of_sensor
from .measures import RUNNING_LEVEL, Measure, Readings

# An episode ends after this long with scores below `CALM_BELOW` (hysteresis), so that a lull does
# not split it.
CALM_SECONDS = 6 * HOUR
CALM_BELOW = 0.4
# The weather moves a whole home further than any one room, so that must go twice as far.
WHOLE_HOME_FACTOR = 2
# An empty home is heated and used differently, and that was not learned.
TRIP_FACTOR = 2
# Even at the highest sensitivity, the margin keeps this share of the yardstick.
LEAST_MARGIN = 0.25
# One evening's change makes an episode of up to this long, since it stays in the daily mean and is
# followed by the calm. So episodes this long can still be a habit.
LONGEST_HABIT_SECONDS = 3 * DAY


@dataclass(frozen=True, eq=False)
class ScoredSensor:
    """One sensor's fresh readings beside its signature."""

    slot_range: SlotRange
    entity: Entity
    signature: Signature
    slots: Slots
    margin: float
    """How many yardsticks beyond the usual range open an episode."""
    allowance: Floats | float

    @cached_property
    def view(self) -> Readings:
        slot_range, signature = self.slot_range, self.signature
        return Readings(
            self.slots, slot_range.hours, slot_range.ends, signature.classification, signature.shape
        )

    @cached_property
    def by_measure(self) -> Floats:
        """How many yardsticks each measure lies outside its usual range; one row each."""
        rows = []
        for measure in self.signature.measures:
            band, taken = self.signature.bands[measure.name], measure.take(self.view)
            beyond = (taken - band.high) / band.above, (band.low - taken) / band.below
            rows.append(np.maximum(np.maximum(*beyond), 0))
        return np.array(rows).reshape(-1, len(self.slot_range.ends))

    @cached_property
    def scores(self) -> Floats:
        """The worst measure's score at each measured slot. 1 opens an episode."""
        least = 0.0 if self.signature.classification.choices else np.nan
        worst = np.fmax.reduce(self.by_measure, axis=0, initial=least)
        unseen = np.isnan(self.slots.mean[self.slot_range.ends])
        return np.where(unseen, np.nan, worst / (self.margin * self.allowance))

    @property
    def off_shape(self) -> Floats:
        return self.slots.mean - self.signature.shape.usual[self.slot_range.hours]

    @property
    def may_be_habit(self) -> bool:
        """Whether repeats of this deviation may become normal.

        A fridge that keeps stopping has a fault. One that keeps changing its draw has modes.
        """
        if self.signature.classification.behaviour is not Behaviour.CYCLING:
            return True
        crossings = np.flatnonzero(self.scores >= 1)
        return bool(len(crossings)) and self.worst_measure(crossings[0]) is RUNNING_LEVEL

    def worst_measure(self, index: int) -> Measure:
        """The measure that lies furthest outside its range at one measured slot."""
        return self.signature.measures[int(np.nanargmax(self.by_measure[:, index]))]

    def less(self, shift: Floats) -> "ScoredSensor":
        """The same sensor, with a shift subtracted from its readings."""
        mean, low, high = (column - shift for column in self.slots.columns[:3])
        return replace(self, slots=replace(self.slots, mean=mean, low=low, high=high))

    def explain(self, at: float) -> Evidence:
        """The evidence of the worst measure at a moment."""
        index = self.slot_range.index(at)
        measure = self.worst_measure(index)
        view = replace(self.view, ends=self.slot_range.ends[index : index + 1])
        return describe(self.slot_range.scene, self.entity, self.signature, measure, view, at)


def traces(slot_range: SlotRange) -> Iterator[Trace]:
    """The scores of each sensor that has a signature, and of each class across the home."""
    scene = slot_range.scene
    sensors = [(entity, row) for entity, row in learned(scene) if not row.is_outdated]
    if not sensors:
        return
    share = share_among(len({place_of(entity) for entity, _ in sensors}))
    # The usual range already reaches to the first yardstick.
    margin = max(threshold(1.0, scene.settings, share) - 1, LEAST_MARGIN)
    # From when an absence is known to be a trip, until it has left the longest window.
    known = known_trips(scene.history, slot_range.start)
    trips = Spans.merged(known.starts, known.ends + DAY)
    on_trips = np.where(trips.contains(slot_range.times), TRIP_FACTOR, 1.0)
    readings = {}
    for entity, signature in sensors:
        slots = measured(slot_range.slots(entity.key), signature.classification)
        allowance = on_trips if signature.classification.behaviour is Behaviour.CONTINUOUS else 1.0
        readings[entity.key] = ScoredSensor(slot_range, entity, signature, slots, margin, allowance)
    discounted: dict[int, Floats] = {}
    for source, members in kindred(scene).items():
        kin = [readings[entity.key] for entity, _ in members]
        discounted |= {row.entity.key: _discounted(row, kin) for row in kin}
        yield _whole_home(slot_range, source, kin)
    for key, reading in readings.items():
        scene.allow_stop()
        source, area = source_of_sensor(key), reading.entity.area
        yield Trace(
            source,
            Kind.SIGNATURE_CHANGED,
            topic_for(scene, f"signature:{place_of(reading.entity)}", source),
            Subject(key),
            (key,),
            slot_range.times,
            discounted.get(key, reading.scores),
            reading.explain,
            reading.signature.learned_at,
            areas=(area,) if area else (),
            calm_below=CALM_BELOW,
            calm_seconds=CALM_SECONDS,
            repeats_become_normal=reading.may_be_habit,
            longest_habit_seconds=LONGEST_HABIT_SECONDS,
        )


def _discounted(reading: ScoredSensor, kin: list[ScoredSensor]) -> Floats:
    """The score that is left once what the other places share is taken off. It never grows."""
    if not (reading.scores > 0).any():
        return reading.scores
    others = [row.off_shape for row in kin if place_of(row.entity) != place_of(reading.entity)]
    shared = np.nan_to_num(median(np.column_stack(others)))
    return np.minimum(reading.scores, reading.less(shared).scores)


def _whole_home(slot_range: SlotRange, source: str, kin: list[ScoredSensor]) -> Trace:
    """The trace of one class of sensor across the home.

    What most places share is discounted in each, so it is judged once, for the home.
    """
    places = sorted({place_of(row.entity) for row in kin})
    by_place = [
        np.fmax.reduce([row.scores for row in kin if place_of(row.entity) == name])
        for name in places
    ]
    return Trace(
        source,
        Kind.SIGNATURE_CHANGED,
        topic_for(slot_range.scene, "signature:home", source),
        Subject(),
        tuple(row.entity.key for row in kin),
        slot_range.times,
        majority(np.column_stack(by_place)) / WHOLE_HOME_FACTOR,
        partial(_explain_whole_home, slot_range, kin),
        min(row.signature.learned_at for row in kin),
        calm_below=CALM_BELOW,
        calm_seconds=CALM_SECONDS,
    )


def _explain_whole_home(slot_range: SlotRange, kin: list[ScoredSensor], at: float) -> Evidence:
    worst = kin[int(np.nanargmax([row.scores[slot_range.index(at)] for row in kin]))]
    evidence, quantity = worst.explain(at), worst.entity.device_class
    message = Message.of(
        "finding.signature.whole_home", quantity=quantity, example=evidence.message
    )
    return replace(evidence, message=message, more={"example": worst.entity.entity_id})

"""Learns each numeric sensor's signature."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.entities import Entity
from ...model.readings import Slots
from ...scene import Scene
from ...scoring import Past, pasts, yardstick
from ...scoring.learnable import Learnable
from ...scoring.slot_ranges import LEARNING_DAYS, LEAST_DAYS, SlotRange
from ...scoring.topics import place_of
from ...stats.daily_profiles import DailyShape, shape_of
from ...stats.quantiles import mean, median, nearest, quantiles
from ..layout import stays_put
from .classification import Behaviour, Classification, classify, measured
from .device_classes import AMBIENT_CLASSES, has_signature
from .flow import FLOWING_CLASSES, usual_flow
from .measures import MEASURES, REST_LENGTH, RUNNING_LEVEL, SHAPE, Readings
from .meters import by_whole_hours
from .roles import Role, role_of
from .signature import Band, Signature, learned, source_of_flow, source_of_kin, source_of_sensor

# A measure that shows on fewer days, as a seldom used appliance's running level, is not judged.
LEAST_DAYS_FOR_A_MEASURE = 7
# Only a timer makes the clock explain this much of when an appliance runs.
TIMER_EXPLAINS = 0.9
# A running level that wanders mixes several levels, and jumps as their shares change. Its
# yardstick is at least this share of its range's width.
UNSTEADY_LEVEL_SHARE = 0.6


def kindred(scene: Scene) -> dict[str, list[tuple[Entity, Signature]]]:
    """The groups of sensors that the weather moves alike, by source.

    A group has one device class and unit, and stands in more than one place.
    """
    groups = defaultdict(list)
    for entity, signature in learned(scene):
        ambient = entity.device_class in AMBIENT_CLASSES and not signature.classification.counts
        if ambient and signature.bands and role_of(scene, entity, signature) is not Role.COLD_STORE:
            groups[source_of_kin(entity)].append((entity, signature))
    return {name: kin for name, kin in groups.items() if len({place_of(e) for e, _ in kin}) > 1}


def learn_signatures(slot_range: SlotRange, past: Mapping[str, Past]) -> set[str]:
    """Learn every signature but those of things that stay put, and return the sources."""
    scene, kept = slot_range.scene, {}
    for entity in scene.history.entities.values():
        if has_signature(entity) and not stays_put(scene, entity.key):
            scene.allow_stop()
            if signature := _learn(slot_range, entity, past):
                kept[source_of_sensor(entity.key)] = signature
    scene.shelf(Signature).keep_only(kept)
    flows = (source_of_flow(row.entities[0]) for row in kept.values() if row.flow)
    return {*kept, *flows, *kindred(scene)}


def _learnable(slot_range: SlotRange, entity: Entity, past: Mapping[str, Past]) -> Learnable:
    sources = source_of_sensor(entity.key), source_of_flow(entity.key), source_of_kin(entity)
    its = (past[source] for source in sources)
    return Learnable.of(slot_range, *its, readings_since=entity.readings_since)


def _learn(slot_range: SlotRange, entity: Entity, past: Mapping[str, Past]) -> Signature | None:
    scene, learnable = slot_range.scene, _learnable(slot_range, entity, past)
    old = scene.shelf(Signature).get(source_of_sensor(entity.key))
    if old and learnable.outdates(old.learned_from, old.learned_at):
        old = None
    slots = slot_range.slots(entity.key, seeded=True).only(learnable.slots)
    seen = ~np.isnan(slots.mean)
    days = slot_range.days_with(seen)
    if len(days) < LEAST_DAYS or (classification := classify(entity, slots)) is None:
        return old
    flows = entity.device_class in FLOWING_CLASSES
    flow = usual_flow(slot_range, slots, learnable.vouched) if flows else None
    slots = measured(slots, classification)
    shape = _shape(slots, slot_range.hours, classification)
    bands = _bands(
        slot_range,
        Readings(slots, slot_range.hours, slot_range.ends, classification, shape),
        learnable.vouched,
    )
    began = (
        old.since if old and old.classification.behaviour is classification.behaviour else scene.now
    )
    learned_from = float(slot_range.edges[seen.argmax()])
    return Signature(
        (entity.key,), classification, shape, bands, days, learned_from, scene.now, began, flow
    )


def _shape(slots: Slots, hours: Ints, classification: Classification) -> DailyShape:
    """The usual readings by hour: a meter's flow, and of a set point only values that it held."""
    if classification.counts:
        return shape_of(by_whole_hours(slots), hours, averaged=True)
    averaged = classification.behaviour is not Behaviour.CONTINUOUS
    shape = shape_of(slots.mean, hours, averaged=averaged)
    if not classification.choices:
        return shape
    choices = np.array(classification.choices)
    return DailyShape(*(nearest(choices, row) for row in (shape.usual, shape.low, shape.high)))


def _bands(slot_range: SlotRange, view: Readings, vouched: Bools) -> dict[str, Band]:
    """The band of each measure that shows on enough days.

    `vouched` marks the slots that were declared normal. The range includes them, however rare.
    """
    classification, values = view.classification, view.slots.mean
    # The sensor's whole range, without a few stray readings at either end.
    lowest, highest = quantiles(values, (0.02, 0.98))
    whole_range = float(highest - lowest)
    if classification.behaviour is not Behaviour.CONTINUOUS:
        whole_range = max(whole_range, classification.run - classification.rest)
    on_demand = classification.behaviour is Behaviour.ON_DEMAND
    bands = {}
    for measure in () if classification.choices else MEASURES[classification.behaviour]:
        if on_demand and measure is SHAPE and not _is_timed(view):
            continue
        taken = np.where(np.isnan(values[view.ends]), np.nan, measure.take(view))
        days = int((~np.isnan(slot_range.daily_peaks(taken))).sum())
        if days < LEAST_DAYS_FOR_A_MEASURE:
            continue
        # A use is too rare for one day in ten to say anything: whatever was seen is usual.
        included = np.where(vouched | (on_demand and measure is not SHAPE), taken, np.nan)
        # The low side is worked out on negated values, so `low` is minus the lower edge.
        (low, below), (high, above) = (
            _side(slot_range.daily_peaks(sign * taken), np.fmax.reduce(sign * included))
            for sign in (-1, 1)
        )
        yardsticks = np.maximum(
            [below, above], measure.least(classification, whole_range, -low, high)
        )
        if measure is RUNNING_LEVEL:
            yardsticks = np.maximum(yardsticks, UNSTEADY_LEVEL_SHARE * (high + low))
        if measure is REST_LENGTH:  # A pump that rests for hours rests twice as long when dry.
            yardsticks = np.maximum(yardsticks, high)
        # Fewer days show less of what can happen. The fourth root is a judgement: it widens a
        # yardstick by about 40% at seven days, and not at all at 28.
        yardsticks *= (LEARNING_DAYS / days) ** 0.25
        bands[measure.name] = Band(float(median(taken)), -low, high, *yardsticks.tolist())
    return bands


def _side(peaks: Floats, included: float) -> tuple[float, float]:
    """The edge of the usual range, and how far one day in ten goes beyond the ordinary day."""
    ordinary = float(median(peaks))
    reach = yardstick(peaks - ordinary, 0.0)
    return float(np.fmax(ordinary + reach, included)), reach


def _is_timed(view: Readings) -> bool:
    """Whether the hour of the day explains nearly all of the readings' variance."""
    values = view.slots.mean
    unexplained = mean((values - view.shape.usual[view.hours]) ** 2)
    return bool(unexplained < (1 - TIMER_EXPLAINS) * np.nanvar(values))


def days_so_far(scene: Scene, entity: Entity) -> int:
    """How many days a sensor that is still learning has to learn from."""
    slot_range = SlotRange.to_learn(scene)
    seen = ~np.isnan(slot_range.slots(entity.key, seeded=True).mean)
    return len(slot_range.days_with(seen & _learnable(slot_range, entity, pasts(scene)).slots))

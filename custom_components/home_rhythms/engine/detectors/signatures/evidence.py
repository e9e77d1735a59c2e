"""What a signature says, and the evidence for a departure from it."""

from dataclasses import replace

import numpy as np

from ...model.clock import HOUR
from ...model.entities import Entity
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from ...scoring import Evidence
from ...scoring.slot_ranges import days_before, similar_day
from ...stats.quantiles import mean, nearest
from ...stats.windows import trailing
from .classification import Behaviour, Classification, measured
from .measures import DUTY_CYCLE, HIGH_LEVEL, LOW_LEVEL, RUNNING_LEVEL, SHAPE, Measure, Readings
from .signature import Signature

# Where the measure's own message would mislead: lows that rose, and highs that fell.
_INWARD = {("low_level", True): "raised_lows", ("high_level", False): "lowered_highs"}
# A length is counted in whole slots, and may have begun and ended in two more.
_UNCOUNTED_HOURS = 2 * SLOT_SECONDS / HOUR


def unit_of(entity: Entity, classification: Classification | None) -> str | None:
    """The unit of what is learned, which for a meter is its rate."""
    return (
        f"{entity.unit or 'units'}/h" if classification and classification.counts else entity.unit
    )


def describe(
    scene: Scene, entity: Entity, signature: Signature, measure: Measure, view: Readings, at: float
) -> Evidence:
    """The evidence for one measure at the one slot that the view measures."""
    band, unit = (
        signature.bands[measure.name],
        measure.unit or unit_of(entity, signature.classification),
    )
    slot_range = days_before(scene, at)
    slots = measured(slot_range.slots(entity.key, seeded=True), signature.classification)
    if is_length := not measure.hours:
        # A score stops counting after `LOOKBACK_SECONDS`, but the message gives the whole time.
        view = replace(view, slots=slots, ends=slot_range.ends[-1:], most_slots=slot_range.count)
    seen, low, high = float(measure.take(view)[0]), band.low, band.high
    if measure in (LOW_LEVEL, HIGH_LEVEL):
        # A percentile of slots' means can lie between two steps that the sensor never stopped at.
        extremes = (trailing(row, measure.hours, view.ends) for row in view.slots.columns[1:3])
        seen = float(nearest(np.concatenate([row[0] for row in extremes]), np.array([seen]))[0])
    if measure is SHAPE:
        seen, low, high = (float(view.usual[0] + x * view.leeway[0]) for x in (seen, low, high))
        # The daily shape's range is a sum, which can reach below anything that was ever read.
        low = max(low, min(float(np.fmin.reduce(signature.shape.low)), high))
    seconds = round((measure.hours or seen) * HOUR)
    key = f"finding.signature.{_INWARD.get((measure.name, seen > high), measure.name)}"
    message = Message.of(key, entity=entity.key, seconds=seconds)
    if is_length:
        high += _UNCOUNTED_HOURS
        message = message.with_values(most=round(high * HOUR))
    else:
        message = message.with_values(seen=seen, usual=(low, high), unit=unit)
    return Evidence(
        message=message,
        baseline="signature",
        measure=measure.name,
        unit=unit,
        expected=(low, high),
        seen=seen,
        started_at=at - seconds,
        learned_from=signature.learned_from,
        sample_days=len(signature.days),
        similar_day=similar_day(slot_range, slots.mean, signature.days),
        lasted_seconds=seconds if is_length else None,
    )


def what_is_usual(entity: Entity, signature: Signature) -> Message:
    """A signature in one sentence."""
    classification, bands, unit = (
        signature.classification,
        signature.bands,
        unit_of(entity, signature.classification),
    )
    if classification.counts and (daily := 24 * float(mean(signature.shape.usual))) > 0:
        return Message.of("signature.meter", daily=daily, unit=entity.unit)
    running, duty = bands.get(RUNNING_LEVEL.name), bands.get(DUTY_CYCLE.name)
    levels = {
        "level": running.usual if running else classification.run,
        "rest": classification.rest,
        "unit": unit,
    }
    if classification.behaviour is Behaviour.ON_DEMAND:
        return Message.of("signature.on_demand" if running else "signature.unused", **levels)
    if classification.behaviour is Behaviour.CYCLING and duty:
        return Message.of("signature.cycling_with_duty", **levels, percent=round(duty.usual))
    if classification.behaviour is Behaviour.CYCLING:
        return Message.of("signature.cycling", **levels)
    low, high = np.fmin.reduce(signature.shape.low), np.fmax.reduce(signature.shape.high)
    return Message.of("signature.continuous", usual=(low, high), unit=unit)

"""What a signature says, and the evidence for a departure from it."""

from dataclasses import replace

import numpy as np

from ...model.clock import HOUR
from ...model.entities import Entity
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from ...scoring import Evidence
from .aspects import DUTY_CYCLE, RUNNING_LEVEL, SHAPE, Aspect, View
from .forms import Behaviour, Form, rates
from .learning import Signature
from .periods import days_before, similar_day

# Where the measure's own message would mislead: lows that rose, and highs that fell.
_INWARD = {("low_level", True): "raised_lows", ("high_level", False): "lowered_highs"}
# A length is counted in whole slots, and may have begun and ended in two more.
_UNCOUNTED_HOURS = 2 * SLOT_SECONDS / HOUR


def unit_of(entity: Entity, form: Form | None) -> str | None:
    """The unit of what is learned, which for a meter is its rate."""
    return f"{entity.unit or 'units'}/h" if form and form.counts else entity.unit


def describe(
    scene: Scene, entity: Entity, signature: Signature, aspect: Aspect, view: View, at: float
) -> Evidence:
    """The evidence for one aspect at the one slot that the view measures."""
    band, unit = signature.bands[aspect.name], aspect.unit or unit_of(entity, signature.form)
    period = days_before(scene, at)
    slots = rates(period.slots(entity.key), signature.form.counts)
    if is_length := not aspect.hours:
        # A score stops counting after `LOOKBACK_SECONDS`, but the household is told the whole.
        view = replace(view, slots=slots, ends=period.ends[-1:], most_slots=period.count)
    seen, low, high = float(aspect.measure(view)[0]), band.low, band.high
    if aspect is SHAPE:
        seen, low, high = (float(view.usual[0] + x * view.leeway[0]) for x in (seen, low, high))
        # The daily shape's range is a sum, which can reach below anything that was ever read.
        low = max(low, min(float(np.fmin.reduce(signature.shape.low)), high))
    seconds = round((aspect.hours or seen) * HOUR)
    key = f"finding.signature.{_INWARD.get((aspect.name, seen > high), aspect.name)}"
    message = Message.of(key, entity=entity.key, seconds=seconds)
    if is_length:
        high += _UNCOUNTED_HOURS
        message = message.with_values(most=round(high * HOUR))
    else:
        message = message.with_values(seen=seen, usual=(low, high), unit=unit)
    return Evidence(
        message=message,
        baseline="signature",
        measure=aspect.name,
        unit=unit,
        expected=(low, high),
        seen=seen,
        started_at=at - seconds,
        learned_from=signature.learned_from,
        sample_days=len(signature.days),
        similar_day=similar_day(period, slots.mean, signature.days),
        lasted_seconds=seconds if is_length else None,
    )


def what_is_usual(entity: Entity, signature: Signature) -> Message:
    """A signature in one sentence."""
    form, bands, unit = signature.form, signature.bands, unit_of(entity, signature.form)
    running, duty = bands.get(RUNNING_LEVEL.name), bands.get(DUTY_CYCLE.name)
    levels = {"level": running.usual if running else form.run, "rest": form.rest, "unit": unit}
    if form.behaviour is Behaviour.ON_DEMAND:
        return Message.of("signature.on_demand" if running else "signature.unused", **levels)
    if form.behaviour is Behaviour.CYCLING and duty:
        return Message.of("signature.cycling_with_duty", **levels, percent=round(duty.usual))
    if form.behaviour is Behaviour.CYCLING:
        return Message.of("signature.cycling", **levels)
    low, high = np.fmin.reduce(signature.shape.low), np.fmax.reduce(signature.shape.high)
    return Message.of("signature.continuous", usual=(low, high), unit=unit)

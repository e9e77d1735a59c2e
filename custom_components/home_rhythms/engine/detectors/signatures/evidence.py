"""Puts a signature and a departure from it into words."""

import math

import numpy as np

from ...model.clock import HOUR
from ...model.entities import Entity
from ...phrases import duration, sentence, the
from ...scene import Scene
from ...scoring import Evidence
from .aspects import DUTY_CYCLE, RUNNING_LEVEL, SHAPE, Aspect, View
from .forms import Behaviour, Form, rates
from .learning import Signature
from .periods import days_before, similar_day

_SENTENCES = {
    "low_level": "{it} was as low as {seen} in the last {hours}; its lows are usually {range}",
    "high_level": "{it} was as high as {seen} in the last {hours}; its highs are usually {range}",
    "daily_mean": "{it} averaged {seen} over the last {hours}; usual is {range}",
    "daily_shape": "{it} averaged {seen} over the last {hours}; usual for these hours is {range}",
    "spread": "{it} has been varying by {seen} within ten minutes; usual is {range}",
    "running_level": "{it} reads {seen} while running; usual is {range}",
    "resting_level": "{it} reads {seen} while resting; usual is {range}",
    "duty_cycle": "{it} was running for {seen} of the last {hours}; usual is {range}",
    "run_length": "{it} has shown no rest for {seen}; a run usually lasts at most {most}",
    "rest_length": "{it} has shown no run for {seen}; a rest usually lasts at most {most}",
}
# Where the plain sentence would mislead: lows that rose, and highs that fell.
_INWARD_SENTENCES = {
    ("low_level", True): "{it} stayed above {seen} for {hours}; its lows are usually {range}",
    ("high_level", False): "{it} stayed below {seen} for {hours}; its highs are usually {range}",
}


def unit_of(entity: Entity, form: Form | None) -> str | None:
    """The unit of what is learned, which for a meter is its rate."""
    return f"{entity.unit or 'units'}/h" if form and form.counts else entity.unit


def amount(value: float, unit: str | None = None) -> str:
    """A number to three digits, and never in scientific notation."""
    digits = min(max(2 - math.floor(math.log10(abs(value) or 1)), 0), 6)
    number = f"{value:z.{digits}f}"
    number = number.rstrip("0").rstrip(".") if digits else number
    return f"{number}%" if unit == "%" else f"{number} {unit or ''}".strip()


def between(low: float, high: float, unit: str | None) -> str:
    same = amount(low) == amount(high)
    return amount(high, unit) if same else f"{amount(low)} to {amount(high, unit)}"


def describe(
    scene: Scene, entity: Entity, signature: Signature, aspect: Aspect, view: View, at: float
) -> Evidence:
    """The evidence for one aspect at the one slot that the view measures."""
    band, unit = signature.bands[aspect.name], aspect.unit or unit_of(entity, signature.form)
    seen, low, high = float(aspect.measure(view)[0]), band.low, band.high
    if aspect is SHAPE:
        seen, low, high = (float(view.usual[0] + x * view.leeway[0]) for x in (seen, low, high))
        # The daily shape's range is a sum, which can reach below anything that was ever read.
        low = max(low, min(float(np.fmin.reduce(signature.shape.low)), high))
    seconds = (aspect.hours or seen) * HOUR
    text = _INWARD_SENTENCES.get((aspect.name, seen > high), _SENTENCES[aspect.name]).format(
        it=the(entity),
        seen=amount(seen, unit) if aspect.hours else duration(seconds),
        hours=duration(seconds),
        range=between(low, high, unit),
        # A length is counted in whole slots, and may have begun and ended in two more.
        most=duration(high * HOUR + HOUR / 3),
    )
    period = days_before(scene, at)
    values = rates(period.slots(entity.key), signature.form.counts).mean
    return Evidence(
        sentence(text),
        "signature",
        aspect.name,
        unit,
        (low, high),
        seen,
        at - seconds,
        signature.learned_from,
        len(signature.days),
        similar_day(period, values, signature.days),
    )


def what_is_usual(entity: Entity, signature: Signature) -> str:
    """A signature in one sentence."""
    form, bands, unit = signature.form, signature.bands, unit_of(entity, signature.form)
    running = bands.get(RUNNING_LEVEL.name)
    level = amount(running.usual if running else form.run, unit)
    if form.behaviour is Behaviour.CYCLING:
        duty = bands.get(DUTY_CYCLE.name)
        share = f", {duty.usual:.0f}% of the time" if duty else ""
        return sentence(f"runs by itself at about {level}{share}")
    if form.behaviour is Behaviour.ON_DEMAND:
        use = f", and reads about {level} in use" if running else ""
        return sentence(f"rests at {amount(form.rest, unit)} until it is used{use}")
    low, high = np.fmin.reduce(signature.shape.low), np.fmax.reduce(signature.shape.high)
    return sentence(f"usually {between(low, high, unit)}")

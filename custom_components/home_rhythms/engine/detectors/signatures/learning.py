"""Learns each numeric sensor's signature."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.entities import Entity
from ...scene import Scene
from ...scoring import Past, pasts, yardstick
from .aspects import ASPECTS, RUNNING_LEVEL, SHAPE, Aspect, View
from .forms import Behaviour, Form, form_of, rates
from .lessons import Lesson, keep_only
from .periods import LEARNING_DAYS, LEAST_DAYS, Period, only
from .placements import stays_put
from .roles import AMBIENT_CLASSES, has_signature, place
from .shapes import Shape, shape_of
from .windows import mean, median, quantiles

# An aspect that shows on fewer days, as a seldom used appliance's running level, is not judged.
LEAST_DAYS_FOR_AN_ASPECT = 7
# Only a timer makes the clock explain this much of when an appliance runs.
TIMER_EXPLAINS = 0.9
# A running level that wanders mixes several levels, and jumps as their shares change. Its
# yardstick is at least this share of its range's width.
UNSTEADY_LEVEL_SHARE = 0.6


class Band(NamedTuple):
    """An aspect's usual value, the range that nine days in ten stay in, and a yardstick a side."""

    usual: float
    low: float
    high: float
    below: float
    above: float


@dataclass(frozen=True, slots=True, eq=False)
class Signature:
    """What is normal for one sensor, kept under its source."""

    SHELF: ClassVar[str] = "signature"

    entities: tuple[int, ...]
    form: Form
    shape: Shape
    bands: Mapping[str, Band]
    """By the name of the aspect."""
    days: tuple[int, ...]
    learned_from: float
    learned_at: float
    since: float
    """When it was first learned, or last began anew."""

    @property
    def aspects(self) -> list[Aspect]:
        return [aspect for aspect in ASPECTS[self.form.behaviour] if aspect.name in self.bands]


def source_of_sensor(key: int) -> str:
    return f"signature:{key}"


def source_of_kin(entity: Entity) -> str:
    """The name of all the home's sensors of this class and unit, taken together."""
    return f"signature:home:{entity.device_class}:{entity.unit}"


def signature_of(scene: Scene, entity: Entity) -> Signature | None:
    """The sensor's signature, unless it is still learning or its unit has changed since."""
    signature = scene.shelf(Signature).get(source_of_sensor(entity.key))
    return signature if signature and signature.learned_from >= entity.readings_since else None


def learned(scene: Scene) -> list[tuple[Entity, Signature]]:
    entities = scene.history.entities
    found = (entities.get(row.entities[0]) for row in scene.shelf(Signature).values())
    pairs = [(entity, signature_of(scene, entity)) for entity in found if entity]
    return sorted(((e, s) for e, s in pairs if s), key=lambda pair: pair[0].key)


def kindred(scene: Scene) -> dict[str, list[tuple[Entity, Signature]]]:
    """The sensors that the weather moves alike, where they stand in more than one place."""
    groups = defaultdict(list)
    for entity, signature in learned(scene):
        if entity.device_class in AMBIENT_CLASSES and not signature.form.counts:
            groups[source_of_kin(entity)].append((entity, signature))
    return {name: kin for name, kin in groups.items() if len({place(e) for e, _ in kin}) > 1}


def learn(period: Period, past: Mapping[str, Past]) -> set[str]:
    """Learn every signature but those of things that stay put, and return the sources."""
    scene, kept = period.scene, {}
    for entity in scene.history.entities.values():
        if has_signature(entity) and not stays_put(scene, entity.key):
            scene.allow_stop()
            if signature := _learn(period, entity, past):
                kept[source_of_sensor(entity.key)] = signature
    keep_only(scene.shelf(Signature), kept)
    return {*kept, *kindred(scene)}


def _lesson(period: Period, entity: Entity, past: Mapping[str, Past]) -> Lesson:
    own, shared = past[source_of_sensor(entity.key)], past[source_of_kin(entity)]
    return Lesson.of(period, own, shared, readings_since=entity.readings_since)


def _learn(period: Period, entity: Entity, past: Mapping[str, Past]) -> Signature | None:
    scene, lesson = period.scene, _lesson(period, entity, past)
    old = scene.shelf(Signature).get(source_of_sensor(entity.key))
    if old and lesson.outdates(old.learned_from, old.learned_at):
        old = None
    slots = only(period.slots(entity.key), lesson.learnable)
    seen = ~np.isnan(slots.mean)
    days = period.days_with(seen)
    if len(days) < LEAST_DAYS or (form := form_of(entity, slots)) is None:
        return old
    slots = rates(slots, form.counts)
    shape = shape_of(slots.mean, period.hours, averaged=form.behaviour is not Behaviour.CONTINUOUS)
    bands = _bands(period, View(slots, period.hours, period.ends, form, shape), lesson.vouched)
    began = old.since if old and old.form.behaviour is form.behaviour else scene.now
    learned_from = float(period.edges[seen.argmax()])
    return Signature((entity.key,), form, shape, bands, days, learned_from, scene.now, began)


def _bands(period: Period, view: View, vouched: Bools) -> dict[str, Band]:
    """`vouched` marks what the range must include, however rare it was."""
    form, values = view.form, view.slots.mean
    lowest, highest = quantiles(values, (0.02, 0.98))
    whole_range = float(highest - lowest)
    if form.behaviour is not Behaviour.CONTINUOUS:
        whole_range = max(whole_range, form.run - form.rest)
    on_demand = form.behaviour is Behaviour.ON_DEMAND
    bands = {}
    for aspect in ASPECTS[form.behaviour]:
        if on_demand and aspect is SHAPE and not _is_timed(view):
            continue
        measured = np.where(np.isnan(values[view.ends]), np.nan, aspect.measure(view))
        days = int((~np.isnan(period.daily_peaks(measured))).sum())
        if days < LEAST_DAYS_FOR_AN_ASPECT:
            continue
        # A use is too rare for one day in ten to say anything: whatever was seen is usual.
        included = np.where(vouched | (on_demand and aspect is not SHAPE), measured, np.nan)
        (low, below), (high, above) = (
            _side(period.daily_peaks(sign * measured), np.fmax.reduce(sign * included))
            for sign in (-1, 1)
        )
        yardsticks = np.maximum([below, above], aspect.least(form, whole_range, -low, high))
        if aspect is RUNNING_LEVEL:
            yardsticks = np.maximum(yardsticks, UNSTEADY_LEVEL_SHARE * (high + low))
        # Fewer days show less of what can happen.
        yardsticks *= (LEARNING_DAYS / days) ** 0.25
        bands[aspect.name] = Band(float(median(measured)), -low, high, *yardsticks.tolist())
    return bands


def _side(peaks: Floats, included: float) -> tuple[float, float]:
    """The edge of the usual range, and how far one day in ten goes beyond the ordinary day."""
    ordinary = float(median(peaks))
    reach = yardstick(peaks - ordinary, 0.0)
    return float(np.fmax(ordinary + reach, included)), reach


def _is_timed(view: View) -> bool:
    values = view.slots.mean
    unexplained = mean((values - view.shape.usual[view.hours]) ** 2)
    return bool(unexplained < (1 - TIMER_EXPLAINS) * np.nanvar(values))


def days_so_far(scene: Scene, entity: Entity) -> int:
    """How many days a sensor that is still learning has to learn from."""
    period = Period.to_learn(scene)
    seen = ~np.isnan(period.slots(entity.key).mean)
    return len(period.days_with(seen & _lesson(period, entity, pasts(scene)).learnable))

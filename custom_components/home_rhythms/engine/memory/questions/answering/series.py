"""One sensor's readings around a period: those in the store, and statistics for what it lacks."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ....extract.extractor import number_in
from ....extract.impossible import ImpossibleReadings
from ....extract.units import conversion
from ....history.statistics import NO_HOURS, Hours
from ....model.arrays import Bools, Floats
from ....model.clock import HOUR, WEEK
from ....model.entities import Entity
from ....model.readings import SLOT_SECONDS
from ....model.spans import NEVER, Spans
from ....scene import Scene
from ....store.forgotten import forgotten_until
from .gaps import is_small


class Summaries(NamedTuple):
    """The readings of separate stretches of up to an hour, in order of time."""

    starts: Floats
    ends: Floats
    mean: Floats
    low: Floats
    high: Floats

    def only(self, kept: Bools) -> "Summaries":
        return Summaries(*(column[kept] for column in self))

    @property
    def spans(self) -> Spans:
        return Spans.merged(self.starts, self.ends)


@dataclass(frozen=True, slots=True)
class Series:
    """All its numbers are in `unit`, which is the one that the sensor shows now."""

    scene: Scene
    entity: Entity
    unit: str | None
    stored: Summaries
    observed: Spans
    """The time that `stored` tells of."""
    hours: Hours = NO_HOURS
    borrowed: Spans = NEVER
    """The time that `hours` may tell of."""

    @classmethod
    def read(cls, scene: Scene, key: int, spans: Spans) -> "Series":
        """The readings in these spans, and those of a week either side, which show a meter's ways.

        Statistics are asked for only if the store lacks enough for them to matter.
        """
        entity, history = scene.entity(key), scene.history
        shown = (scene.outside.present(entity.entity_id) or (None, None))[1]
        unit = shown if conversion(entity.unit, shown) else entity.unit
        factor, offset = conversion(entity.unit, unit) or (1.0, 0.0)
        start, end = max(spans.starts[0] - WEEK, 0), min(spans.ends[-1] + WEEK, scene.now)
        first_seen = history.first_seen(key) or scene.now
        stored = _stored(scene, key, max(start, first_seen), end)
        mean, low, high = np.array(stored[2:]) * factor + offset
        observed = history.observed(key, start, end) & stored.spans
        series = cls(scene, entity, unit, stored._replace(mean=mean, low=low, high=high), observed)

        # An hour's statistic does not show a gap inside it, so only whole hours of one are filled.
        gaps = Spans.of([(start, end)]) - observed
        whole = Spans.merged(-(-gaps.starts // HOUR) * HOUR, gaps.ends // HOUR * HOUR)
        since = max(entity.readings_since, forgotten_until(history.store, entity.entity_id))
        borrowed = (whole | gaps.clip(start, first_seen)).clip(since, end)
        borrowed -= history.faults.get(key, NEVER)
        lacking = borrowed & spans
        if is_small(lacking, spans) and lacking.seconds < HOUR:
            return series
        hours = scene.outside.hours(entity, lacking.starts[0] - WEEK, lacking.ends[-1] + WEEK)
        hours = Hours(hours.starts, *(np.array(hours[1:]) * factor + offset))
        return replace(series, hours=hours, borrowed=borrowed)

    @property
    def begins(self) -> float:
        """The moment from which anything is known of it."""
        first_seen = self.scene.history.first_seen(self.entity.key) or self.scene.now
        own = max(first_seen, self.entity.readings_since, self.scene.history.kept_since)
        return float(self.from_statistics.starts.min(initial=own))

    @property
    def from_statistics(self) -> Spans:
        """The time of which only statistics tell."""
        hours = self.hours
        starts = hours.starts[~np.isnan(np.fmax(hours.mean, hours.total))]
        return Spans.merged(starts, starts + HOUR) & self.borrowed

    def levels(self) -> tuple[Summaries, Spans]:
        """The stored summaries with the hours' means among them, and the time that they tell of."""
        hours, hourly = self.hours, self.from_statistics
        # No hour is filled in two pieces, so it begins or ends where its piece does.
        piece = hourly.ends.searchsorted(hours.starts, "right")
        starts = np.maximum(hours.starts, np.append(hourly.starts, np.inf)[piece])
        ends = np.minimum(hours.starts + HOUR, np.append(hourly.ends, -np.inf)[piece])
        low, high = np.fmin(hours.low, hours.mean), np.fmax(hours.high, hours.mean)
        added = Summaries(starts, ends, hours.mean, low, high)
        added = added.only((starts < ends) & self._is_possible(low) & self._is_possible(high))
        added = added.only(~np.isnan(added.mean))
        table = np.concatenate([self.stored, added], axis=1)
        return Summaries(*table[:, table[0].argsort()]), self.observed | added.spans

    def present(self) -> float | None:
        """What it reads now: NaN if nothing to be believed, and None if only the store can say."""
        scene, entity = self.scene, self.entity
        if (shown := scene.outside.present(entity.entity_id)) is None:
            return None
        reading, is_at_fault = number_in(shown[0]), self.faults.includes(scene.now)
        is_sound = not is_at_fault and self._is_possible(np.array([reading]))[0]
        return reading if is_sound else np.nan

    @property
    def faults(self) -> Spans:
        return self.scene.history.faults.get(self.entity.key, NEVER)

    def _is_possible(self, values: Floats) -> Bools:
        """Which readings would have been stored."""
        kept = ImpossibleReadings().blanked(replace(self.entity, unit=self.unit), values.tolist())
        return np.asarray(~np.isnan(kept))


def _stored(scene: Scene, key: int, start: float, end: float) -> Summaries:
    """The slots with readings. Those of an hour that is kept only as a whole are joined."""
    slots = scene.history.slots(key, start, max(start, end))
    if end >= scene.now:
        reach = slots.first, len(slots) + 1
        slots = slots.window(*reach).plus(scene.history.unfinished_slot(key).window(*reach))
    starts, table = slots.starts, np.array(slots.columns[:3])
    repeats = (np.diff(table, prepend=np.nan) == 0).all(axis=0)
    repeats &= (starts % HOUR > 0) & (slots.low < slots.high)
    ends = np.append(starts[~repeats][1:], starts[-1:] + SLOT_SECONDS)
    rows = Summaries(starts[~repeats].clip(min=start), ends.clip(max=end), *table[:, ~repeats])
    if scene.entity(key).device_class == "power" and len(starts):
        # A zero is not stored while it is in doubt, but that time was observed, and drew nothing.
        stored = np.add.reduceat(slots.seconds, np.flatnonzero(~repeats))
        observed = scene.history.observed(key, start, end).seconds_between(rows.starts, rows.ends)
        share = np.where(observed > stored + 1, stored / np.maximum(observed, 1), 1)
        rows = rows._replace(mean=rows.mean * share)
    return rows.only(~np.isnan(rows.mean) & (rows.starts < rows.ends))

"""One sensor's fresh readings beside its signature."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.entities import Entity
from ...model.readings import Slots
from ...scoring import Evidence
from ...scoring.slot_ranges import SlotRange
from ...stats.windows import trailing
from .evidence import describe
from .measures import (
    DAILY_MEAN,
    DAY_HOURS,
    DUTY_CYCLE,
    REST_LENGTH,
    RUN_LENGTH,
    RUNNING_LEVEL,
    Measure,
    Readings,
)
from .roles import Role
from .signature import Signature


@dataclass(frozen=True, eq=False)
class ScoredSensor:
    """One sensor's fresh readings beside its signature."""

    slot_range: SlotRange
    entity: Entity
    signature: Signature
    role: Role | None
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
            row = np.maximum(np.maximum(*beyond), 0)
            rows.append(np.where(self._only_echoes(measure), 0, row) if (row > 0).any() else row)
        return np.array(rows).reshape(-1, len(self.slot_range.ends))

    def _only_echoes(self, measure: Measure) -> Bools | bool:
        """Where a whole day's measure merely repeats another's, and would hold up the all-clear."""
        if measure is DAILY_MEAN:
            return self.role is Role.COLD_STORE
        if measure is not DUTY_CYCLE or self.role not in (Role.COMPRESSOR, Role.MACHINE):
            return False
        every_slot = replace(self.view, ends=np.arange(len(self.slots)))
        echoes = np.zeros(len(self.slot_range.ends), bool)
        for length in (RUN_LENGTH, REST_LENGTH):
            band = self.signature.bands[length.name]
            # An earlier slot can be counted back over one day in every check, and no further.
            limit = min(band.high + self.margin * band.above, DAY_HOURS)
            lengths = trailing(length.take(every_slot), DAY_HOURS, self.slot_range.ends)
            echoes |= (lengths >= limit).any(axis=1)
        return echoes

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
        if self.role not in (Role.COMPRESSOR, Role.MACHINE):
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

    def explain(self, at: float, measure: Measure | None = None) -> Evidence:
        """The evidence of a measure at a moment; by default, of the worst."""
        index = self.slot_range.index(at)
        measure = measure or self.worst_measure(index)
        view = replace(self.view, ends=self.slot_range.ends[index : index + 1])
        return describe(self.slot_range.scene, self.entity, self.signature, measure, view, at)

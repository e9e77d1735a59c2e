"""Water or gas that keeps flowing: a meter that does not stand still, or counts a flood.

The limits are judgements, and hold for one meter at the default sensitivity.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...extract.units import conversion
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR
from ...model.entities import Entity
from ...model.messages import Message
from ...model.readings import Slots
from ...scoring import Evidence, yardstick
from ...scoring.slot_ranges import SlotRange, days_before
from ...stats.quantiles import median, quantiles
from ...stats.windows import SLOTS_PER_HOUR, streak, trailing
from .measures import LOOKBACK_HOURS
from .meters import advances, rates
from .signature import Signature, UsualFlow

FLOWING_CLASSES = ("water", "gas")
# Longer than a waking day, in which a full house may never leave the taps alone for an hour. Where
# even that is usual, it takes some hours more than usual.
LEAST_HOURS = 20
MORE_HOURS = 3
# A flood is twice the most that ever flows in this long, and more than several baths.
FLOOD_HOURS = 3
FLOOD_FACTOR = 2
FLOOD_LITRES = 1000
# Heating can burn gas all day too. But even turned right down a boiler takes more than this in an
# hour, and less only in fits and starts. A leak or a forgotten ring is small and steady.
SMALL_GAS_FLOW = ((0.25, "m³"), (2.5, "kWh"))
STEADY_HOURS, STEADY_RATIO = 12, 1.5


@dataclass(frozen=True, eq=False)
class Flow:
    """A meter's totals, and the slots among them at which its flow is measured."""

    totals: Slots
    ends: Ints

    @cached_property
    def hourly(self) -> Floats:
        return rates(self.totals, 1).mean

    @cached_property
    def hours(self) -> Floats:
        """For how long it has not stood still for an hour. What was not seen ends nothing."""
        moved = streak(self.hourly > 0, self.hourly == 0, len(self.totals), self.ends)
        # A single use keeps the rate above zero for an hour.
        return np.maximum(moved / SLOTS_PER_HOUR - 1, 0)

    @cached_property
    def amount(self) -> Floats:
        """What flowed lately, but for its largest step, which may be a fault of the meter."""
        steps = np.nan_to_num(trailing(advances(self.totals, 1), FLOOD_HOURS, self.ends))
        return np.asarray(steps.sum(axis=1) - steps.max(axis=1))


def usual_flow(slot_range: SlotRange, totals: Slots, vouched: Bools) -> UsualFlow:
    """What nine days in ten stay within, and all that was declared normal."""
    flow = Flow(totals, slot_range.ends)
    seen = ~np.isnan(totals.mean[flow.ends])

    def most(values: Floats) -> float:
        daily = yardstick(slot_range.daily_peaks(np.where(seen, values, np.nan)), 0.0)
        return float(values[vouched].max(initial=daily))

    return UsualFlow(most(flow.hours), most(flow.amount))


@dataclass(frozen=True, eq=False)
class ScoredFlow:
    """One meter's fresh flow beside what is usual."""

    slot_range: SlotRange
    entity: Entity
    signature: Signature
    usual: UsualFlow
    strictness: float

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.slot_range.slots(self.entity.key), self.slot_range.ends)

    @cached_property
    def scores(self) -> Floats:
        """The worse of the two scores at each measured slot. 1 opens an episode."""
        unseen = np.isnan(self.flow.hourly[self.flow.ends])
        return np.where(unseen, np.nan, np.maximum(self._of_length, self._of_flood))

    @cached_property
    def _of_length(self) -> Floats:
        if self.usual.hours >= DAY / HOUR:  # It never does stand still.
            return np.zeros(len(self.flow.ends))
        limit = self.strictness * max(LEAST_HOURS, self.usual.hours + MORE_HOURS)
        scores: Floats = np.minimum(self.flow.hours, LOOKBACK_HOURS) / limit
        if self.entity.device_class != "gas" or not (scores >= 1).any():
            return scores
        lately = trailing(self.flow.hourly, STEADY_HOURS, self.flow.ends)
        low, middle = quantiles(lately, (0.1, 0.5))
        small = max(self._in_own_unit(*amount) or 0.0 for amount in SMALL_GAS_FLOW)
        is_leak = (low <= small) & (middle <= STEADY_RATIO * low)
        # Just under 1 opens no episode, and ends none because the heating came on.
        return np.where(is_leak, scores, np.minimum(scores, 0.99))

    @cached_property
    def _of_flood(self) -> Floats:
        least = self._in_own_unit(FLOOD_LITRES, "L")
        if self.entity.device_class != "water" or least is None:
            return np.zeros(len(self.flow.ends))
        limit = self.strictness * max(least, FLOOD_FACTOR * self.usual.amount)
        return np.where(self.flow.hourly[self.flow.ends] > 0, self.flow.amount / limit, 0)

    def _in_own_unit(self, amount: float, unit: str) -> float | None:
        factor = conversion(unit, self.entity.unit)
        return None if factor is None else amount * factor[0]

    def explain(self, at: float) -> Evidence:
        """The evidence at a moment: of a flood while it is young, and then of how long it lasts."""
        index, entity, usual = self.slot_range.index(at), self.entity, self.usual
        lasted = None
        if self._of_length[index] >= 1:
            # A score stops counting after some time, but the message gives the whole of it.
            before = days_before(self.slot_range.scene, at)
            flow = Flow(before.slots(entity.key), before.ends[-1:])
            seen, most, unit = float(flow.hours[0]), max(usual.hours, 1.0), "h"
            lasted = seconds = round(seen * HOUR)
            rate = float(median(trailing(flow.hourly, STEADY_HOURS, flow.ends))[0])
            message = Message.of(
                "finding.flow.never_still", entity=entity.key, seconds=seconds,
                most=round(most * HOUR), rate=rate, unit=f"{entity.unit or 'units'}/h",
            )  # fmt: skip
        else:
            lately = trailing(advances(self.flow.totals, 1), FLOOD_HOURS, self.flow.ends[[index]])
            seen, most, unit = float(np.nansum(lately)), usual.amount, entity.unit or ""
            seconds = FLOOD_HOURS * HOUR
            message = Message.of(
                "finding.flow.flood", entity=entity.key, seconds=seconds, seen=seen, most=most,
                unit=unit,
            )  # fmt: skip
        return Evidence(
            message=message,
            baseline="flow",
            measure="flow_length" if lasted else "flow_amount",
            unit=unit,
            expected=(0.0, most),
            seen=seen,
            started_at=at - seconds,
            learned_from=self.signature.learned_from,
            sample_days=len(self.signature.days),
            similar_day=None,
            lasted_seconds=lasted,
        )

"""Turns hourly long-term statistics into readings that a signature can begin with."""

import numpy as np

from ...extract.impossible import ImpossibleReadings
from ...model.arrays import Floats
from ...model.clock import DAY
from ...model.entities import Entity
from ...model.readings import SLOT_SECONDS, Slots
from ...scoring.slot_ranges import LEARNING_DAYS
from ...stats.quantiles import quantiles
from ...stats.windows import SLOTS_PER_HOUR
from .device_classes import METER_CLASSES, SLOW_CLASSES, has_signature, small_change

# What a baseline rests on, and two weeks more for the cycles that run over the recorder's own days.
# Anything older would be written and never read.
SEEDED_SECONDS = (LEARNING_DAYS + 14) * DAY
# An hour's mean stands for its readings only if three hours in four swing by no more than this many
# small changes. A room does; a boiler's pipe does not.
MOST_SWING_IN_SMALL_CHANGES = 4
_SEEDED_CLASSES = METER_CLASSES | SLOW_CLASSES | {"carbon_dioxide"}


def can_be_seeded(entity: Entity) -> bool:
    """Whether hourly figures tell enough of it. An appliance's runs do not show in them."""
    return has_signature(entity) and entity.device_class in _SEEDED_CLASSES


def seeds(entity: Entity, hours: Floats, values: Floats, swings: Floats) -> Slots | None:
    """The slots of the hours that begin at these sorted moments, or None if they are of no use.

    A value is a meter's total at the hour's end, or else the hour's mean. A swing is the hour's
    highest reading less its lowest. NaN is not known.
    """
    (swing,) = quantiles(swings, (0.75,))
    if swing > MOST_SWING_IN_SMALL_CHANGES * (small_change(entity) or np.inf):
        return None
    numbers = (hours // SLOT_SECONDS).astype(np.int64)
    slots = Slots.unseen(int(numbers[0]), int(numbers[-1] - numbers[0]) + SLOTS_PER_HOUR)
    places = (numbers - numbers[0])[:, None] + np.arange(SLOTS_PER_HOUR)
    possible = np.array(ImpossibleReadings().blanked(entity, values.tolist()))
    for column in slots.columns[:3]:
        column[places] = possible[:, None]
    return slots

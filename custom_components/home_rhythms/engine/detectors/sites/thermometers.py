"""Which thermometers are outdoors: those that follow the day far more than rooms do."""

from dataclasses import dataclass

import numpy as np

from ...extract.units import conversion
from ...history.sites import is_learnable
from ...model.clock import DAY
from ...model.entities import Site, SiteReason, Siting
from ...scene import Scene
from ...stats.daily_profiles import hours_of
from ..signatures import learned

WINDOW_DAYS, MIN_DAYS = 14, 5
# A thermometer whose mean lies between these, in °C, can stand for a room.
ROOM_LEVELS = (14, 30)
# The air is warmest between these hours. A radiator is so in the morning or the evening.
WARMEST_HOURS = (11, 18)
# Judgements: the usual day's swing outdoors in kelvin, and as a multiple of that in rooms.
MIN_SWING, OUTDOORS_FROM = 3.0, 2.5
# Weather also moves the whole day's mean, by this many times what it does in rooms.
MIN_WANDERING = 2.0


@dataclass(frozen=True, slots=True)
class _Days:
    """A thermometer's recent days, in °C."""

    level: float
    swing: float
    warmest_hour: int
    wandering: float
    """The standard deviation of the days' means."""


def verdicts(scene: Scene) -> dict[int, Siting | None]:
    """The thermometers that are outdoors or set points, and with None those that are like rooms."""
    history = scene.history
    keys = [
        key
        for key, entity in history.entities.items()
        if entity.domain == "sensor" and entity.device_class == "temperature"
        if is_learnable(history.sitings.get(key))
    ]
    found: dict[int, Siting | None] = {
        entity.key: Siting(Site.SETTING, SiteReason.FEW_VALUES)
        for entity, signature in learned(scene)
        if entity.key in keys and signature.classification.choices
    }
    keys = [key for key in keys if key not in found]
    measured = {key: days for key in keys if len(keys) > 1 and (days := _measure(scene, key))}
    for key, own in measured.items():
        rooms = [
            days
            for other, days in measured.items()
            if other != key and ROOM_LEVELS[0] <= days.level <= ROOM_LEVELS[1]
            if history.site(other) is Site.INDOORS
        ]
        if not rooms:
            continue
        swing, wandering = np.median([(days.swing, days.wandering) for days in rooms], axis=0)
        if (
            own.swing >= max(MIN_SWING, OUTDOORS_FROM * swing)
            and own.wandering >= MIN_WANDERING * wandering
            and WARMEST_HOURS[0] <= own.warmest_hour < WARMEST_HOURS[1]
        ):
            found[key] = Siting(Site.OUTDOORS, SiteReason.FOLLOWS_DAY)
        # An overcast winter also has flat days, but is neither as warm nor as steady as a room.
        elif own.swing <= swing and own.wandering <= wandering and own.level >= ROOM_LEVELS[0]:
            found[key] = None
    return found


def _measure(scene: Scene, key: int) -> _Days | None:
    scene.allow_stop()
    slots = scene.history.slots(key, scene.now - WINDOW_DAYS * DAY)
    seen = ~np.isnan(slots.mean)
    factor, offset = conversion(scene.entity(key).unit, "°C") or (1.0, 0.0)
    values, wall = slots.mean[seen] * factor + offset, scene.clock.wall(slots.starts[seen])
    hours = hours_of(wall)
    per_hour = np.bincount(hours, minlength=24)
    days = np.unique(wall // DAY, return_inverse=True)[1]
    if not per_hour.all() or days.max() < MIN_DAYS:
        return None
    profile = np.bincount(hours, values) / per_hour
    means = np.bincount(days, values - profile[hours]) / np.bincount(days)
    return _Days(
        float(profile.mean()), float(np.ptp(profile)), int(profile.argmax()), float(means.std())
    )

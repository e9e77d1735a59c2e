"""One sensor for each measure of the day."""

from datetime import date, datetime

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import UnitOfTime
from homeassistant.util import dt as dt_util

from ..coordinator import RhythmsCoordinator
from ..engine.model.clock import HOUR
from ..engine.model.days import Measure
from ..engine.model.findings import Json
from ..entity import RhythmsEntity


def _time(key: str) -> SensorEntityDescription:
    return SensorEntityDescription(key=key, device_class=SensorDeviceClass.TIMESTAMP)


def _count(key: str) -> SensorEntityDescription:
    """A total that starts anew at midnight, so that a day's change is that day's last figure.

    A mean would weigh each figure by how long it stood, and `total_increasing` would take a figure
    that is revised downwards for a new day.
    """
    return SensorEntityDescription(key=key, state_class=SensorStateClass.TOTAL)


def _hours(key: str) -> SensorEntityDescription:
    return SensorEntityDescription(
        key=key,
        state_class=SensorStateClass.TOTAL,
        device_class=SensorDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfTime.HOURS,
        suggested_display_precision=1,
    )


DAY_SENSORS = {
    Measure.WENT_TO_BED: _time("went_to_bed"),
    Measure.GOT_UP: _time("got_up"),
    Measure.NIGHT_TRIPS: _count("night_trips"),
    Measure.OUTINGS: _count("outings"),
    Measure.SECONDS_OUT: _hours("time_out"),
    Measure.ACTIVE_HOURS: _hours("active_hours"),
}


class DaySensor(RhythmsEntity, SensorEntity):
    """One measure of today, as far as it is known."""

    def __init__(self, coordinator: RhythmsCoordinator, measure: Measure) -> None:
        super().__init__(coordinator, DAY_SENSORS[measure])
        self._measure = measure

    @property
    def available(self) -> bool:
        """Whether the last check could read the day."""
        return super().available and bool(self.coordinator.data.today)

    @property
    def native_value(self) -> datetime | float | None:
        """The measure, or None where the sensors cannot tell."""
        value = self.coordinator.data.today[self._measure]
        if value is None:
            return None
        if self._measure.is_time:
            return datetime.fromisoformat(value)
        amount: float = value / HOUR if self._measure is Measure.SECONDS_OUT else value
        # In tenths of an hour, because each change is a row in the recorder.
        return round(amount, 1)

    @property
    def last_reset(self) -> datetime | None:
        """The midnight at which an amount's day began."""
        today = self.coordinator.data.today
        if self._measure.is_time or not today:
            return None
        return dt_util.start_of_local_day(date.fromisoformat(today["date"]))

    @property
    def extra_state_attributes(self) -> Json:
        """Why it is unknown, if it is, and whether it is of several people together."""
        today = self.coordinator.data.today
        is_known = today[self._measure] is not None
        return {
            "reason": None if is_known else today["unknown_reasons"].get(self._measure),
            "explanation": None if is_known else today["unknown"].get(self._measure),
            "household": today["household"],
        }

"""Whether Home Rhythms is working and, if it has nothing to show, why."""

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
)
from homeassistant.util import dt as dt_util

from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.report.snapshot import STATUSES
from ..entity import RhythmsEntity
from ..runtime.system_clock import now

# Enough to check a small home at a glance, in a few kilobytes.
MOST_ENTITIES_LISTED = 100

STATUS = SensorEntityDescription(
    key="status", device_class=SensorDeviceClass.ENUM, options=list(STATUSES)
)


class StatusSensor(RhythmsEntity, SensorEntity):
    """The integration's own state, with its health as attributes."""

    _unrecorded_attributes = frozenset({"followed_entities", "flooding_entities"})

    def __init__(self, coordinator: RhythmsCoordinator) -> None:
        super().__init__(coordinator, STATUS)

    @property
    def available(self) -> bool:
        """Always, since it is the one that says what is wrong."""
        return True

    @property
    def native_value(self) -> str:
        """One of `STATUSES`."""
        return self.coordinator.data.status(now())[0]

    @property
    def extra_state_attributes(self) -> Json:
        """The reason for the status, what is followed, and any fault."""
        data, health = self.coordinator.data, self.coordinator.health
        last_cycle = data.last_cycle_at and dt_util.utc_from_timestamp(data.last_cycle_at)
        return {
            "reason": data.status(now())[1],
            "observed_days": int(data.readiness["observed_days"]),
            "days_needed": data.readiness["days_needed"],
            "last_cycle": last_cycle and dt_util.as_local(last_cycle).isoformat(timespec="seconds"),
            "followed_count": len(data.followed),
            "followed_entities": data.followed[:MOST_ENTITIES_LISTED],
            "flooding_entities": data.flooded[:MOST_ENTITIES_LISTED],
            "importing": health.importing,
            "import_skipped": health.import_skipped,
            "statistics_skipped": health.statistics_skipped,
            "not_recorded_count": health.not_recorded,
            "store_fault": health.store_fault,
            "clock_doubted": health.clock_doubted,
            "failing_detectors": sorted(data.failures),
        }

"""One sensor for each watched routine."""

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
)
from homeassistant.util import slugify

from ..const import DOMAIN, SUBENTRY_WATCH, WATCH_PREFIX, WATCH_STATES
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.model.settings import Watch
from ..entity import RhythmsEntity, device_info

WATCH = SensorEntityDescription(
    key="watch", device_class=SensorDeviceClass.ENUM, options=list(WATCH_STATES)
)


class WatchSensor(RhythmsEntity, SensorEntity):
    """A watch's state. It has a device of its own, from which it takes its name."""

    _attr_name = None
    # A target's picker cannot filter by device, and Activity and Status are enum sensors too.
    # It can filter by a feature. Sensors have none, so the YAML borrows one that has this value.
    _attr_supported_features = 1

    def __init__(self, coordinator: RhythmsCoordinator, watch: Watch) -> None:
        super().__init__(coordinator, WATCH)
        self._watch_id = watch.id
        self._attr_unique_id = WATCH_PREFIX + watch.id
        self._attr_device_info = device_info(self._attr_unique_id, watch.name)
        self._attr_device_info["model_id"] = SUBENTRY_WATCH
        self.entity_id = f"sensor.{DOMAIN}_{slugify(watch.name)}"

    @property
    def available(self) -> bool:
        """Whether the last check could judge the watch."""
        return super().available and self._watch_id in self.coordinator.data.watches

    @property
    def native_value(self) -> str:
        """One of `WATCH_STATES`."""
        return str(self.coordinator.data.watches[self._watch_id]["state"])

    @property
    def extra_state_attributes(self) -> Json:
        """The reason, the deadline, and when it was done or became late."""
        about = self.coordinator.data.watches[self._watch_id]
        return {name: value for name, value in about.items() if name not in ("state", "name")}

"""One sensor for each watched routine."""

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
)
from homeassistant.util import slugify

from ..configuration.observation_filter import WATCH_STATES, watch_unique_id
from ..const import DOMAIN
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.model.settings import Watch
from ..entity import RhythmsEntity, device_info

WATCH = SensorEntityDescription(
    key="watch", device_class=SensorDeviceClass.ENUM, options=list(WATCH_STATES)
)


class WatchSensor(RhythmsEntity, SensorEntity):
    _attr_name = None

    def __init__(self, coordinator: RhythmsCoordinator, watch: Watch) -> None:
        super().__init__(coordinator, WATCH)
        self._watch_id = watch.id
        self._attr_unique_id = watch_unique_id(watch.id)
        self._attr_device_info = device_info(self._attr_unique_id, watch.name)
        self.entity_id = f"sensor.{DOMAIN}_{slugify(watch.name)}"

    @property
    def available(self) -> bool:
        return super().available and self._watch_id in self.coordinator.data.watches

    @property
    def native_value(self) -> str:
        return str(self.coordinator.data.watches[self._watch_id]["state"])

    @property
    def extra_state_attributes(self) -> Json:
        about = self.coordinator.data.watches[self._watch_id]
        return {name: value for name, value in about.items() if name not in ("state", "name")}

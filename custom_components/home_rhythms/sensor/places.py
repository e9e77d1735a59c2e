"""Activity, usual occupancy and deviation score, for the home and for each area."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
)
from homeassistant.const import PERCENTAGE
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import slugify

from ..const import AREA_PREFIX, DOMAIN
from ..coordinator import RhythmsConfigEntry, RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.report.snapshot import Snapshot
from ..entity import RhythmsEntity, device_info

# Each change of state is a row in the recorder, so these move in steps that mean something.
OCCUPANCY_STEP_PERCENT = 10
SCORE_STEP = 0.5


def _usual_occupancy(data: Snapshot, area: str | None) -> int | None:
    percent = data.activity.get(area, {}).get("usual_occupancy")
    if percent is None:
        return None
    return int(round(percent / OCCUPANCY_STEP_PERCENT) * OCCUPANCY_STEP_PERCENT)


def _deviation_score(data: Snapshot, area: str | None) -> float | None:
    """Rounded down, so that it shows 1 only once the threshold is reached."""
    score = data.deviation_score(area)
    return None if score is None else max(score, 0) // SCORE_STEP * SCORE_STEP


@dataclass(frozen=True, kw_only=True)
class PlaceDescription(SensorEntityDescription):
    """How to get a value for an area's id, or for None, which is the whole home."""

    value: Callable[[Snapshot, str | None], str | float | None]
    attributes: Callable[[Snapshot, str | None], Json | None] = lambda data, area: None
    needs_activity: bool = True
    """Whether an area has it only if some sensor there shows what people do."""


PLACE_SENSORS = (
    PlaceDescription(
        key="activity",
        device_class=SensorDeviceClass.ENUM,
        options=["learning", "usual", "unusually_quiet", "unusually_active", "cannot_tell"],
        value=lambda data, area: data.activity.get(area, {}).get("state", "cannot_tell"),
        attributes=lambda data, area: {"reason": data.activity.get(area, {}).get("reason")},
    ),
    PlaceDescription(
        key="usual_occupancy", native_unit_of_measurement=PERCENTAGE, value=_usual_occupancy
    ),
    PlaceDescription(key="deviation_score", value=_deviation_score, needs_activity=False),
)


class PlaceSensor(RhythmsEntity, SensorEntity):
    """One of `PLACE_SENSORS`, for an area or the whole home."""

    entity_description: PlaceDescription

    def __init__(
        self,
        coordinator: RhythmsCoordinator,
        description: PlaceDescription,
        area: ar.AreaEntry | None = None,
    ) -> None:
        super().__init__(coordinator, description)
        self._area = area.id if area else None
        if area:
            self._attr_unique_id = f"{AREA_PREFIX}{area.id}_{description.key}"
            self._attr_device_info = _area_device(area)
            self.entity_id = f"sensor.{DOMAIN}_{slugify(area.name)}_{description.key}"

    @property
    def native_value(self) -> str | float | None:
        """The value for this place."""
        return self.entity_description.value(self.coordinator.data, self._area)

    @property
    def extra_state_attributes(self) -> Json | None:
        """The reason for the activity's state. The other sensors have none."""
        return self.entity_description.attributes(self.coordinator.data, self._area)


def _area_device(area: ar.AreaEntry) -> dr.DeviceInfo:
    info = device_info(f"{AREA_PREFIX}{area.id}")
    return info | {"translation_key": "area", "translation_placeholders": {"area": area.name}}


@callback
def async_follow_places(
    hass: HomeAssistant, entry: RhythmsConfigEntry, add: AddConfigEntryEntitiesCallback
) -> None:
    """Add the home's sensors, and keep one device in each area that has something to show."""
    coordinator = entry.runtime_data
    areas, devices = ar.async_get(hass), dr.async_get(hass)
    added: set[tuple[str, str]] = set()

    @callback
    def add_new(_: object = None) -> None:
        data = coordinator.data
        for area in areas.async_list_areas():
            new = [
                row
                for row in PLACE_SENSORS
                if (area.id, row.key) not in added
                if area.id in data.activity
                or (area.id in data.signature_scores and not row.needs_activity)
            ]
            if new:
                device = devices.async_get_or_create(
                    config_entry_id=entry.entry_id, **_area_device(area)
                )
                devices.async_update_device(device.id, area_id=device.area_id or area.id)
                added.update((area.id, row.key) for row in new)
                add(PlaceSensor(coordinator, row, area) for row in new)

    @callback
    def follow_areas(_: object = None) -> None:
        for device in dr.async_entries_for_config_entry(devices, entry.entry_id):
            ((_, identifier),) = device.identifiers
            if not identifier.startswith(AREA_PREFIX):
                continue
            area_id = identifier.removeprefix(AREA_PREFIX)
            if area := areas.async_get_area(area_id):
                # This brings its name up to date.
                devices.async_get_or_create(config_entry_id=entry.entry_id, **_area_device(area))
            else:
                devices.async_remove_device(device.id)
                added.difference_update((area_id, row.key) for row in PLACE_SENSORS)

    add(PlaceSensor(coordinator, row) for row in PLACE_SENSORS)
    follow_areas()
    add_new()
    entry.async_on_unload(coordinator.async_add_listener(add_new))
    entry.async_on_unload(hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, follow_areas))

"""Stand-ins for a home's devices."""

from typing import Any

from homeassistant.components.light import ATTR_BRIGHTNESS, LightEntity
from homeassistant.components.light.const import ColorMode
from homeassistant.components.lock import LockEntity
from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorStateClass
from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.helpers.entity import ToggleEntity
from homeassistant.helpers.restore_state import RestoreEntity
from homeassistant.util.color import value_to_brightness


class StandIn(RestoreEntity):
    """Reports whatever state it was last given."""

    _attr_should_poll = False
    device_trackers = ()  # The person integration asks this of everything in its domain.

    def __init__(self, about: dict[str, Any]) -> None:
        self.entity_id = self._attr_unique_id = about["entity_id"]
        self._attr_name = about["name"]
        self._attr_device_class = about["device_class"]
        self._attr_unit_of_measurement = about["unit"]
        self._attr_extra_state_attributes = about["attributes"]
        if about.get("members"):
            self._attr_extra_state_attributes |= {ATTR_ENTITY_ID: about["members"]}
        self._attr_state = about["state"]
        if about.get("options"):
            name = "event_types" if self.entity_id.startswith("event.") else "options"
            self._attr_capability_attributes = {name: about["options"]}

    async def async_added_to_hass(self) -> None:
        if (last := await self.async_get_last_state()) and last.state != STATE_UNAVAILABLE:
            self._attr_state = last.state

    def report(self, state: str) -> None:
        self._attr_state = state
        self.async_write_ha_state()


class Toggle(StandIn, ToggleEntity):
    @property
    def available(self) -> bool:
        return self._attr_state != STATE_UNAVAILABLE

    @property
    def is_on(self) -> bool | None:
        return {"on": True, "off": False}.get(str(self._attr_state))

    async def async_turn_on(self, **kwargs: Any) -> None:
        self.report("on")

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.report("off")


class Light(Toggle, LightEntity):
    """It can be dimmed if it has a brightness, and a group passes each call on to its bulbs."""

    def __init__(self, about: dict[str, Any]) -> None:
        super().__init__(about)
        percent = about.get("brightness")
        self._attr_color_mode = ColorMode.BRIGHTNESS if percent else ColorMode.ONOFF
        self._attr_supported_color_modes = {self._attr_color_mode}
        self._attr_brightness = percent and value_to_brightness((1, 100), percent)
        self._bulbs = about.get("members")

    async def async_turn_on(self, **kwargs: Any) -> None:
        self._attr_brightness = kwargs.get(ATTR_BRIGHTNESS, self._attr_brightness)
        await self._switch("on", kwargs)

    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._switch("off", kwargs)

    async def _switch(self, state: str, data: dict[str, Any]) -> None:
        if self._bulbs:
            data = {**data, ATTR_ENTITY_ID: self._bulbs}
            await self.hass.services.async_call("light", f"turn_{state}", data, True, self._context)
        self.report(state)


class Lock(StandIn, LockEntity):
    @property
    def available(self) -> bool:
        return self._attr_state != STATE_UNAVAILABLE

    @property
    def is_locked(self) -> bool | None:
        return {"locked": True, "unlocked": False}.get(str(self._attr_state))

    @property
    def is_jammed(self) -> bool:
        return self._attr_state == "jammed"

    async def async_lock(self, **kwargs: Any) -> None:
        self.report("locked")

    async def async_unlock(self, **kwargs: Any) -> None:
        self.report("unlocked")


class Sensor(StandIn, SensorEntity):
    """Checked by Home Assistant as any sensor is, and given long-term statistics."""

    def __init__(self, about: dict[str, Any]) -> None:
        super().__init__(about)
        self._attr_device_class = SensorDeviceClass(about["device_class"])
        self._attr_native_unit_of_measurement = about["unit"]
        if about["options"]:
            self._attr_options = about["options"]
        elif self.device_class in (SensorDeviceClass.WATER, SensorDeviceClass.ENERGY):
            self._attr_state_class = SensorStateClass.TOTAL_INCREASING
        else:
            self._attr_state_class = SensorStateClass.MEASUREMENT

    @property
    def available(self) -> bool:
        return self._attr_state != STATE_UNAVAILABLE

    @property
    def native_value(self) -> str | None:
        return None if self._attr_state == STATE_UNKNOWN else str(self._attr_state)


_CONTROLLABLE: dict[str, type[StandIn]] = {"light": Light, "switch": Toggle, "lock": Lock}


def stand_in(domain: str, about: dict[str, Any]) -> StandIn:
    """The entity for a description. A recording may hold states that a real sensor refuses."""
    if domain == "sensor" and about.get("is_simulated") and about["device_class"]:
        return Sensor(about)
    return _CONTROLLABLE.get(domain, StandIn)(about)

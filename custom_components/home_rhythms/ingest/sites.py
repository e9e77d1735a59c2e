"""What Home Assistant's registries say of where an entity is."""

from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..engine.model.entities import Site, SiteReason, Siting

TELLING_DOMAINS = ("camera", "weather", "lock", "device_tracker")
"""An entity of one of these says something of the others on its device."""

# Their binary sensors follow the calendar or the clock.
_CALENDAR_PLATFORMS = ("workday", "tod")
# What a camera sees or hears, and the light that this switches on.
_CAMERAS_DOMAINS = ("binary_sensor", "event", "light")
_CONTACT_CLASSES = ("door", "window", "opening", "garage_door")
# These diagnostics are about the home's things, and have findings of their own.
_HEALTH_CLASSES = ("battery", "connectivity", "problem", "tamper")


@callback
def async_siting(hass: HomeAssistant, entry: er.RegistryEntry) -> Siting | None:
    """Return where the registries put an entity, or None if they do not say."""
    device_class = entry.device_class or entry.original_device_class
    if entry.platform == "mobile_app":
        return Siting(Site.PHONE, SiteReason.COMPANION_APP)
    if entry.platform in _CALENDAR_PLATFORMS:
        return Siting(Site.SETTING, SiteReason.HELPER)
    if entry.entity_category is EntityCategory.CONFIG or (
        entry.entity_category and entry.domain != "sensor" and device_class not in _HEALTH_CLASSES
    ):
        return Siting(Site.SETTING, SiteReason.CATEGORY)
    siblings = er.async_entries_for_device(er.async_get(hass), entry.device_id or "", True)
    domains = {sibling.domain for sibling in siblings}
    if "weather" in domains:
        return Siting(Site.OUTDOORS, SiteReason.WEATHER)
    if {"lock", "device_tracker"} <= domains:
        return Siting(Site.OUTDOORS, SiteReason.VEHICLE)
    seen_by_camera = entry.domain in _CAMERAS_DOMAINS and device_class not in _CONTACT_CLASSES
    if "camera" in domains and seen_by_camera:
        return Siting(Site.OUTDOORS, SiteReason.CAMERA)
    return None


@callback
def async_parent_device(hass: HomeAssistant, entry: er.RegistryEntry) -> str | None:
    """Return the id of the device that an entity's device is a part of, if it is one."""
    device = dr.async_get(hass).async_get(entry.device_id or "")
    return device.parent_device_id if isinstance(device, dr.ChildDeviceEntry) else None

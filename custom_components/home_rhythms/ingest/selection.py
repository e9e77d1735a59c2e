"""Which entities are followed, and what Home Assistant knows of each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_ENTITY_ID,
    ATTR_FRIENDLY_NAME,
    ATTR_GROUP_ENTITIES,
    ATTR_UNIT_OF_MEASUREMENT,
    STATE_HOME,
    EntityCategory,
)
from homeassistant.core import HomeAssistant, State, callback, split_entity_id
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..engine.detectors.radio import is_link
from ..engine.extract.taxonomy import (
    DOMAINS,
    HOME_ZONE,
    MONITOR_CLASS,
    NUMBER,
    OWN_WORD_DOMAINS,
    POWER,
    UP_AND_DOWN,
    is_monitor,
    source_of,
)
from ..engine.model.entities import Entity, Site, SiteReason, Siting, joined_options
from .energy_sources import async_is_supply
from .meters import is_main_meter
from .sites import async_parent_device, async_siting

# The option that names the entities of each site.
SITE_OPTIONS = {f"site_{site}": site for site in Site}
# When one of these changes, the entity is described and selected again.
DESCRIBING_ATTRIBUTES = (
    ATTR_DEVICE_CLASS,
    ATTR_FRIENDLY_NAME,
    ATTR_ENTITY_ID,
    ATTR_GROUP_ENTITIES,
    "options",
    "event_types",
    "in_zones",
)

# "Usual" entities are those that are followed by default. These classes of number tell of a room.
_USUAL_NUMBERS = frozenset({"temperature", "humidity", "carbon_dioxide", "distance"})
# A judgement: a longer list is one of playlists, effects or the like, and not of a thing's states.
_MOST_USUAL_OPTIONS = 32
# These integrations' entities tell of Home Assistant itself, and nothing of the household.
_HOUSEKEEPING = frozenset({"backup", "hassio"})
# Home Assistant files these under diagnostics, but they have events that a household cares about.
_USUAL_DIAGNOSTICS = frozenset({"battery", "connectivity", MONITOR_CLASS})


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """The user's choice of entities.

    A rule that names an entity beats one by area, label or domain. Otherwise, leaving out wins.
    """

    follow_usual: bool = True
    follow_entities: Collection[str] = ()
    follow_areas: Collection[str] = ()
    follow_labels: Collection[str] = ()
    follow_domains: Collection[str] = ()
    exclude_entities: Collection[str] = ()
    exclude_areas: Collection[str] = ()
    exclude_labels: Collection[str] = ()
    exclude_domains: Collection[str] = ()
    site_indoors: Collection[str] = ()
    site_outer_door: Collection[str] = ()
    site_outdoors: Collection[str] = ()
    site_phone: Collection[str] = ()
    site_setting: Collection[str] = ()
    program_users: Collection[str] = ()
    """The ids of the users as whom programs act."""
    needed: Collection[str] = ()
    """What a watched routine or the away option names, which is followed whatever else is set."""


@callback
def async_select(hass: HomeAssistant, selection: Selection, entity_id: str) -> Entity | None:
    """Return an entity's description, if it exists and is to be followed."""
    if (entity := async_describe(hass, entity_id)) is None:
        return None
    entry = er.async_get(hass).async_get(entity_id)
    for option, site in SITE_OPTIONS.items():
        if entity_id in getattr(selection, option):
            entity = replace(entity, siting=Siting(site, SiteReason.CHOSEN))
    if entity_id in selection.needed:
        # A watch for its start or finish needs runs, even if it measures solar panels.
        return replace(entity, is_appliance=True) if source_of(entity) is POWER else entity
    if entity_id in selection.exclude_entities:
        return None
    if entity_id in selection.follow_entities:
        return entity
    labels = _labels(hass, entry)
    if (
        entity.area in selection.exclude_areas
        or entity.domain in selection.exclude_domains
        or not labels.isdisjoint(selection.exclude_labels)
    ):
        return None
    if source_of(entity) is NUMBER and not _is_numeric(hass, entity, entry):
        return None
    if not labels.isdisjoint(selection.follow_labels):
        return entity
    category = entry.entity_category if entry else None
    usual = _is_usual(entity, category) and not (entry and entry.platform in _HOUSEKEEPING)
    usual = usual or is_main_meter(hass, entity, entry)
    if entity.area in selection.follow_areas or entity.domain in selection.follow_domains:
        return entity if usual or category is None else None
    return entity if usual and selection.follow_usual else None


@callback
def async_describe(hass: HomeAssistant, entity_id: str) -> Entity | None:
    """Return what Home Assistant knows of an entity, or None if it cannot be followed."""
    domain, object_id = split_entity_id(entity_id)
    if domain not in DOMAINS:
        return None
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    attributes = _attributes(hass, entity_id, entry)
    if entry is None:
        if state is None:
            return None
        name, area, aliases = state.name, None, []
    else:
        if entry.disabled or entry.platform == DOMAIN:
            return None
        name = attributes.get(ATTR_FRIENDLY_NAME) or er.async_get_full_entity_name(hass, entry)
        area = ar.async_get(hass).async_get_area(er.async_get_effective_area_id(hass, entry) or "")
        aliases = [alias for alias in entry.aliases if isinstance(alias, str)]
    is_power = attributes.get(ATTR_DEVICE_CLASS) == "power"
    members = attributes.get(ATTR_GROUP_ENTITIES) or attributes.get(ATTR_ENTITY_ID)
    return Entity(
        entity_id,
        str(name or object_id.replace("_", " ")),
        device_class=_device_class(domain, attributes, entry),
        unit=text_or_none(attributes.get(ATTR_UNIT_OF_MEASUREMENT)),
        area=area.id if area else None,
        area_name=area.name if area else None,
        area_icon=area.icon if area else None,
        aliases=tuple(aliases),
        device=entry.device_id if entry else None,
        members=tuple(sorted(map(str, members))) if isinstance(members, list | tuple | set) else (),
        registry_id=entry.id if entry else None,
        siting=async_siting(hass, entry) if entry else None,
        parent_device=async_parent_device(hass, entry) if entry else None,
        options=_options(domain, attributes),
        has_zone_at_home=domain == "person" and _is_in_zone_at_home(state),
        is_appliance=False if is_power and async_is_supply(hass, entity_id) else None,
    )


def text_or_none(value: object) -> str | None:
    """Convert an attribute, which may hold anything, into the text that the store takes."""
    return None if value is None else str(value)


def _attributes(
    hass: HomeAssistant, entity_id: str, entry: er.RegistryEntry | None
) -> Mapping[str, Any]:
    """The state's attributes, with the registry's standing in until the entity has loaded."""
    attributes: Mapping[str, Any] = (
        state.attributes if (state := hass.states.get(entity_id)) else {}
    )
    if entry is None:
        return attributes
    return {
        **(entry.capabilities or {}),
        ATTR_DEVICE_CLASS: entry.device_class or entry.original_device_class,
        ATTR_UNIT_OF_MEASUREMENT: entry.unit_of_measurement,
        **attributes,
    }


def _device_class(
    domain: str, attributes: Mapping[str, Any], entry: er.RegistryEntry | None
) -> str | None:
    options = {*_options(domain, attributes)}
    device_class = text_or_none(attributes.get(ATTR_DEVICE_CLASS))
    is_diagnostic = entry is not None and entry.entity_category is EntityCategory.DIAGNOSTIC
    may_be_lift = options == UP_AND_DOWN and device_class == "enum" and not is_diagnostic
    if domain == "sensor" and is_monitor(options) and not may_be_lift:
        return MONITOR_CLASS
    return device_class


def _options(domain: str, attributes: Mapping[str, Any]) -> tuple[str, ...]:
    """The closed list of an entity's states or, for an event entity, of its types."""
    options = attributes.get("event_types" if domain == "event" else "options")
    is_list = domain in OWN_WORD_DOMAINS and isinstance(options, list | tuple)
    return joined_options(options or ()) if is_list else ()


def _is_in_zone_at_home(state: State | None) -> bool:
    if state is None or state.state == STATE_HOME:
        return False
    zones = state.attributes.get("in_zones")
    return isinstance(zones, list | tuple) and HOME_ZONE in zones


def _labels(hass: HomeAssistant, entry: er.RegistryEntry | None) -> set[str]:
    """An entity's labels with those of its device, that device's parent and its area."""
    if entry is None:
        return set()
    device, parent = (
        dr.async_get(hass).async_get(device_id or "")
        for device_id in (entry.device_id, async_parent_device(hass, entry))
    )
    area = ar.async_get(hass).async_get_area(er.async_get_effective_area_id(hass, entry) or "")
    return entry.labels.union(*(owner.labels for owner in (device, parent, area) if owner))


def _is_numeric(hass: HomeAssistant, entity: Entity, entry: er.RegistryEntry | None) -> bool:
    return bool(
        entity.unit
        or is_link(entity)
        or entity.device_class in _USUAL_NUMBERS
        or _attributes(hass, entity.entity_id, entry).get("state_class")
    )


def _is_usual(entity: Entity, category: EntityCategory | None) -> bool:
    if category is EntityCategory.CONFIG or len(source_of(entity).own) > _MOST_USUAL_OPTIONS:
        return False
    if entity.device_class in _USUAL_DIAGNOSTICS:
        return True
    if source_of(entity) is not NUMBER:
        return category is None
    if is_link(entity):
        return True
    return category is None and entity.device_class in _USUAL_NUMBERS

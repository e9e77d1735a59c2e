"""Ways of living that give each kind of finding."""

from random import Random

from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

DOOR, LAMP, BINS = "binary_sensor.front_door", "light.hall_lamp", "binary_sensor.bin_store"


def comings(home, days, seed=1):
    """A few moments a day, at no fixed time."""
    random = Random(seed)
    return [
        round(home.at(day, hour + random.uniform(0, 3))) for day in days for hour in (7, 12, 17)
    ]


async def seed_habit(home, days=21):
    """The lamp follows the door."""
    moments, since = comings(home, range(-days, 0)), home.at(-days)
    await home.seed(DOOR, home.pulses(moments, since), "door")
    await home.seed(LAMP, home.pulses([at + 8 for at in moments], since, seconds=900))


async def seed_routine(home, last_day=-1, entity_id=BINS):
    """A door that opened at eight each morning, until a day."""
    moments = [home.at(day, 8) + 60 * (day % 5) for day in range(-40, last_day + 1)]
    await home.seed(entity_id, home.pulses(moments, home.at(-40)), "door")


def place(hass, entity_id, area_name):
    """Register an entity in an area. Call it before the entity has a state."""
    domain, name = entity_id.split(".")
    registry = er.async_get(hass)
    registry.async_get_or_create(domain, "test", name, suggested_object_id=name)
    area = ar.async_get(hass).async_get_or_create(area_name)
    registry.async_update_entity(entity_id, area_id=area.id)
    return area


async def automate(hass, **automations):
    """Set up one automation for each name. Returns the events that they fire when they run."""
    configs = [
        {
            **config,
            "actions": {
                "event": "ran",
                "event_data": {
                    "name": name,
                    "summary": "{{ (trigger.observation | default({})).get('summary') }}",
                },
            },
        }
        for name, config in automations.items()
    ]
    assert await async_setup_component(hass, "automation", {"automation": configs})
    await hass.async_block_till_done()
    assert all(state.state == "on" for state in hass.states.async_all("automation"))
    return async_capture_events(hass, "ran")


def names(events):
    return sorted(event.data["name"] for event in events)

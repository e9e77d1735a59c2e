"""When cycles and checks run, and what is announced."""

import pytest
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState
from homeassistant.exceptions import ServiceValidationError

from custom_components.home_rhythms.coordinator import get_coordinator
from custom_components.home_rhythms.engine.model.clock import MINUTE
from custom_components.home_rhythms.engine.model.entities import Level
from custom_components.home_rhythms.engine.model.findings import Kind, Observation, Subject

DOOR = "binary_sensor.door"
MORNING = {"name": "Morning", "events": [DOOR], "not_before": "05:00", "deadline": "08:02"}


@pytest.fixture
def cycles(home, use_detector):
    """The moments of all cycles, each of which finds something."""
    moments = []

    def cycle(scene):
        moments.append(scene.now)
        scene.ledger.note(Observation(Kind.DRIFT, "test", Subject(), scene.now, "", Level.LIVE))

    use_detector(cycle)
    home.set(DOOR, "off", device_class="door")
    return moments


def watch_state(home):
    (watch,) = home.coordinator.data.watches.values()
    return watch["state"]


def announced(home):
    return [(row["kind"], row["detected_at"]) for row in home.announced]


async def test_a_cycle_runs_each_night_and_is_announced_once(home, cycles):
    await home.set_up()
    await home.move_to(home.at(0, 3.5) - 1)
    assert cycles == []
    await home.wait(2)
    await home.reload()
    await home.move_to(home.at(1, 4))

    assert cycles == [home.at(0, 3.5), home.at(1, 3.5)]
    assert announced(home) == [("drift", home.clock.iso(at)) for at in cycles]
    assert home.coordinator.health.next_cycle_at == home.at(2, 3.5)
    assert "test cycle" in home.coordinator.health.timings


@pytest.mark.parametrize(("days_off", "news"), [(0, 1), (3, 0)])
async def test_missed_cycles_are_caught_up_and_only_a_short_delay_is_announced(
    home, cycles, days_off, news
):
    await home.set_up()
    await home.move_to(home.at(0, 3))
    await home.unload()
    await home.move_to(home.at(days_off, 5))
    await home.set_up()

    assert cycles == [home.at(day, 3.5) for day in range(days_off + 1)]
    assert len(home.announced) == news


async def test_while_disabled_it_listens_but_runs_no_cycle(home, cycles):
    await home.set_up(enabled=False)
    await home.play([(home.at(1, 7), DOOR, "on")])
    with pytest.raises(ServiceValidationError) as refusal:
        await home.coordinator.async_mine()

    assert refusal.value.translation_key == "disabled"
    assert cycles == []
    assert await home.events(DOOR) == [(home.at(1, 7), "opened")]


async def test_mining_waits_for_the_import_and_the_days_before(home, hass, cycles):
    home.skip_to(home.at(2))
    home.add_entry()
    await hass.config_entries.async_setup(home.entry.entry_id)
    home.skip_to(home.now + 1)
    await home.coordinator.async_mine()

    assert cycles == [home.at(0, 3.5), home.at(1, 3.5), home.now]
    assert announced(home) == [("drift", home.clock.iso(home.now))]


async def test_a_watch_goes_late_at_its_deadline_and_done_soon_after_its_event(home):
    home.set(DOOR, "off", device_class="door")
    await home.set_up([MORNING])
    deadline = home.at(0, 8) + 2 * MINUTE
    await home.move_to(deadline - 1)
    assert watch_state(home) == "waiting"

    await home.wait(2)
    assert watch_state(home) == "late"
    await home.reload()
    home.set(DOOR, "on")
    await home.wait(2)

    assert watch_state(home) == "done"
    assert announced(home) == [("routine_late", home.clock.iso(deadline))]


async def test_field_case_05_nothing_is_judged_while_entities_still_load(home, hass, use_detector):
    home.set(DOOR, "off", device_class="door")
    await home.set_up([MORNING])
    await home.move_to(home.at(0, 8))
    await home.unload()

    checks = []
    use_detector(check=lambda scene, since: checks.append(scene.now), alone=False)
    hass.set_state(CoreState.starting)
    home.set(DOOR, "unavailable")
    await home.wait(MINUTE)
    await home.set_up()
    hass.set_state(CoreState.running)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await home.wait(2 * MINUTE)
    home.set(DOOR, "off")
    await home.wait(2 * MINUTE)

    assert home.coordinator.health.starting
    assert watch_state(home) != "late"
    assert checks == home.announced == []

    await home.wait(2 * MINUTE)
    assert not home.coordinator.health.starting
    assert checks == [home.now]


async def test_one_detectors_exception_does_not_stop_the_others(home, use_detector):
    use_detector(check=lambda scene, since: 1 / 0, alone=False)
    home.set(DOOR, "off", device_class="door")
    await home.set_up([MORNING])
    await home.move_to(home.at(0, 9))

    assert home.coordinator.data.failures == {"test check": "ZeroDivisionError"}
    assert home.coordinator.data.last_cycle_at == home.at(0, 3.5)
    assert [kind for kind, _ in announced(home)] == ["routine_late"]


async def test_a_failed_edit_changes_nothing_and_is_a_translated_error(entry, home):
    def edit(scene):
        scene.ledger.dismiss("some", scene.now)
        scene.find("light.none")

    with pytest.raises(ServiceValidationError) as refusal:
        await home.coordinator.async_edit(edit)

    assert refusal.value.translation_key == "unknown_entity"
    assert refusal.value.translation_placeholders == {"entity_id": "light.none"}
    assert not await home.coordinator.async_read(lambda scene: scene.ledger.is_dismissed("some"))


async def test_there_is_no_coordinator_while_unloaded(entry, home, hass):
    assert get_coordinator(hass) is entry.runtime_data
    await home.unload()
    with pytest.raises(ServiceValidationError) as refusal:
        get_coordinator(hass)
    assert refusal.value.translation_key == "not_loaded"

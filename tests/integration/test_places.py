"""The sensors of the home and its areas."""

from random import Random

from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from custom_components.home_rhythms.engine.report import occupancy
from tests.integration.lives import automate, names, place, seed_habit

MOTION = {"binary_sensor.kitchen_motion": "Kitchen", "binary_sensor.lounge_motion": "Lounge"}
KITCHEN = "sensor.home_rhythms_kitchen_activity"


async def seed_busy_days(home):
    random = Random(1)
    for entity_id, area in MOTION.items():
        place(home.hass, entity_id, area)
        moments = [
            home.at(day, 7 + n / 6) + random.uniform(0, 500)
            for day in range(-28, 0)
            for n in range(90)
            if random.random() < 0.7
        ]
        await home.seed(entity_id, home.pulses(moments, home.at(-28)), "motion")
    await home.seed("person.resident", [(home.at(-28), "home")])
    await home.set_up()


async def test_a_silent_morning_shows_within_minutes_and_fires_an_automation(home, hass):
    await seed_busy_days(home)
    quiet = {"trigger": "home_rhythms.unusually_quiet", "options": {"area_id": "kitchen"}}
    ran = await automate(hass, quiet={"triggers": quiet})
    await home.move_to(home.at(0, 7))
    assert hass.states.get(KITCHEN).state == "usual"
    while not ran and home.now < home.at(0, 13):
        await home.wait(300)

    assert names(ran) == ["quiet"]
    assert hass.states.get(KITCHEN).state == "unusually_quiet"
    assert hass.states.get("sensor.home_rhythms_activity").state == "unusually_quiet"
    assert hass.states.get("sensor.home_rhythms_deviations").state == "1"
    assert float(hass.states.get("sensor.home_rhythms_deviation_score").state) >= 1
    assert int(hass.states.get("sensor.home_rhythms_kitchen_usual_occupancy").state) >= 50
    (observation,) = home.announced
    assert home.clock.iso(home.now - 600) <= observation["detected_at"]

    await home.call("accept_new_normal", id=observation["id"])
    assert hass.states.get("sensor.home_rhythms_deviations").state == "0"


async def test_an_area_whose_sensors_are_unavailable_cannot_tell(home, hass):
    await seed_busy_days(home)
    await home.play([(home.at(0, 1), entity_id, "unavailable") for entity_id in MOTION])
    await home.move_to(home.at(0, 13))
    assert hass.states.get(KITCHEN).state == "cannot_tell"
    assert [row["kind"] for row in home.announced] == ["sensor_fault"]


async def test_area_sensors_follow_their_area(home, hass):
    await seed_busy_days(home)
    areas, entities = ar.async_get(hass), er.async_get(hass)
    device_id = entities.async_get(KITCHEN).device_id
    assert dr.async_get(hass).async_get(device_id).area_id == "kitchen"

    areas.async_update("kitchen", name="Galley")
    await home.settle()
    assert dr.async_get(hass).async_get(device_id).name == "Galley rhythms"

    entities.async_update_entity(
        "binary_sensor.kitchen_motion", area_id=areas.async_create("Loft").id
    )
    areas.async_delete("kitchen")
    await home.move_to(home.at(0, 4))
    assert hass.states.get(KITCHEN) is None
    assert hass.states.get("sensor.home_rhythms_loft_activity").state in ("learning", "usual")


async def test_baselines_are_returned_and_compared(home):
    await seed_busy_days(home)
    noon, night = [
        (await home.call("get_baseline", area="kitchen", at=f"2026-03-02 {hour}:00"))["occupancy"]
        for hour in ("12", "03")
    ]
    assert noon != night
    expected = [{"weekdays": ["mon", 1], "from": "02:00", "to": "04:00", "value": 1}]
    assert (await home.call("compare_expected", area="kitchen", expected=expected))["divergences"]


async def test_a_fault_in_one_report_leaves_the_rest_working(home, hass, monkeypatch):
    monkeypatch.setattr(occupancy, "score_recent", lambda scene: 1 / 0)
    await seed_habit(home)
    await home.set_up()
    assert hass.states.get("sensor.home_rhythms_confirmed_patterns").state == "1"
    assert hass.states.get("sensor.home_rhythms_activity").state == "cannot_tell"
    status = hass.states.get("sensor.home_rhythms_status")
    assert status.attributes["failing_detectors"] == ["activity report"]

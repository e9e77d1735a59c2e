"""Setting up, reloading and removing."""

from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE

DOOR = "binary_sensor.door"


async def test_a_change_is_stored_with_the_time_observed(home):
    home.set(DOOR, "off", device_class="door")
    await home.wait(HOUR)
    await home.set_up()
    await home.wait(MINUTE)
    home.set(DOOR, "on")
    await home.wait(10 * MINUTE)

    assert await home.events(DOOR) == [(home.at(0, 1) + MINUTE, "opened")]
    assert await home.observed(DOOR) == [(home.at(0), home.now)]

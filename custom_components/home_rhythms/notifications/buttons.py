"""Turns a button that was pressed on a phone into an answer to its alert."""

from functools import partial

from homeassistant.core import Event, callback
from homeassistant.exceptions import HomeAssistantError

from ..const import LOGGER
from ..coordinator import RhythmsCoordinator
from ..engine.alerts import Answer, answer
from .notices import BUTTON_PREFIX
from .notifier import Notifier

EVENT_BUTTON = "mobile_app_notification_action"


@callback
def async_listen(coordinator: RhythmsCoordinator, notifier: Notifier) -> None:
    """Listen for our buttons until the entry unloads."""
    pressed = partial(_async_pressed, coordinator, notifier)
    coordinator.config_entry.async_on_unload(
        coordinator.hass.bus.async_listen(EVENT_BUTTON, pressed)
    )


async def _async_pressed(coordinator: RhythmsCoordinator, notifier: Notifier, event: Event) -> None:
    action = event.data.get("action")
    if not (isinstance(action, str) and action.startswith(BUTTON_PREFIX)):
        return
    given, _, alert_id = action.removeprefix(BUTTON_PREFIX).partition(":")
    # Any user's app can fire any event, so only those who were sent the alert may answer it.
    if given not in Answer or not notifier.was_told(alert_id, event.context.user_id):
        LOGGER.debug("A button was ignored: it is not of an alert that its user was sent")
        return
    try:
        await coordinator.async_edit(lambda scene: answer(scene, alert_id, Answer(given)))
    except HomeAssistantError as error:
        LOGGER.warning("The answer to an alert was not taken: %s", error)

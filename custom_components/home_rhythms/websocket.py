"""What the panel and the card read over the websocket."""

from homeassistant.core import HomeAssistant, callback


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the commands."""

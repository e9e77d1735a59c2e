"""The file of automations that drafts and suggestions are saved to."""

from pathlib import Path

import pytest
from homeassistant.setup import async_setup_component

EXISTING = """\
# Mine, written by hand.
- id: mine
  alias: Café  # Keep this.
  triggers: [{trigger: event, event_type: ping}]
  actions:
    - event: !secret reply
"""


@pytest.fixture
async def automations(home):
    """The editor's file, loaded as in a new installation."""
    folder = Path(home.hass.config.config_dir)
    (folder / "configuration.yaml").write_text("automation: !include automations.yaml\n")
    (folder / "secrets.yaml").write_text("reply: pong\n")
    (folder / "automations.yaml").write_text(EXISTING)
    assert await async_setup_component(home.hass, "automation", {})
    await home.hass.services.async_call("automation", "reload", blocking=True)
    yield folder / "automations.yaml"
    await home.hass.services.async_call(
        "automation", "turn_off", {"entity_id": "all"}, blocking=True
    )

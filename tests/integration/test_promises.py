"""Every released name of the integration is still offered."""

from dataclasses import fields

from custom_components.home_rhythms.condition import CONDITIONS
from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.ingest.selection import Selection
from custom_components.home_rhythms.notifications.choice import Choice
from custom_components.home_rhythms.services import ACTIONS
from custom_components.home_rhythms.trigger import TRIGGERS
from tests.integration.lives import BINS, DOOR, place, seed_habit, seed_routine
from tests.promises import assert_names_kept, field_paths


async def test_released_entities_actions_triggers_and_commands_are_kept(home, hass):
    place(hass, DOOR, "Hall")
    await seed_habit(home)
    await seed_routine(home)
    await home.set_up(watches=[{"name": "Bins", "events": [BINS], "deadline": "09:00"}])
    await home.move_to(home.at(0, 9.1))
    (pattern,) = (await home.call("list_patterns"))["patterns"]
    draft = await home.call("draft_automation", pattern_id=pattern["id"])
    states = [state for state in hass.states.async_all() if f".{DOMAIN}_" in state.entity_id]
    assert_names_kept(
        "integration",
        [
            *(path for s in states for path in field_paths(s.entity_id, dict(s.attributes))),
            *(
                f"{state.entity_id} is {value}"
                for state in states
                for value in state.attributes.get(
                    "options", state.attributes.get("event_types", ())
                )
            ),
            *(f"action {action.name}" for action in ACTIONS),
            *(f"action {action.name} {field}" for action in ACTIONS for field in action.fields),
            *(f"draft_automation.{field}" for field in draft),
            *field_paths("mine", await home.call("mine")),
            *(f"trigger {name}" for name in TRIGGERS),
            *(f"condition {name}" for name in CONDITIONS),
            *(f"option {field.name}" for field in (*fields(Selection), *fields(Choice))),
            *(f"websocket {name}" for name in hass.data["websocket_api"] if DOMAIN in name),
        ],
    )

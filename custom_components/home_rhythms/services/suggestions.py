"""The actions that list the suggestions, and save one's automations."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import voluptuous as vol
from homeassistant.components.automation import automations_with_entity
from homeassistant.components.automation.const import DOMAIN as AUTOMATION
from homeassistant.const import (
    ATTR_ENTITY_ID,
    CONF_ALIAS,
    CONF_DESCRIPTION,
    CONF_ID,
    SERVICE_TURN_ON,
    STATE_OFF,
)
from homeassistant.core import HomeAssistant, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.util.yaml import dump

from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.report.lists import page
from ..engine.report.suggestions import list_suggestions, suggestion_json
from ..engine.scene import Scene
from ..engine.suggestions.existing import naming_automation
from ..engine.suggestions.safety import reason_to_refuse
from ..engine.suggestions.suggestion import Suggestion, SuggestionKind
from ..engine.text import refusal
from ..errors import RequestRefused
from ..ingest.origins import async_lasting_id
from ..language import take_style
from .action import PAGE, STYLE, Action
from .automations import async_save, async_validate, entity_id_of, is_loaded


class _Existing(NamedTuple):
    """An automation that the home has now."""

    entity_id: str
    name: str
    is_on: bool


async def _list_suggestions(coordinator: RhythmsCoordinator, data: Json) -> Json:
    hass, kept = coordinator.hass, coordinator.suggestions
    style, offset, limit = take_style(hass, data), data.pop("offset"), data.pop("limit")
    include_saved = data.pop("include_saved", False)
    await kept.async_refresh()
    existing = _async_existing(hass)
    found = await coordinator.async_read(
        lambda scene: list_suggestions(scene, _as_they_stand(kept.rows, existing), **data),
        style=style,
    )
    rows = [row for row in found["suggestions"] if include_saved or not _is_saved(hass, row)]
    return {
        "suggestions": [_with_the_homes_part(hass, row) for row in page(rows, offset, limit)],
        "total": len(rows),
    }


@callback
def _async_existing(hass: HomeAssistant) -> dict[str, _Existing]:
    """By the id under which their runs are stored."""
    return {
        async_lasting_id(hass, state.entity_id): _Existing(
            state.entity_id, state.name, state.state != STATE_OFF
        )
        for state in hass.states.async_all(AUTOMATION)
        # What is left of a deleted one, until its entity is removed too.
        if not state.attributes.get("restored")
    }


def _as_they_stand(
    rows: Iterable[Suggestion], existing: Mapping[str, _Existing]
) -> Iterator[Suggestion]:
    """Name each one's automation. Deleting that has settled the matter."""
    for row in rows:
        if row.automation is None:
            yield row
        elif (its := existing.get(row.automation)) and (named := naming_automation(row, *its)):
            yield named


def _is_saved(hass: HomeAssistant, row: Json) -> bool:
    return any(is_loaded(hass, automation) for automation in row["automations"])


def _with_the_homes_part(hass: HomeAssistant, row: Json) -> Json:
    state = hass.states.get(row["automation_entity_id"] or "")
    return {
        **row,
        "yaml": dump(row["automations"]) if row["automations"] else "",
        "saved": _is_saved(hass, row),
        "related_automations": sorted(automations_with_entity(hass, row["entity_id"])),
        "automation_name": state and state.name,
        "automation_id": state and state.attributes.get(CONF_ID),
    }


async def _save_suggestion(coordinator: RhythmsCoordinator, data: Json) -> Json:
    hass, kept = coordinator.hass, coordinator.suggestions

    def checked(scene: Scene) -> list[Json]:
        """A thing may have been renamed, regrouped or left out since the suggestion was found."""
        row = next((row for row in kept.rows if row.id == data[CONF_ID]), None)
        if row is None or not row.automations:
            raise refusal("nothing_to_save", id=data[CONF_ID])
        for automation, _ in row.automations:
            if reason := reason_to_refuse(scene, automation.effect):
                raise refusal("cannot_draft", reason=reason)
        return list(suggestion_json(scene, row)["automations"])

    await kept.async_refresh()
    style = take_style(hass, data)
    automations = await coordinator.async_read(checked, style=style)
    if "automations" in data and _what_they_do(data["automations"]) != _what_they_do(automations):
        raise RequestRefused("suggestion_changed")
    for automation in automations:
        await async_validate(hass, automation)
    await async_save(hass, automations, style)
    saved = [
        {CONF_ID: row[CONF_ID], "entity_id": entity_id_of(hass, row), CONF_ALIAS: row[CONF_ALIAS]}
        for row in automations
    ]
    if data["enabled"]:
        target = {ATTR_ENTITY_ID: [row["entity_id"] for row in saved]}
        await hass.services.async_call(AUTOMATION, SERVICE_TURN_ON, target, blocking=True)
    return {CONF_ID: data[CONF_ID], "enabled": data["enabled"], "automations": saved}


def _what_they_do(automations: Iterable[Json]) -> list[Json]:
    """Without their sentences, whose figures move each day."""
    return [row | {CONF_ALIAS: None, CONF_DESCRIPTION: None} for row in automations]


ACTIONS = (
    Action(
        "list_suggestions",
        _list_suggestions,
        {
            vol.Optional("kind"): vol.In([kind.value for kind in SuggestionKind]),
            vol.Optional("entity_id"): cv.entity_id,
            vol.Optional("area"): cv.string,
            vol.Optional("text"): cv.string,
            vol.Optional("include_dismissed"): cv.boolean,
            vol.Optional("include_saved"): cv.boolean,
            **PAGE,
            **STYLE,
        },
    ),
    Action(
        "save_suggestion",
        _save_suggestion,
        {
            vol.Required(CONF_ID): cv.string,
            vol.Optional("automations"): vol.All(cv.ensure_list, [dict]),
            vol.Optional("enabled", default=False): cv.boolean,
            **STYLE,
        },
        SupportsResponse.OPTIONAL,
    ),
)

"""Lets Assist answer questions about the past of the entities that are exposed to it."""

import logging
from collections.abc import Iterator
from typing import Any

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components.homeassistant.exposed_entities import (
    async_listen_entity_updates,
    async_should_expose,
)
from homeassistant.const import CONF_COMMAND, CONF_PLATFORM, EVENT_COMPONENT_LOADED
from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, State, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.event import async_track_state_added_domain
from homeassistant.helpers.script import ScriptRunResult
from homeassistant.helpers.trigger import async_initialize_triggers

from ..const import DOMAIN, LOGGER, NAME
from ..coordinator import RhythmsConfigEntry, get_coordinator
from ..engine.extract.taxonomy import DOMAINS
from ..engine.memory.questions import ask
from ..engine.memory.questions.reading.assist_templates import sentence_templates
from ..engine.model.findings import Json

CONVERSATION = "conversation"
# Entities arrive by the hundred during a start, and each change rebuilds Assist's triggers.
REFRESH_COOLDOWN_SECONDS = 5


@callback
def async_exposed(hass: HomeAssistant, assistant: str) -> Iterator[State]:
    """Yield the states that are exposed to this assistant, in the domains that can be followed."""
    for state in hass.states.async_all(DOMAINS):
        if async_should_expose(hass, assistant, state.entity_id):
            yield state


async def async_ask(
    hass: HomeAssistant, question: str, assistant: str, context: Context | None
) -> Json:
    """Answer from the entities that are exposed now, and that the asking user may read."""
    allowed = {state.entity_id for state in async_exposed(hass, assistant)}
    if context and context.user_id:
        user = await hass.auth.async_get_user(context.user_id)
        allowed = {
            name for name in allowed if user and user.permissions.check_entity(name, POLICY_READ)
        }
    return await get_coordinator(hass).async_read(
        lambda scene: ask(scene, question, allowed=allowed.__contains__)
    )


async def async_setup_entry(hass: HomeAssistant, entry: RhythmsConfigEntry) -> None:
    """Register the sentences once `conversation` is loaded, and keep their names up to date."""
    triggers = _SentenceTriggers(hass, entry)
    entry.async_on_unload(triggers.async_stop)
    if CONVERSATION in hass.config.components:
        await triggers.async_start()
        return

    async def loaded(event: Event) -> None:
        if event.data["component"] == CONVERSATION:
            await triggers.async_start()

    entry.async_on_unload(hass.bus.async_listen(EVENT_COMPONENT_LOADED, loaded))


class _SentenceTriggers:
    """Keeps one conversation trigger, whose sentences name the exposed entities and the areas."""

    def __init__(self, hass: HomeAssistant, entry: RhythmsConfigEntry) -> None:
        self._hass, self._entry = hass, entry
        self._templates: list[str] = []
        self._remove: CALLBACK_TYPE | None = None
        self._stopped = False
        self._refresher = Debouncer(
            hass,
            LOGGER,
            cooldown=REFRESH_COOLDOWN_SECONDS,
            immediate=False,
            function=self._async_refresh,
        )

    async def async_start(self) -> None:
        """Register the sentences, and again whenever a name or what is exposed changes."""
        hass = self._hass

        @callback
        def changed(*_: object) -> None:
            self._refresher.async_schedule_call()

        for stop_listening in (
            async_listen_entity_updates(hass, CONVERSATION, changed),
            async_track_state_added_domain(hass, DOMAINS, changed),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, changed),
            hass.bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, changed),
            hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, changed),
        ):
            self._entry.async_on_unload(stop_listening)
        await self._async_refresh()

    @callback
    def async_stop(self) -> None:
        """Remove the sentences for good."""
        self._stopped = True
        self._refresher.async_shutdown()
        self._async_remove()

    @callback
    def _async_remove(self) -> None:
        if self._remove:
            self._remove()
            self._remove = None

    async def _async_refresh(self) -> None:
        hass, registry = self._hass, er.async_get(self._hass)
        names = []
        for state in async_exposed(hass, CONVERSATION):
            entry = registry.async_get(state.entity_id)
            names += [state.name, *intent.async_get_entity_aliases(hass, entry, state=state)]
        areas = [area.name for area in ar.async_get(hass).async_list_areas()]
        templates = await hass.async_add_executor_job(sentence_templates, names, areas)
        if templates == self._templates:
            return
        self._templates = templates
        self._async_remove()
        if templates:
            config = [{CONF_PLATFORM: CONVERSATION, CONF_COMMAND: templates}]
            self._remove = await async_initialize_triggers(
                hass, config, self._async_answer, DOMAIN, NAME, _log
            )
        if self._stopped:  # The entry was unloaded while this waited.
            self._async_remove()

    async def _async_answer(
        self, variables: dict[str, Any], context: Context | None = None
    ) -> ScriptRunResult:
        said = variables["trigger"]["user_input"]
        asker = Context(user_id=said["context"]["user_id"])
        try:
            text = (await async_ask(self._hass, said["text"], CONVERSATION, asker))["text"]
        except HomeAssistantError as error:
            text = str(error)
        return ScriptRunResult(conversation_response=text, service_response=None, variables={})


def _log(level: int, message: str, **details: Any) -> None:
    # Attaching a trigger is announced at the level of information, which is noise here.
    LOGGER.log(level if level > logging.INFO else logging.DEBUG, message, **details)

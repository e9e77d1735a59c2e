"""Adding and changing a watched routine, with a preview before anything is saved."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigEntryState,
    ConfigSubentryFlow,
    SubentryFlowResult,
)
from homeassistant.const import CONF_NAME, WEEKDAYS, UnitOfTime
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import selector

from ..coordinator import get_coordinator
from ..engine.detectors.watches.validation import (
    MAX_WAIT_MINUTES,
    MIN_WAIT_MINUTES,
    check_events_can_happen,
    check_watch,
    is_name_taken,
)
from ..engine.model.errors import RhythmsError
from ..engine.model.findings import Json
from ..engine.model.settings import Watch, WatchKind
from ..engine.report.watch_offers import watchable_events
from ..engine.report.watches import preview_watch
from ..engine.scene import Scene
from ..engine.text import Writer, speaking
from ..ingest.selection import async_describe
from ..language import home_language, home_text
from .form_number import FormNumber
from .sequence_choice import CONF_SEQUENCE, choice_of, offered_sequences
from .watch_schema import (
    CONF_AFTER,
    CONF_DEADLINE,
    CONF_EVENTS,
    CONF_KIND,
    CONF_NOT_BEFORE,
    CONF_PRESENCE,
    CONF_WEEKDAYS,
    CONF_WITHIN_MINUTES,
    DEFAULT_PREVIEW_DAYS,
    WATCH_SCHEMA,
    subentry_data,
    watch_from_data,
)

_FIELDS = {
    WatchKind.BY_TIME: (CONF_EVENTS, CONF_DEADLINE, CONF_NOT_BEFORE, CONF_WEEKDAYS),
    WatchKind.FOLLOWS: (CONF_AFTER, CONF_EVENTS, CONF_WITHIN_MINUTES, CONF_WEEKDAYS),
    WatchKind.RECURS: (CONF_EVENTS, CONF_WITHIN_MINUTES),
    WatchKind.GOT_UP: (CONF_DEADLINE, CONF_WEEKDAYS),
    WatchKind.SEQUENCE: (CONF_SEQUENCE, CONF_WITHIN_MINUTES, CONF_WEEKDAYS),
}
_EVENT_LISTS = (CONF_EVENTS, CONF_AFTER)
_SELECTORS: dict[str, Any] = {
    CONF_NAME: selector.TextSelector(),
    CONF_DEADLINE: selector.TimeSelector(),
    CONF_NOT_BEFORE: selector.TimeSelector(),
    CONF_WEEKDAYS: selector.SelectSelector(
        {"options": WEEKDAYS, "multiple": True, "translation_key": "watch_weekday"}
    ),
    CONF_WITHIN_MINUTES: FormNumber(
        selector.NumberSelectorConfig(
            min=MIN_WAIT_MINUTES,
            max=MAX_WAIT_MINUTES,
            mode=selector.NumberSelectorMode.BOX,
            unit_of_measurement=UnitOfTime.MINUTES,
        )
    ),
    CONF_PRESENCE: selector.EntitySelector({"domain": "person", "multiple": True}),
}


class WatchFlow(ConfigSubentryFlow):
    """The kind, then its form, then the preview, from which the user saves or goes back."""

    def __init__(self) -> None:
        self._data: dict[str, Any] = {}

    async def async_step_user(self, user_input: None = None) -> SubentryFlowResult:
        """Ask for the kind of watch."""
        return self.async_show_menu(step_id="user", menu_options=[kind.value for kind in WatchKind])

    async def async_step_reconfigure(self, user_input: None = None) -> SubentryFlowResult:
        """Begin from a stored watch."""
        subentry = self._get_reconfigure_subentry()
        self._data = {**subentry.data, CONF_NAME: subentry.title}
        return await self.async_step_change()

    async def async_step_change(self, user_input: None = None) -> SubentryFlowResult:
        """Show the form with what has been given so far."""
        return await self._async_form(WatchKind(self._data[CONF_KIND]), None)

    async def async_step_by_time(self, user_input: dict[str, Any] | None) -> SubentryFlowResult:
        """Show or take the form for something that should happen by a time of day."""
        return await self._async_form(WatchKind.BY_TIME, user_input)

    async def async_step_follows(self, user_input: dict[str, Any] | None) -> SubentryFlowResult:
        """Show or take the form for one thing that should follow another."""
        return await self._async_form(WatchKind.FOLLOWS, user_input)

    async def async_step_recurs(self, user_input: dict[str, Any] | None) -> SubentryFlowResult:
        """Show or take the form for something that should keep recurring."""
        return await self._async_form(WatchKind.RECURS, user_input)

    async def async_step_got_up(self, user_input: dict[str, Any] | None) -> SubentryFlowResult:
        """Show or take the form for someone who should be up by a time of day."""
        return await self._async_form(WatchKind.GOT_UP, user_input)

    async def async_step_sequence(self, user_input: dict[str, Any] | None) -> SubentryFlowResult:
        """Show or take the form for a sequence that should finish once it has begun."""
        if user_input is not None:
            user_input |= json.loads(user_input.pop(CONF_SEQUENCE))
        return await self._async_form(WatchKind.SEQUENCE, user_input)

    async def async_step_save(self, user_input: None = None) -> SubentryFlowResult:
        """Store the watch as a new subentry, or in place of the one that is being changed."""
        title, data = self._data[CONF_NAME], subentry_data(self._data)
        if self.source != SOURCE_RECONFIGURE:
            return self.async_create_entry(title=title, data=data)
        entry, subentry = self._get_entry(), self._get_reconfigure_subentry()
        return self.async_update_and_abort(entry, subentry, title=title, data=data)

    async def _async_form(
        self, kind: WatchKind, given: dict[str, Any] | None
    ) -> SubentryFlowResult:
        if self._get_entry().state is not ConfigEntryState.LOADED:
            return self.async_abort(reason="not_loaded")
        errors, cause = {}, ""
        if given is not None:
            self._data = {
                **{name: v for name, v in given.items() if v != []},
                CONF_KIND: kind.value,
            }
            errors = self._field_errors(kind)
        if given is not None and not errors:
            try:
                with speaking(home_language(self.hass)):
                    self._data = WATCH_SCHEMA(self._data)
                    watch = watch_from_data("preview", self._data)
                    check_watch(watch)
                    # An entity need not be followed yet, since being watched makes it so.
                    check_events_can_happen(watch, partial(async_describe, self.hass))
            except vol.Invalid as error:
                if error.path and error.path[0] in _EVENT_LISTS:
                    errors = {str(error.path[0]): "not_an_event"}
                else:
                    errors, cause = {"base": "invalid_watch"}, error.msg
            except RhythmsError as error:
                errors, cause = {"base": "invalid_watch"}, error.details["reason"]
            else:
                return await self._async_preview(watch)
        return await self._async_show(kind, errors, cause)

    async def _async_show(
        self, kind: WatchKind, errors: dict[str, str], cause: str
    ) -> SubentryFlowResult:
        read, shown = get_coordinator(self.hass).async_read, dict(self._data)
        if kind is WatchKind.SEQUENCE:
            if not (offered := await read(partial(offered_sequences, watch=self._data))):
                return self.async_abort(reason="no_sequences")
            picker = selector.SelectSelector({"options": offered})
            if CONF_EVENTS in shown:
                shown[CONF_SEQUENCE] = choice_of(shown)
        else:
            offered = await read(_offered_events)
            picker = selector.SelectSelector(
                {"options": offered, "multiple": True, "custom_value": True, "sort": True}
            )
        schema = {
            _marker(name): _SELECTORS.get(name, picker)
            for name in (CONF_NAME, *_FIELDS[kind], CONF_PRESENCE)
        }
        return self.async_show_form(
            step_id=kind.value,
            data_schema=self.add_suggested_values_to_schema(vol.Schema(schema), shown),
            errors=errors,
            description_placeholders={"cause": cause},
            last_step=False,
        )

    def _field_errors(self, kind: WatchKind) -> dict[str, str]:
        """The lists of events that are empty, and the name if another watch has it."""
        lists = (name for name in _FIELDS[kind] if name in _EVENT_LISTS)
        errors = {name: "no_event" for name in lists if name not in self._data}
        own = self._get_reconfigure_subentry() if self.source == SOURCE_RECONFIGURE else None
        others = (row.title for row in self._get_entry().subentries.values() if row is not own)
        if is_name_taken(self._data[CONF_NAME], others):
            errors[CONF_NAME] = "name_taken"
        return errors

    async def _async_preview(self, watch: Watch) -> SubentryFlowResult:
        step, shown = "no_history", {}
        # The watch itself is sound, so a refusal means that one of its entities has no past.
        with suppress(ServiceValidationError):
            preview = await get_coordinator(self.hass).async_read(
                lambda scene: preview_watch(scene, watch, DEFAULT_PREVIEW_DAYS)
            )
            step, shown = "preview", _placeholders(home_text(self.hass), preview, watch.kind)
        return self.async_show_menu(
            step_id=step, menu_options=["save", "change"], description_placeholders=shown
        )

    # Home Assistant wants a method for the id of each menu.
    async_step_preview = async_step_no_history = async_step_change


def _marker(name: str) -> vol.Marker:
    if name in _EVENT_LISTS:
        # Without a default, the frontend chooses a required list's first option for the user.
        return vol.Required(name, default=[])
    return vol.Required(name) if name in (CONF_NAME, CONF_SEQUENCE) else vol.Optional(name)


def _placeholders(text: Writer, preview: Json, kind: WatchKind) -> dict[str, str]:
    """A preview's counts, and its days and deadlines as Markdown lists."""
    due, not_due = "watch_preview.window", "watch_preview.no_deadline"
    if kind is WatchKind.GOT_UP:
        due, not_due = "watch_preview.due", "watch_preview.not_due"
    lists = {
        "late_days": preview["late_days"],
        "untold_days": [text.say("watch_preview.untold", **row) for row in preview["cannot_tell"]],
        "deadlines": [
            text.say(
                due if row["deadline"] else not_due,
                day=row["weekday"],
                start=row["from"],
                deadline=row["deadline"],
            )
            for row in preview["deadlines"]
        ],
    }
    return {
        **{name: str(days) for name, days in preview["days"].items()},
        **{name: "\n".join(f"- {row}" for row in rows) for name, rows in lists.items()},
        "late_count": str(len(preview["late_days"])),
    }


def _offered_events(scene: Scene) -> list[selector.SelectOptionDict]:
    """Each followed entity that has events, as a whole and word by word."""
    names = {row["event"]: row["name"] for row in watchable_events(scene)}
    entity_ids = {event.partition(":")[0] for event in names}
    names |= {entity_id: scene.find(entity_id).name for entity_id in entity_ids}
    return [{"value": event, "label": f"{name} ({event})"} for event, name in names.items()]

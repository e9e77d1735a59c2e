"""Setting up, which asks nothing, and the options."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import voluptuous as vol
from homeassistant.config_entries import (
    ConfigEntry,
    ConfigEntryState,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentryFlow,
    OptionsFlow,
)
from homeassistant.core import callback
from homeassistant.data_entry_flow import section
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import selector
from homeassistant.helpers.translation import async_get_translations

from .configuration.form_number import form_number_of
from .configuration.options import (
    DECAY_RATES,
    DEFAULTS,
    PROGRAM_USERS,
    RATE_FIELDS,
    ROLE_OPTIONS,
    SECTIONS,
    ConflictingOptions,
    valid_options,
)
from .configuration.watch_flow import WatchFlow
from .const import DOMAIN, NAME, SUBENTRY_WATCH
from .engine.detectors.days import bed_sensors
from .engine.extract.taxonomy import LOCK_FLAG, PERSON, PRESENCE, SWITCH, source_of
from .engine.report.days import room_rows
from .engine.report.sites import site_rows
from .engine.scene import Scene
from .ingest.selection import SITE_OPTIONS, async_describe
from .notifications.choice import TARGET_FIELDS
from .notifications.targets import async_targets


class RhythmsConfigFlow(ConfigFlow, domain=DOMAIN):
    """One dialog to confirm."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for confirmation, and create the entry."""
        if user_input is None:
            return self.async_show_form(step_id="user")
        return self.async_create_entry(title=NAME, data={})

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> OptionsFlow:
        """Return the options' flow."""
        return RhythmsOptionsFlow()

    @classmethod
    @callback
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[ConfigSubentryFlow]]:
        """Offer watches as subentries."""
        return {SUBENTRY_WATCH: WatchFlow}


class RhythmsOptionsFlow(OptionsFlow):
    """One form. A field that is emptied goes back to its default."""

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show the options, and save them if they are valid."""
        options, errors, limits = dict(self.config_entry.options), {}, {}
        if user_input is not None:
            options = _from_form(user_input, options)
            try:
                self._check_away_entity(options.get("away_entity"))
                return self.async_create_entry(data=valid_options(options))
            except ConflictingOptions as error:
                errors["base"] = error.msg
            except vol.Invalid as error:
                # The form has checked everything but the numbers' limits.
                errors["base"], limits = "out_of_range", await self._async_limits(error)
        shown = {**DEFAULTS, **options}
        pickers = dict.fromkeys(TARGET_FIELDS, self._target_picker(shown))
        sections = {**SECTIONS, "notifications": {**SECTIONS["notifications"], **pickers}}
        users = await self._async_user_picker(shown)
        sections["sites"] = {**SECTIONS["sites"], PROGRAM_USERS: users}
        schema = {
            vol.Optional(name): _section(fields, shown, collapsed=name != "general")
            for name, fields in sections.items()
        }
        schema[vol.Optional(DECAY_RATES)] = _section(RATE_FIELDS, shown[DECAY_RATES])
        return self.async_show_form(
            step_id="init",
            data_schema=vol.Schema(schema),
            errors=errors,
            description_placeholders=await self._async_learned() | limits,
        )

    async def _async_limits(self, error: vol.Invalid) -> dict[str, str]:
        """The label of the number that was refused, and the least and the most that it takes."""
        name = str(error.path[-1])
        parts = {DECAY_RATES: RATE_FIELDS} if error.path[0] == DECAY_RATES else SECTIONS
        rules = ((part, fields[name]) for part, fields in parts.items() if name in fields)
        part, rule = next(rules, ("", None))
        if (number := form_number_of(rule)) is None:
            raise error
        language = self.hass.config.language
        texts = await async_get_translations(self.hass, language, "options", [DOMAIN])
        label = f"component.{DOMAIN}.options.step.init.sections.{part}.data.{name}"
        least, most = number.config["min"], number.config["max"]
        return {"field": texts.get(label, name), "least": f"{least:g}", "most": f"{most:g}"}

    def _target_picker(self, options: Mapping[str, Any]) -> selector.SelectSelector:
        """Offer all that can be told, and any that was chosen and has gone since."""
        names = {target.id: target.name for target in async_targets(self.hass).values()}
        chosen = (name for field in TARGET_FIELDS for name in options[field])
        offered = [
            selector.SelectOptionDict(value=name, label=names.get(name, name))
            for name in dict.fromkeys((*names, *chosen))
        ]
        return selector.SelectSelector({"options": offered, "multiple": True})

    async def _async_user_picker(self, options: Mapping[str, Any]) -> selector.SelectSelector:
        """Offer every user, and any that was chosen and has gone since."""
        names = {user.id: user.name for user in await self.hass.auth.async_get_users()}
        offered = [
            selector.SelectOptionDict(value=user, label=names.get(user) or user)
            for user in dict.fromkeys((*names, *options[PROGRAM_USERS]))
        ]
        return selector.SelectSelector({"options": offered, "multiple": True})

    async def _async_learned(self) -> dict[str, str]:
        """By option, what it is taken to hold now, as a list in Markdown.

        Only a field's description is read as Markdown, and not a section's.
        """
        lists = dict.fromkeys((*SITE_OPTIONS, *ROLE_OPTIONS, "bed_sensors"), "")
        if self.config_entry.state is ConfigEntryState.LOADED:
            with suppress(HomeAssistantError):
                rows = await self.config_entry.runtime_data.async_read(_learned, store_first=False)
                for option, line in rows:
                    lists[option] += f"\n- {line}"
        return lists

    def _check_away_entity(self, entity_id: str | None) -> None:
        if entity_id is not None:
            entity = async_describe(self.hass, entity_id)
            if entity is None or source_of(entity) not in (SWITCH, PERSON, PRESENCE, LOCK_FLAG):
                raise ConflictingOptions("away_entity_unfit")


def _learned(scene: Scene) -> list[tuple[str, str]]:
    """Each entity or area that was placed, with its option. Ids, as names could hold markup."""
    options = {role.value: name for name, role in ROLE_OPTIONS.items()}
    return [
        *((f"site_{r['site']}", f"`{r['entity_id']}`: {r['summary']}") for r in site_rows(scene)),
        *((options[r["role"]], f"`{r['area']}`: {r['summary']}") for r in room_rows(scene)),
        *(("bed_sensors", f"`{scene.entity(key).entity_id}`") for key in bed_sensors(scene)),
    ]


def _section(
    fields: Mapping[str, Any], values: Mapping[str, Any], collapsed: bool = True
) -> section:
    schema = {
        vol.Optional(name, description={"suggested_value": values.get(name)}): form_number_of(rule)
        or rule
        for name, rule in fields.items()
    }
    return section(vol.Schema(schema), {"collapsed": collapsed})


def _from_form(form: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten the form. A section that was not sent keeps what it had."""
    options = {DECAY_RATES: form.get(DECAY_RATES, before.get(DECAY_RATES, {}))}
    for name, fields in SECTIONS.items():
        given = form.get(name, before)
        options.update({field: given[field] for field in fields if field in given})
    return options

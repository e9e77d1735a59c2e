"""Actions that import and export data, within the folders that Home Assistant allows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import voluptuous as vol
from homeassistant.const import CONF_NAME
from homeassistant.core import HomeAssistant, SupportsResponse, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er

from ..configuration.options import valid_options
from ..configuration.watch_schema import WATCH_SCHEMA, async_add_watch
from ..const import DOMAIN
from ..coordinator import RhythmsConfigEntry, RhythmsCoordinator
from ..engine.model.errors import RhythmsError
from ..engine.model.findings import Json
from ..engine.readers import DATE_ORDERS, DECIMAL_MARKS, read_recording
from ..engine.text import PLAIN
from ..engine.upkeep.archive import export_archive, import_archive, is_archive
from ..engine.upkeep.imports import import_recording
from ..errors import RequestRefused
from ..ingest.selection import async_describe
from .action import Action


def _allowed(hass: HomeAssistant, name: str) -> Path:
    """The file that a name stands for, with links followed. This reads the disk."""
    try:
        path = Path(hass.config.path(name)).resolve()
    except (OSError, ValueError) as error:
        raise RequestRefused("path_not_allowed", path=name) from error
    if not hass.config.is_allowed_path(str(path)):
        raise RequestRefused("path_not_allowed", path=name)
    return path


def _export_path(hass: HomeAssistant, name: str) -> Path:
    path = _allowed(hass, name)
    if not is_archive(path):
        raise RequestRefused("export_needs_zip", path=name)
    if path.is_relative_to(Path(hass.config.path("www")).resolve()):
        raise RequestRefused("export_public", path=name)
    if path.exists():
        raise RequestRefused("export_exists", path=name)
    return path


@contextmanager
def _file_errors(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HomeAssistantError(
            translation_domain=DOMAIN,
            translation_key="file_error",
            translation_placeholders={"path": str(path), "cause": error.strerror or str(error)},
        ) from error


async def _export(coordinator: RhythmsCoordinator, data: Json) -> Json:
    hass, entry = coordinator.hass, coordinator.config_entry
    path = await hass.async_add_executor_job(_export_path, hass, data["path"])
    watches = [{**row.data, CONF_NAME: row.title} for row in entry.subentries.values()]
    settings = {"options": dict(entry.options), "watches": watches}
    with _file_errors(path):
        await coordinator.async_read(lambda scene: export_archive(scene, path, settings))
    return {"path": str(path)}


async def _import_history(coordinator: RhythmsCoordinator, data: Json) -> Json:
    hass = coordinator.hass
    paths = [await hass.async_add_executor_job(_allowed, hass, name) for name in data["path"]]
    if any(map(is_archive, paths)):
        if len(paths) > 1:
            raise RequestRefused("one_export_at_a_time", path=", ".join(data["path"]))
        return await _import_export(coordinator, paths[0])
    home = (
        await hass.async_add_executor_job(_allowed, hass, data["home"]) if "home" in data else None
    )
    described = (async_describe(hass, entity_id) for entity_id in hass.states.async_entity_ids())
    read = partial(
        read_recording,
        paths,
        home,
        time_zone=hass.config.time_zone,
        date_order=data.get("date_order"),
        decimal=data.get("decimal"),
        known={entity.entity_id: entity for entity in described if entity},
    )
    try:
        recording = await hass.async_add_executor_job(read)
    except RhythmsError as error:
        raise RequestRefused("unreadable_history", cause=error) from error
    imported = await coordinator.async_rewrite(
        lambda engine, now: import_recording(engine.scene(now), recording)
    )
    return {**asdict(imported), "notes": recording.notes}


async def _import_export(coordinator: RhythmsCoordinator, path: Path) -> Json:
    registry_ids = {entry.id for entry in er.async_get(coordinator.hass).entities.values()}
    with _file_errors(path):
        imported, settings = await coordinator.async_rewrite(
            lambda engine, now: import_archive(engine.scene(now), path, registry_ids)
        )
    notes = _async_restore_settings(coordinator.hass, coordinator.config_entry, settings)
    return {**asdict(imported), "notes": notes}


@callback
def _async_restore_settings(
    hass: HomeAssistant, entry: RhythmsConfigEntry, settings: Json
) -> list[str]:
    """Add the watches that are missing, and the options unless some are set. Returns notes."""
    try:
        options = valid_options(settings.get("options", {}))
        watches = vol.Schema([WATCH_SCHEMA])(settings.get("watches", []))
    except vol.Invalid as error:
        return [PLAIN.say("integration.import.settings_invalid", cause=error)]
    names = {row.title for row in entry.subentries.values()}
    for watch in watches:
        if watch[CONF_NAME] not in names:
            async_add_watch(hass, entry, watch)
    if entry.options and entry.options != options:
        return [PLAIN.say("integration.import.options_kept")]
    hass.config_entries.async_update_entry(entry, options=options)
    return []


ACTIONS = (
    Action(
        "import_history",
        _import_history,
        {
            vol.Required("path"): vol.All(cv.ensure_list, [cv.string], vol.Length(min=1)),
            vol.Optional("home"): cv.string,
            vol.Optional("date_order"): vol.In(list(DATE_ORDERS)),
            vol.Optional("decimal"): vol.In(list(DECIMAL_MARKS)),
        },
        SupportsResponse.OPTIONAL,
    ),
    Action("export", _export, {vol.Required("path"): cv.string}, SupportsResponse.OPTIONAL),
)

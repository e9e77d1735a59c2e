"""Actions that import and export data, within the folders that Home Assistant allows."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import voluptuous as vol
from homeassistant.const import CONF_NAME
from homeassistant.core import HomeAssistant, SupportsResponse, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.util.hass_dict import HassKey

from ..configuration.options import valid_options
from ..configuration.watch_schema import WATCH_SCHEMA, async_add_watch
from ..const import DOMAIN
from ..coordinator import RhythmsConfigEntry, RhythmsCoordinator
from ..engine.model.errors import InterruptedWork, RhythmsError
from ..engine.model.findings import Json
from ..engine.pipeline import Engine
from ..engine.readers import DATE_ORDERS, DECIMAL_MARKS, read_recording
from ..engine.scene import Scene
from ..engine.store import Store
from ..engine.text import shortened, speaking
from ..engine.upkeep.archive import is_archive, open_export
from ..engine.upkeep.export import write_export
from ..engine.upkeep.imports import adopt_export, import_export, import_recording
from ..engine.upkeep.mend import find_damage, losses_in_words, mend
from ..engine.upkeep.temporary import writing_in
from ..errors import RequestRefused
from ..housekeeping import temporary_folder
from ..ingest.selection import async_describe
from ..language import home_text
from ..runtime.pacing import Pacer
from ..runtime.system_clock import now
from ..runtime.worker import store_path
from .action import Action

_BEING_WRITTEN: HassKey[set[Path]] = HassKey(f"{DOMAIN}_exports_being_written")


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
            translation_placeholders={
                "path": shortened(str(path)),
                "cause": error.strerror or str(error),
            },
        ) from error


def _should_stop(coordinator: RhythmsCoordinator) -> Callable[[], bool]:
    """Make the check that long work outside the worker calls often. It also paces that work."""
    pace, entry = Pacer(), coordinator.config_entry

    def should_stop() -> bool:
        pace()
        coordinator.give_way()
        is_unloaded = getattr(entry, "runtime_data", None) is not coordinator
        return is_unloaded or coordinator.hass.is_stopping

    return should_stop


async def _async_beside_worker[T](coordinator: RhythmsCoordinator, job: Callable[[], T]) -> T:
    """Run a job in the executor, where no deadline or question waits for it."""
    try:
        return await coordinator.hass.async_add_executor_job(speaking(coordinator.language)(job))
    except (RhythmsError, InterruptedWork, sqlite3.Error) as error:
        # The worker translates these, and deals with a store that turns out to be corrupt.
        await coordinator.async_read(partial(_raise, error))
        raise


def _raise(error: Exception, _: Scene) -> None:
    raise error


async def _export(coordinator: RhythmsCoordinator, data: Json) -> Json:
    hass, entry = coordinator.hass, coordinator.config_entry
    with _file_errors(data["path"]):
        path = await hass.async_add_executor_job(_export_path, hass, data["path"])
    watches = [{**row.data, CONF_NAME: row.title} for row in entry.subentries.values()]
    settings = {"options": dict(entry.options), "watches": watches}
    stop = _should_stop(coordinator)

    def scene_of(copy: Store) -> Scene:
        return Engine(copy, coordinator.settings, coordinator.clock, should_stop=stop).scene(moment)

    if path in (targets := hass.data.setdefault(_BEING_WRITTEN, set())):
        raise RequestRefused("export_exists", path=data["path"])
    targets.add(path)
    try:
        moment = await coordinator.async_read(lambda scene: scene.now)  # Stores what was heard.
        source, temporary = store_path(hass), temporary_folder(hass)
        with _file_errors(path):
            write = partial(write_export, source, path, temporary, settings, scene_of)
            await _async_beside_worker(coordinator, write)
    finally:
        targets.remove(path)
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
        recording = await hass.async_add_executor_job(speaking(coordinator.language)(read))
    except RhythmsError as error:
        raise RequestRefused("unreadable_history", cause=error) from error
    imported = await coordinator.async_rewrite(
        lambda engine, moment: import_recording(engine.scene(moment), recording)
    )
    notes = recording.notes
    if recording.last_row_at > now():
        last = coordinator.clock.iso(recording.last_row_at)
        notes = [*notes, home_text(hass).say("integration.import.future_rows", last=last)]
    return {**asdict(imported), "notes": notes}


async def _import_export(coordinator: RhythmsCoordinator, path: Path) -> Json:
    hass, should_stop, notes = coordinator.hass, _should_stop(coordinator), []
    registry_ids = {entry.id for entry in er.async_get(hass).entities.values()}
    cleanup = ExitStack()

    def allow_stop() -> None:
        if should_stop():
            raise InterruptedWork

    def unpack() -> tuple[Store, Json]:
        temporary = temporary_folder(hass)
        exported, settings = cleanup.enter_context(open_export(path, temporary, allow_stop))
        with writing_in(temporary):
            find_damage(exported)
            if exported.damage:
                lost = losses_in_words(home_text(hass), mend(exported, now()))
                notes.append(home_text(hass).say("integration.import.damaged", lost=lost))
            adopt_export(exported, registry_ids)
        return exported, settings

    async def run() -> Json:
        try:
            with _file_errors(path):
                exported, settings = await _async_beside_worker(coordinator, unpack)
            imported = await coordinator.async_rewrite(
                lambda engine, moment: import_export(engine.scene(moment), exported)
            )
        finally:
            await hass.async_add_executor_job(cleanup.close)
        notes.extend(_async_restore_settings(hass, coordinator.config_entry, settings))
        return {**asdict(imported), "notes": notes}

    # Shielded, since a caller that is cancelled would close the copy under the job that uses it.
    return await asyncio.shield(hass.async_create_task(run(), f"{DOMAIN} import"))


@callback
def _async_restore_settings(
    hass: HomeAssistant, entry: RhythmsConfigEntry, settings: Json
) -> list[str]:
    """Add the watches that are missing, and the options unless some are set. Returns notes."""
    try:
        options = valid_options(settings.get("options", {}))
        watches = vol.Schema([WATCH_SCHEMA])(settings.get("watches", []))
    except vol.Invalid as error:
        return [home_text(hass).say("integration.import.settings_invalid", cause=error)]
    names = {row.title for row in entry.subentries.values()}
    for watch in watches:
        if watch[CONF_NAME] not in names:
            async_add_watch(hass, entry, watch)
    if entry.options and entry.options != options:
        return [home_text(hass).say("integration.import.options_kept")]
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

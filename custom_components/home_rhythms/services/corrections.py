"""Actions with which the user corrects findings, learning and stored history."""

import sqlite3
from contextlib import suppress

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv

from ..configuration.renames import async_rename_everywhere
from ..coordinator import RhythmsCoordinator
from ..engine.model.errors import InterruptedWork
from ..engine.model.findings import Json
from ..engine.pipeline import Engine
from ..engine.scoring import accept_new_normal
from ..engine.upkeep import corrections, forget, merge
from ..engine.upkeep.traces import Obstacle
from ..errors import RequestRefused
from ..housekeeping import HOUSEKEEPER
from ..language import home_text
from ..repairs import async_report_traces
from ..validators import end_moment, moment
from .action import Action, edits

# A judgement: it is a label in a list.
MAX_REASON_LENGTH = 255


async def _accept_new_normal(coordinator: RhythmsCoordinator, data: Json) -> None:
    await coordinator.async_edit(lambda scene: accept_new_normal(scene, data["id"]))


def _learn_now(engine: Engine, now: float) -> None:
    """Run a cycle at once, since the baselines that used a removed entity were deleted with it.

    Catch up first, or the cycles would pass over days that an import has still to fill.
    """
    engine.past_changed()
    engine.mine(now)


async def _forget(coordinator: RhythmsCoordinator, data: Json) -> Json:
    hass = coordinator.hass

    def run(engine: Engine, now: float) -> Obstacle | None:
        store, scene = engine.store, engine.scene(now)
        entities = [row for name in data.get("entity_id", ()) for row in scene.owners(name)] or None
        if "start" in data:
            start, end = data["start"], min(data["end"], now)
            corrections.require_period(start, end)
            return forget.forget_period(store, start, end, entities, scene.allow_stop)
        if entities:
            obstacle = forget.forget_entities(store, entities, now, scene.allow_stop)
            # They are deleted whatever happens now, and the next cycle can do this too.
            with suppress(InterruptedWork, sqlite3.OperationalError):
                _learn_now(engine, now)
            return obstacle
        if data.get("everything"):
            return forget.forget_everything(store, now)
        raise RequestRefused("nothing_to_forget")

    if "entity_id" in data and "start" not in data:
        await coordinator.async_catch_up()
    try:
        obstacle = await coordinator.async_rewrite(run)
    except HomeAssistantError as error:
        if error.translation_key == "forget_unfinished":
            async_report_traces(hass, "unfinished")
        raise
    finally:
        if housekeeper := hass.data.get(HOUSEKEEPER):
            housekeeper.async_after_forget()
    async_report_traces(hass, obstacle)
    notes = [home_text(hass).say(f"traces.{obstacle}")] if obstacle else []
    return {"erased": obstacle is None, "notes": notes}


def _everything_alone(data: Json) -> Json:
    if data.get("everything") and len(data) > 1:
        raise vol.Invalid("everything cannot be combined with entities or a period")
    return data


async def _replace_entity(coordinator: RhythmsCoordinator, data: Json) -> None:
    old, new = data["old_entity_id"], data["new_entity_id"]

    def run(engine: Engine, now: float) -> None:
        scene = engine.scene(now)
        successor = scene.find(new)
        # The newcomer may have been given the dead sensor's entity id.
        replaced = next((row for row in scene.owners(old) if row != successor), successor)
        merge.replace_entity(engine.store, replaced, successor, now)
        _learn_now(engine, now)

    await coordinator.async_catch_up()
    await coordinator.async_rewrite(run)
    async_rename_everywhere(coordinator.hass, old, new)


_ID = {vol.Required("id"): cv.string}
_NONE = SupportsResponse.NONE

ACTIONS = (
    Action("dismiss", edits(lambda scene, id: corrections.dismiss(scene, id)), _ID, _NONE),
    Action("restore", edits(lambda scene, id: corrections.restore(scene, id)), _ID, _NONE),
    Action("accept_new_normal", _accept_new_normal, _ID, _NONE),
    Action(
        "exclude_period",
        edits(corrections.exclude_period),
        {
            vol.Required("start"): moment,
            vol.Required("end"): end_moment,
            vol.Optional("reason"): vol.All(cv.string, vol.Length(max=MAX_REASON_LENGTH)),
        },
        SupportsResponse.OPTIONAL,
    ),
    Action(
        "forget",
        _forget,
        {
            vol.Optional("entity_id"): vol.All(cv.entity_ids, vol.Length(min=1)),
            vol.Inclusive("start", "period"): moment,
            vol.Inclusive("end", "period"): end_moment,
            vol.Optional("everything"): cv.boolean,
        },
        SupportsResponse.OPTIONAL,
        rules=(_everything_alone,),
    ),
    Action(
        "replace_entity",
        _replace_entity,
        {vol.Required("old_entity_id"): cv.entity_id, vol.Required("new_entity_id"): cv.entity_id},
        _NONE,
    ),
)

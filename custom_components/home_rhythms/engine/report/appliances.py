"""Appliances as JSON: what has been learned of each, and its runs."""

from dataclasses import fields

import numpy as np

from ..extract.draws import Draw
from ..extract.run_learning import idle_watts, running_watts
from ..extract.runs import RUNNING_WATTS
from ..history.runs import Run, runs
from ..model.appliances import ApplianceChoice
from ..model.clock import DAY
from ..model.findings import Json
from ..scene import Scene
from ..store.appliances import choice_of
from ..text import refusal
from .lists import page

# What `list_runs` covers if it is given no start: a week, as the History page offers.
DEFAULT_DAYS = 7


def power_sensor(scene: Scene, entity_id: str) -> int:
    """The key of a power sensor. Any other entity is refused."""
    if (key := scene.find(entity_id).key) not in scene.history.appliances:
        raise refusal("not_a_power_sensor", entity_id=entity_id)
    return key


def appliance_json(scene: Scene, key: int) -> Json | None:
    """How a power sensor's draw is divided into runs, or None for any other entity."""
    history = scene.history
    if (record := history.appliances.get(key)) is None:
        return None
    rules, draw = history.run_rules(key), Draw(record.seconds, record.watts)
    above, choice = rules.running_above or RUNNING_WATTS, choice_of(history.store, key)
    running = running_watts(draw, above)
    if rules.no_appliance:
        summary = scene.text.sentence("appliance.has_no_runs", entity=key, why=rules.no_appliance)
    else:
        summary = scene.text.sentence(
            "appliance.rules",
            entity=key,
            above=above,
            unit="W",
            shortest=rules.shortest_run,
            pause=rules.longest_pause,
        )
    return {
        "summary": summary,
        "is_appliance": rules.no_appliance is None,
        "reason": rules.no_appliance and rules.no_appliance.value,
        "idle_watts": round(idle_watts(draw), 1) if draw.seen_seconds else None,
        "running_watts": running and round(running, 1),
        "running_above_watts": above,
        "shortest_run_seconds": rules.shortest_run,
        "longest_pause_seconds": rules.longest_pause,
        "finish_known_after_seconds": rules.known_after("finished"),
        "learned_from_days": round(draw.seen_seconds / DAY, 1),
        "set_by_user": [
            field.name
            for field in fields(ApplianceChoice)
            if field.name != "entities" and getattr(choice, field.name) is not None
        ],
    }


def run_json(scene: Scene, run: Run) -> Json:
    """One run. What was not seen of it is null."""
    entity, iso = scene.entity(run.key), scene.clock.iso
    end = scene.now if run.is_running else run.end
    seconds = round(end - run.start) if run.start and end else None
    kwh = None if run.kwh is None else round(run.kwh, 4)
    if seconds is None:
        key = "appliance.run.seen_to_finish" if run.end else "appliance.run.seen_to_start"
    else:
        key = "appliance.run.running" if run.is_running else "appliance.run.finished"
    in_wh = kwh is not None and kwh < 1
    energy = {"energy": kwh and kwh * (1000 if in_wh else 1), "unit": "Wh" if in_wh else "kWh"}
    return {
        "entity_id": entity.entity_id,
        "area": entity.area,
        "started_at": run.start and iso(run.start),
        "finished_at": run.end and iso(run.end),
        "running": run.is_running,
        "duration_seconds": seconds,
        "energy_kwh": kwh,
        "summary": scene.text.sentence(key, entity=run.key, seconds=seconds, **energy),
    }


def list_runs(
    scene: Scene,
    *,
    entity_id: str | None = None,
    start: float | None = None,
    end: float = np.inf,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """One appliance's runs in a period, or those of all, the latest first."""
    history = scene.history
    if start is None:
        start = min(end, scene.now) - DEFAULT_DAYS * DAY
    if end <= start:
        raise refusal("empty_period")
    if entity_id is None:
        keys = [key for key in history.appliances if not history.has_no_runs(key)]
    elif history.has_no_runs(key := power_sensor(scene, entity_id)):
        raise refusal("not_an_appliance", entity_id=entity_id)
    else:
        keys = [key]
    found = [run for key in keys for run in runs(history, key, start, end)]
    found.sort(key=lambda run: -(run.start or run.end or 0))
    return {
        "runs": [run_json(scene, run) for run in page(found, offset, limit)],
        "total": len(found),
    }

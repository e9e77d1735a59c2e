"""When a sensor that was at fault is back."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...history.faults import Fault, Symptom
from ...history.signs_of_life import Role
from ...model.readings import SLOT_SECONDS
from ...scoring.normal import Acceptance
from . import ghosts, hub
from .firings import Firings
from .onsets import hours_between


@dataclass(frozen=True, slots=True)
class Ending:
    """The finding, at the moment `at`, that the fault of this name ended at `end`."""

    name: str
    end: float
    at: float
    resolution: str = "ended"


def found(firings: Firings) -> Iterator[Ending]:
    """The open faults that are over. Each is known to be at the end of its slot."""
    scene = firings.scene
    moments = hours_between(firings.since, scene.now, SLOT_SECONDS)
    faults = {name: row for name, row in scene.shelf(Fault).items() if row.end is None}
    if not faults or not len(moments):
        return
    ends = {name: _end(firings, fault) for name, fault in faults.items()}
    for observation in {row.observation for row in faults.values() if row.symptom is Symptom.HUB}:
        parts = {name: row for name, row in faults.items() if row.observation == observation}
        ends |= _with_hub(firings, parts, ends)
    for name, fault in faults.items():
        if fault.entities[0] not in scene.history.entities:
            yield Ending(name, float(moments[0]), float(moments[0]), "not_followed")
        elif len(known := moments[moments > ends[name]]):
            yield Ending(name, ends[name], float(known[0]))


def _end(firings: Firings, fault: Fault) -> float:
    """When the sensor itself showed that it works, or infinity."""
    scene, key = firings.scene, fault.entities[0]
    if fault.symptom is Symptom.UNAVAILABLE:
        return float(min(scene.history.available(key, fault.start + 1).starts, default=math.inf))
    if fault.symptom is Symptom.GHOSTS:
        # What the user calls normal is someone or something real.
        accepted = scene.shelf(Acceptance).get(fault.observation)
        calm_at = ghosts.calm_at(firings, fault) or math.inf
        # Just before, so that it is known at that very hour.
        return min(calm_at - 1, accepted.at if accepted else math.inf)
    slack = hub.SLACK_SECONDS if fault.symptom is Symptom.HUB else 0
    return hub.first_sign(scene, key, fault.start + slack)


def _with_hub(
    firings: Firings, parts: dict[str, Fault], ends: dict[str, float]
) -> dict[str, float]:
    """The ends of a hub's parts: all are back once any reporter is.

    And once any sensor has seen someone, the silence of the others means something again.
    """
    known = firings.scene.shelf(hub.Reporters).get("home")
    keys = {name: row.entities[0] for name, row in parts.items()}
    reporters = {name for name, key in keys.items() if known and key in known.entities}
    people = (name for name, key in keys.items() if firings.roles.get(key, 0) > Role.OPERATED)
    # With none of the reporters left to wait for, nothing says that it still hangs.
    back = min((ends[name] for name in reporters), default=firings.since)
    seen = min((ends[name] for name in people), default=math.inf)
    return {name: min(ends[name], back, math.inf if name in reporters else seen) for name in parts}

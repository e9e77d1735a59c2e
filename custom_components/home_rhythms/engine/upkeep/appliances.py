"""The user's word on how a power sensor's draw is divided into runs."""

from ..model.appliances import ApplianceChoice
from ..model.clock import MINUTE
from ..model.findings import Json
from ..report.appliances import appliance_json, power_sensor
from ..scene import Scene


def set_appliance(
    scene: Scene,
    entity_id: str,
    is_appliance: bool | None = None,
    running_above_watts: float | None = None,
    shortest_run_seconds: float | None = None,
    longest_pause_minutes: float | None = None,
) -> Json:
    """Set these from now on, and leave the rest to be learned. Returns the `appliance`."""
    key, pause = power_sensor(scene, entity_id), longest_pause_minutes
    scene.shelf(ApplianceChoice)[str(key)] = ApplianceChoice(
        (key,), is_appliance, running_above_watts, shortest_run_seconds, pause and pause * MINUTE
    )
    return {"appliance": appliance_json(scene, key)}

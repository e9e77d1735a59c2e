"""What is normal for a sensor, an area or the home, whichever kind of baseline holds it."""

from ..model.findings import Json
from ..scene import Scene
from .appliances import appliance_json
from .occupancy import compare_occupancy, occupancy_baseline
from .signatures import area_baselines, compare_signature, signature_baseline


def get_baseline(
    scene: Scene, *, entity_id: str | None = None, area: str | None = None, at: float | None = None
) -> Json:
    """A sensor's `signature` and `appliance`, or a place's `occupancy`, layout and radio."""
    at = scene.now if at is None else at
    if entity_id:
        appliance = appliance_json(scene, scene.find(entity_id).key)
        return {"signature": signature_baseline(scene, entity_id, at), "appliance": appliance}
    more = area_baselines(scene, area, at) if area else {}
    return {"occupancy": occupancy_baseline(scene, area, at), **more}


def compare_expected(
    scene: Scene, expected: list[Json], *, entity_id: str | None = None, area: str | None = None
) -> Json:
    """Where a sensor's or a place's normal diverges from an expected schedule."""
    if entity_id:
        return compare_signature(scene, entity_id, expected)
    return compare_occupancy(scene, area, expected)

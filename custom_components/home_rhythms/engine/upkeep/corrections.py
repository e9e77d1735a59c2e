"""The user's corrections to findings and to learning."""

from ..detectors.sequences import Sequence, SequenceName
from ..history.exclusions import Exclusion
from ..model.findings import Json, stable_id
from ..report.patterns import is_pattern
from ..report.sequences import find_sequence
from ..report.suggestions import is_suggestion
from ..scene import Scene
from ..text import refusal


def dismiss(scene: Scene, finding_id: str) -> None:
    """Hide an observation, a pattern, a sequence or a suggestion. An unknown id is refused."""
    _require_finding(scene, finding_id)
    scene.ledger.dismiss(finding_id, scene.now)


def restore(scene: Scene, finding_id: str) -> None:
    """Show a dismissed finding again, or learn from an excluded period again."""
    if scene.shelf(Exclusion).pop(finding_id, None) is None:
        _require_finding(scene, finding_id)
        scene.ledger.restore(finding_id)


def name_sequence(scene: Scene, sequence_id: str, name: str) -> None:
    """Give a sequence a name or, with an empty one, take it away. An unknown id is refused."""
    find_sequence(scene, sequence_id)
    if name := " ".join(name.split()):
        scene.shelf(SequenceName)[sequence_id] = SequenceName(name)
    else:
        scene.shelf(SequenceName).pop(sequence_id, None)


def exclude_period(scene: Scene, start: float, end: float, reason: str = "") -> Json:
    """Take a period out of learning. Returns its `id`, and all `excluded_periods`."""
    require_period(start, end)
    name = stable_id("exclusion", start, end)
    scene.shelf(Exclusion)[name] = Exclusion(start, end, reason)
    return {"id": name, "excluded_periods": excluded_periods(scene)}


def excluded_periods(scene: Scene) -> list[Json]:
    """The periods that are taken out of learning, earliest first."""
    iso = scene.clock.iso
    return [
        {"id": name, "start": iso(start), "end": iso(end), "reason": row.reason}
        for name, row in sorted(scene.shelf(Exclusion).items(), key=lambda item: item[1].start)
        for start, end in [row.period(scene.history.store, scene.now)]
    ]


def require_period(start: float, end: float) -> None:
    """Refuse a period that does not end after it starts."""
    if end <= start:
        raise refusal("empty_period")


def _require_finding(scene: Scene, finding_id: str) -> None:
    is_known = finding_id in scene.ledger.observations or is_pattern(scene, finding_id)
    if not (is_known or finding_id in scene.shelf(Sequence) or is_suggestion(scene, finding_id)):
        raise refusal("unknown_finding", id=finding_id)

"""Records slow change, which moves a baseline without ever surprising it."""

from dataclasses import dataclass
from typing import ClassVar

from ..model.clock import DAY
from ..model.findings import Kind, Observation, Subject
from ..model.messages import Message
from ..scene import Scene
from ..stats.change_points import has_moved

# Slow change does not turn round within weeks, so a measure that wavers is not told each way.
TURN_SECONDS = 28 * DAY


@dataclass(frozen=True, slots=True)
class Drifting:
    """One number that describes a baseline, as just learned."""

    source: str
    baseline: str
    """The kind of baseline, as in `Evidence`."""
    name: str
    message: Message
    """Tells of its drift, once it is given `old`, `new`, `unit` and the `seconds` between."""
    subject: Subject
    entities: tuple[int, ...]
    value: float
    tolerance: float
    """The least change that is more than chance, and worth telling."""
    unit: str | None
    learned_from: float
    scale: float = 1.0
    """Turns a value into what the message takes, such as hours into seconds."""


@dataclass(frozen=True, slots=True)
class Anchor:
    """A measure's value when it was first learned, or last recorded as drift."""

    SHELF: ClassVar[str] = "drift_anchor"

    entities: tuple[int, ...]
    value: float
    at: float
    learned_from: float
    change: float = 0.0
    """The drift that brought it here, if one did."""


def track_drift(scene: Scene, measure: Drifting, restarted_at: float = 0.0) -> Observation | None:
    """Note a `drift` if the measure has left its anchor, and anchor it anew.

    An anchor that was set by `restarted_at`, the time of a new normal or of a change of
    unit or sensors, is replaced without a record. A drift back the other way must wait.
    """
    anchors, topic = scene.shelf(Anchor), f"drift:{measure.source}:{measure.name}"
    before = anchors.get(topic)
    if before is not None and before.at <= restarted_at:
        before = None
    if before is not None and not has_moved(measure.value, before.value, measure.tolerance):
        return None
    change = measure.value - before.value if before else 0.0
    if before and change * before.change < 0 and scene.now - before.at < TURN_SECONDS:
        return None
    anchors[topic] = Anchor(
        measure.entities, measure.value, scene.now, measure.learned_from, float(change)
    )
    if before is None:
        return None
    old, new = (value * measure.scale for value in (before.value, measure.value))
    message = measure.message.with_values(
        old=old, new=new, unit=measure.unit, seconds=scene.now - before.at
    )
    details = {
        "baseline": {"kind": measure.baseline, "measure": measure.name},
        "unit": measure.unit,
        "from": round(float(before.value), 3),
        "to": round(float(measure.value), 3),
    }
    return scene.ledger.note(
        Observation(
            kind=Kind.DRIFT,
            topic=topic,
            subject=measure.subject,
            detected_at=scene.now,
            message=message,
            evidence_level=scene.history.evidence_level(measure.entities, before.learned_from),
            entities=measure.entities,
            started_at=before.at,
            details=details,
        )
    )

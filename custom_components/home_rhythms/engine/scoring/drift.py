"""Records slow change, which moves a baseline without ever surprising it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from ..model.findings import Kind, Observation, Subject
from ..phrases import duration, sentence
from ..scene import Scene


@dataclass(frozen=True, slots=True)
class Measure:
    """One number that describes a baseline, as just learned."""

    source: str
    baseline: str
    """The kind of baseline, as in `Evidence`."""
    name: str
    phrase: str
    """The start of a sentence, such as "the fridge's running power"."""
    subject: Subject
    entities: tuple[int, ...]
    value: float
    tolerance: float
    """The least change that is more than chance, and worth telling."""
    unit: str | None
    learned_from: float
    show: Callable[[float], str] | None = None
    """Writes a value for the summary, where a number and its unit will not do."""


@dataclass(frozen=True, slots=True)
class Anchor:
    """A measure's value when it was first learned, or last recorded as drift."""

    SHELF: ClassVar[str] = "drift_anchor"

    entities: tuple[int, ...]
    value: float
    at: float
    learned_from: float


def track_drift(scene: Scene, measure: Measure, restarted_at: float = 0.0) -> Observation | None:
    """Note a `drift` if the measure has left its anchor, and anchor it anew.

    An anchor that was set by `restarted_at`, the time of a new normal or of a change of
    unit or sensors, is replaced without a record.
    """
    anchors, topic = scene.shelf(Anchor), f"drift:{measure.source}:{measure.name}"
    before = anchors.get(topic)
    if before is not None and before.at <= restarted_at:
        before = None
    if before is not None and abs(measure.value - before.value) <= measure.tolerance:
        return None
    anchors[topic] = Anchor(measure.entities, measure.value, scene.now, measure.learned_from)
    if before is None:
        return None
    old, new = (f"{value:g} {measure.unit or ''}".strip() for value in _rounded(before, measure))
    if measure.show:
        old, new = measure.show(before.value), measure.show(measure.value)
    summary = sentence(
        f"{measure.phrase} has drifted from {old} to {new} over {duration(scene.now - before.at)}"
    )
    details = {
        "baseline": {"kind": measure.baseline, "measure": measure.name},
        "unit": measure.unit,
        "from": round(float(before.value), 3),
        "to": round(float(measure.value), 3),
    }
    level = scene.history.evidence_level(measure.entities, before.learned_from)
    return scene.ledger.note(
        Observation(
            Kind.DRIFT, topic, measure.subject, scene.now, summary, level, measure.entities,
            started_at=before.at, details=details,
        )
    )  # fmt: skip


def _rounded(before: Anchor, measure: Measure) -> tuple[float, float]:
    """Both values, to the digits that show their difference."""
    digits = 1 - int(f"{abs(measure.value - before.value):e}".partition("e")[2])
    return round(before.value, digits), round(measure.value, digits)

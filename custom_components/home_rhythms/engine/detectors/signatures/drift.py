"""Hands the slowly moving measures of each signature to the scorer."""

from statistics import median

from ...model.entities import Entity
from ...model.findings import Subject, stable_id
from ...model.messages import Message
from ...scene import Scene
from ...scoring import Drifting, track_drift
from ...scoring.topics import place_of
from .evidence import unit_of
from .learning import kindred
from .measures import DAILY_MEAN, DUTY_CYCLE, LEVEL_IN_USE, RESTING_LEVEL, RUNNING_LEVEL, Measure
from .signature import Signature, learned, source_of_sensor

# How many of its yardsticks a measure's usual value must move to be drift. The median of weeks is
# far steadier than a day, so less than one will do, but a daily mean follows the seasons. These are
# judgements: about 6% of a running level, 9 points of duty, or half of a sensor's range.
_DRIFTING = {
    DAILY_MEAN: 1.5,
    RUNNING_LEVEL: 0.6,
    RESTING_LEVEL: 0.6,
    DUTY_CYCLE: 0.6,
    LEVEL_IN_USE: 0.6,
}


def track(scene: Scene) -> None:
    """Note the drift of each signature.

    What sensors of one class share across places is one record for the home. Each of those sensors
    drifts only by its difference from the others.
    """
    shared = set()
    for source, members in kindred(scene).items():
        kin = [(entity, row) for entity, row in members if DAILY_MEAN.name in row.bands]
        if len({place_of(entity) for entity, _ in kin}) > 1:
            shared |= {entity.key for entity, _ in kin}
            _track_kin(scene, source, kin)
    for entity, signature in learned(scene):
        for measure in signature.measures:
            if measure in _DRIFTING and entity.key not in shared:
                drifting = Drifting(
                    source_of_sensor(entity.key),
                    "signature",
                    measure.name,
                    Message.of(f"finding.drift.{measure.name}", entity=entity.key),
                    Subject(entity.key),
                    (entity.key,),
                    signature.bands[measure.name].usual,
                    _tolerance(signature, measure),
                    measure.unit or unit_of(entity, signature.classification),
                    signature.learned_from,
                )
                # A second early, so that the anchor set when the signature began is kept.
                track_drift(scene, drifting, signature.since - 1)


def _tolerance(signature: Signature, measure: Measure) -> float:
    band = signature.bands[measure.name]
    return _DRIFTING[measure] * max(band.below, band.above)


def _track_kin(scene: Scene, source: str, kin: list[tuple[Entity, Signature]]) -> None:
    keys = tuple(entity.key for entity, _ in kin)
    # Another set of sensors has another median, which is no drift.
    membership = stable_id(*keys)
    levels = {entity.key: row.bands[DAILY_MEAN.name].usual for entity, row in kin}
    restarted_at = max(row.since for _, row in kin) - 1
    learned_from = min(row.learned_from for _, row in kin)
    unit, quantity = kin[0][0].unit, kin[0][0].device_class
    measures = [
        Drifting(
            f"{source}:{membership}", "signature", DAILY_MEAN.name,
            Message.of("finding.drift.whole_home", quantity=quantity),
            Subject(), keys, median(levels.values()),
            median(_tolerance(row, DAILY_MEAN) for _, row in kin), unit, learned_from,
        )
    ]  # fmt: skip
    for entity, signature in kin:
        elsewhere = median(
            levels[other.key] for other, _ in kin if place_of(other) != place_of(entity)
        )
        measures.append(
            Drifting(
                f"{source_of_sensor(entity.key)}:{membership}", "signature", "difference",
                Message.of("finding.drift.difference", entity=entity.key),
                Subject(entity.key), (entity.key,), levels[entity.key] - elsewhere,
                _tolerance(signature, DAILY_MEAN), unit, learned_from,
            )
        )  # fmt: skip
    for measure in measures:
        track_drift(scene, measure, restarted_at)

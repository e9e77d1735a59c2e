"""Scores fresh readings against their signatures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ...history.absences import known_trips
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...model.findings import Kind, Subject
from ...model.messages import Message
from ...model.situations import MOST_NAMED, Concern, Situation
from ...model.spans import Spans
from ...scoring import Evidence, Trace, strictness, threshold
from ...scoring.slot_ranges import SlotRange
from ...scoring.topics import place_of, share_among, topic_for
from ...stats.quantiles import majority, median
from .classification import Behaviour, measured
from .concerns import Trouble, Troubles
from .flow import ScoredFlow
from .learning import kindred
from .roles import Role, role_of
from .scored import ScoredSensor
from .signature import learned, source_of_flow, source_of_sensor

# An episode ends after this long with scores below `CALM_BELOW` (hysteresis), so that a lull does
# not split it.
CALM_SECONDS = 6 * HOUR
CALM_BELOW = 0.4
# A meter that has stood still for an hour has stopped, and the all-clear need not wait for long.
FLOW_CALM_SECONDS = HOUR
# The weather moves a whole home further than any one room, so that must go twice as far.
WHOLE_HOME_FACTOR = 2
# An empty home is heated and used differently, and that was not learned.
TRIP_FACTOR = 2
# Even at the highest sensitivity, the margin keeps this share of the yardstick.
LEAST_MARGIN = 0.25
# One evening's change makes an episode of up to this long, since it stays in the daily mean and is
# followed by the calm. So episodes this long can still be a habit.
LONGEST_HABIT_SECONDS = 3 * DAY


def traces(slot_range: SlotRange) -> Iterator[Trace]:
    """The scores of each sensor that has a signature, and of each class across the home."""
    scene = slot_range.scene
    sensors = [(entity, row) for entity, row in learned(scene) if not row.is_outdated]
    if not sensors:
        return
    share = share_among(len({place_of(entity) for entity, _ in sensors}))
    # The usual range already reaches to the first yardstick.
    margin = max(threshold(1.0, scene.settings, share) - 1, LEAST_MARGIN)
    # From when an absence is known to be a trip, until it has left the longest window.
    known = known_trips(scene.history, slot_range.start)
    trips = Spans.merged(known.starts, known.ends + DAY)
    on_trips = np.where(trips.contains(slot_range.times), TRIP_FACTOR, 1.0)
    readings = {}
    for entity, signature in sensors:
        slots = measured(slot_range.slots(entity.key), signature.classification)
        wanders = signature.classification.behaviour is Behaviour.CONTINUOUS
        role = role_of(scene, entity, signature)
        allowance = on_trips if wanders and role is not Role.COLD_STORE else 1.0
        readings[entity.key] = ScoredSensor(
            slot_range, entity, signature, role, slots, margin, allowance
        )
    troubles = Troubles(slot_range, readings.values())
    discounted: dict[int, Floats] = {}
    for source, members in kindred(scene).items():
        kin = [readings[entity.key] for entity, _ in members]
        discounted |= {row.entity.key: _discounted(row, kin) for row in kin}
        yield _whole_home(slot_range, source, kin, troubles.of_home(kin))
    for key, reading in readings.items():
        scene.allow_stop()
        yield _of_sensor(reading, discounted.get(key, reading.scores), troubles)
    meters = [(entity, row, row.flow) for entity, row in sensors if row.flow]
    strict = strictness(scene.settings, Situation.RUNNING_WATER, len(meters))
    for meter in meters:
        yield _of_flow(ScoredFlow(slot_range, *meter, strict))


def _of_sensor(reading: ScoredSensor, scores: Floats, troubles: Troubles) -> Trace:
    slot_range, entity, found = reading.slot_range, reading.entity, troubles.of(reading)
    source = source_of_sensor(entity.key)
    # What fails for reasons of its own must not hide in its room's episode.
    place = place_of(entity) if reading.role in (None, Role.ROOM) else f"entity:{entity.key}"
    for trouble in found:
        if trouble.measure:
            scores = np.where(trouble.holds, np.maximum(scores, 1), scores)

    def explain(at: float) -> Evidence:
        trouble = _first(found, slot_range.index(at))
        return reading.explain(at, trouble.measure if trouble else None)

    return Trace(
        source,
        Kind.SIGNATURE_CHANGED,
        topic_for(slot_range.scene, f"signature:{place}", source),
        Subject(entity.key),
        (entity.key,),
        slot_range.times,
        scores,
        explain,
        reading.signature.learned_at,
        areas=(entity.area,) if entity.area else (),
        calm_below=CALM_BELOW,
        calm_seconds=CALM_SECONDS,
        repeats_become_normal=reading.may_be_habit,
        longest_habit_seconds=LONGEST_HABIT_SECONDS,
        concern=partial(_concern, slot_range, found, (entity.key,)),
    )


def _of_flow(flow: ScoredFlow) -> Trace:
    key, area = flow.entity.key, flow.entity.area
    cause = f"meters:{flow.entity.device_class}"  # A meter behind another counts the same leak.
    return Trace(
        source_of_flow(key),
        Kind.LEFT_ON,
        source_of_flow(key),
        Subject(key),
        (key,),
        flow.slot_range.times,
        flow.scores,
        flow.explain,
        flow.signature.learned_at,
        areas=(area,) if area else (),
        calm_seconds=FLOW_CALM_SECONDS,
        concern=partial(Concern, Situation.RUNNING_WATER, about=(key,), cause=cause),
    )


def _first(troubles: list[Trouble], index: int) -> Trouble | None:
    return next((trouble for trouble in troubles if trouble.holds[index]), None)


def _concern(
    slot_range: SlotRange, troubles: list[Trouble], about: tuple[int, ...], at: float
) -> Concern | None:
    trouble = _first(troubles, slot_range.index(at))
    return Concern(trouble.situation, at, about, trouble.cause) if trouble else None


def _discounted(reading: ScoredSensor, kin: list[ScoredSensor]) -> Floats:
    """The score that is left once what the other places share is taken off. It never grows."""
    if not (reading.scores > 0).any():
        return reading.scores
    others = [row.off_shape for row in kin if place_of(row.entity) != place_of(reading.entity)]
    shared = np.nan_to_num(median(np.column_stack(others)))
    return np.minimum(reading.scores, reading.less(shared).scores)


def _whole_home(
    slot_range: SlotRange, source: str, kin: list[ScoredSensor], troubles: list[Trouble]
) -> Trace:
    """The trace of one class of sensor across the home.

    What most places share is discounted in each, so it is judged once, for the home.
    """
    keys = tuple(row.entity.key for row in kin)
    places = sorted({place_of(row.entity) for row in kin})
    by_place = [
        np.fmax.reduce([row.scores for row in kin if place_of(row.entity) == name])
        for name in places
    ]
    return Trace(
        source,
        Kind.SIGNATURE_CHANGED,
        topic_for(slot_range.scene, "signature:home", source),
        Subject(),
        keys,
        slot_range.times,
        majority(np.column_stack(by_place)) / WHOLE_HOME_FACTOR,
        partial(_explain_whole_home, slot_range, kin),
        min(row.signature.learned_at for row in kin),
        calm_below=CALM_BELOW,
        calm_seconds=CALM_SECONDS,
        concern=partial(_concern, slot_range, troubles, keys[:MOST_NAMED]),
    )


def _explain_whole_home(slot_range: SlotRange, kin: list[ScoredSensor], at: float) -> Evidence:
    worst = kin[int(np.nanargmax([row.scores[slot_range.index(at)] for row in kin]))]
    evidence, quantity = worst.explain(at), worst.entity.device_class
    message = Message.of(
        "finding.signature.whole_home", quantity=quantity, example=evidence.message
    )
    return replace(evidence, message=message, more={"example": worst.entity.entity_id})

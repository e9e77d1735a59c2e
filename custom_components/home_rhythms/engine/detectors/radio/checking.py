"""Scores each area's radio links, and the whole home's."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...model.arrays import Floats
from ...model.clock import HOUR
from ...model.findings import Kind, Subject
from ...model.messages import Message
from ...scoring import Evidence, Trace, threshold
from ...scoring.slot_ranges import SlotRange, days_before, similar_day
from ...scoring.topics import share_among, topic_for
from ...stats.quantiles import majority
from .baseline import SHIFT_HOURS, WHOLE_HOME, Radio, shared_shift, shifts_from, source_of_area

# Areas cross the threshold some slots apart. So once most areas reach this score, each area's own
# is held at it, and the shift is left to the home's trace. A judgement.
SHARED_FROM_SCORE = 0.5


# An area whose score is over this many times the shared one keeps its own. A judgement too.
OWN_FROM_FACTOR = 4


def traces(slot_range: SlotRange) -> Iterator[Trace]:
    """The scores of each area's links and, with several areas, of the whole home's.

    A shift that most areas share, as when the hub is moved, is one finding about the home.
    """
    scene = slot_range.scene
    radios = sorted(scene.shelf(Radio).values(), key=lambda radio: radio.area)
    if not radios:
        return
    limit = threshold(1.0, scene.settings, share_among(len(radios)))
    shifts = [
        shifts_from(slot_range, radio.usual, _readings(slot_range, radio)) for radio in radios
    ]
    scores = [
        shared_shift(scene, radio.entities, shift / radio.scatter[:, None])
        / (limit * radio.yardstick)
        for radio, shift in zip(radios, shifts, strict=True)
    ]
    everywhere = majority(np.column_stack(scores))
    explain = [partial(_explain, slot_range, *pair) for pair in zip(radios, shifts, strict=True)]
    if len(radios) > 1:
        yield Trace(
            WHOLE_HOME, Kind.SIGNATURE_CHANGED, WHOLE_HOME, Subject(),
            tuple(key for radio in radios for key in radio.entities), slot_range.times, everywhere,
            lambda at: explain[
                int(np.nanargmax([s[slot_range.index(at)] for s in scores]))
            ](True, at),
            min(radio.learned_at for radio in radios),
        )  # fmt: skip
    for radio, own, why in zip(radios, scores, explain, strict=True):
        source = source_of_area(radio.area)
        shared = everywhere >= np.maximum(SHARED_FROM_SCORE, own / OWN_FROM_FACTOR)
        yield Trace(
            source, Kind.SIGNATURE_CHANGED,
            topic_for(scene, f"signature:area:{radio.area}", source), Subject(area=radio.area),
            radio.entities, slot_range.times,
            np.where(shared, np.minimum(own, SHARED_FROM_SCORE), own),
            partial(why, False), radio.learned_at, areas=(radio.area,), repeats_become_normal=True,
        )  # fmt: skip


def _readings(slot_range: SlotRange, radio: Radio) -> Floats:
    values = np.full((len(radio.entities), slot_range.count), np.nan)
    for row, key in enumerate(radio.entities):
        link = slot_range.scene.history.entities.get(key)
        if link and link.area == radio.area and link.readings_since <= radio.learned_from:
            values[row] = slot_range.slots(key).mean[: slot_range.count]
    return values


def _explain(
    slot_range: SlotRange, radio: Radio, shifts: Floats, everywhere: bool, at: float
) -> Evidence:
    scene, index = slot_range.scene, slot_range.index(at)
    shift = shifts[:, index]
    usual, low, high = radio.at_hour(slot_range.hours[slot_range.ends[index]])
    worst = int(np.nanargmax(np.abs(shift) / radio.scatter))
    link, seen = scene.entity(radio.entities[worst]), usual + shift
    message = Message.of(
        "finding.radio", area=None if everywhere else radio.area, entity=link.key,
        seen=seen[worst], usual=(low[worst], high[worst]), unit=link.unit,
    )  # fmt: skip
    links = [
        {"entity_id": scene.entity(key).entity_id, "shift": round(float(value), 1)}
        for key, value in zip(radio.entities, shift, strict=True)
        if not np.isnan(value)
    ]
    before = days_before(scene, at)
    return Evidence(
        message, "radio", "shared_shift", link.unit, (low[worst], high[worst]), seen[worst],
        at - SHIFT_HOURS * HOUR, radio.learned_from, len(radio.days),
        similar_day(before, before.slots(link.key).mean, radio.days), {"links": links},
    )  # fmt: skip

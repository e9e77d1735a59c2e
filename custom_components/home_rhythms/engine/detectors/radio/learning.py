"""Learns what is normal for each area's radio links."""

from collections.abc import Mapping

import numpy as np

from ...model.arrays import Floats
from ...model.entities import Entity
from ...model.findings import Subject, stable_id
from ...model.messages import Message
from ...scene import Scene
from ...scoring import Drifting, Past, track_drift, yardstick
from ...scoring.learnable import Learnable
from ...scoring.slot_ranges import LEAST_DAYS, SlotRange
from ...stats.daily_profiles import shape_of
from ...stats.quantiles import median
from .baseline import (
    WHOLE_HOME,
    Radio,
    by_device,
    links_by_area,
    shared_shift,
    shifts_from,
    source_of_area,
)

# The least scatter that a link is credited with: radios report in steps of about this size.
LEAST_SCATTER_DB = 1.5
LEAST_SCATTER_LQI = 6.0
# The least yardstick, in scatters. With the default sensitivity, links must then shift by about 5
# dB or 20 LQI.
LEAST_YARDSTICK = 1.5
# Slow change is told at about the size at which abrupt change would be.
DRIFT_SCATTERS = 3.0
# Turns a median absolute deviation into a standard deviation, for normal data.
_MAD_TO_SIGMA = 1.4826


def learn(slot_range: SlotRange, pasts: Mapping[str, Past]) -> set[str]:
    """Learn each area that has links on two devices or more, and return the sources."""
    scene, kept = slot_range.scene, {}
    for area, links in links_by_area(scene).items():
        scene.allow_stop()
        if radio := _learn(slot_range, area, links, pasts):
            kept[source_of_area(area)] = radio
            _track_drift(scene, radio)
    scene.shelf(Radio).keep_only(kept)
    return {*kept, WHOLE_HOME} if len(kept) > 1 else set(kept)


def _learn(
    slot_range: SlotRange, area: str, links: list[Entity], pasts: Mapping[str, Past]
) -> Radio | None:
    scene = slot_range.scene
    learnable = Learnable.of(slot_range, pasts[source_of_area(area)], pasts[WHOLE_HOME])
    rows = {link.key: slot_range.slots(link.key).only(learnable.slots).mean for link in links}
    keys = tuple(
        k for k, row in rows.items() if len(slot_range.days_with(~np.isnan(row))) >= LEAST_DAYS
    )
    old = scene.shelf(Radio).get(source_of_area(area))
    if old and learnable.outdates(old.learned_from, old.learned_at):
        old = None
    if len(by_device(scene, keys)) < 2:
        return old if old and set(old.entities) <= set(rows) else None
    values = np.array([rows[key] for key in keys])
    usual = np.array([shape_of(row, slot_range.hours).usual for row in values])
    shifts = shifts_from(slot_range, usual, values)
    least = [_least_scatter(row) for row in usual]
    scatter = np.fmax(_MAD_TO_SIGMA * median(np.abs(shifts)), least)
    surprise = shared_shift(scene, keys, shifts / scatter[:, None])
    # A passing shift that was declared normal must stay well below the threshold. That is over two
    # yardsticks by default, so with two thirds of the shift as the yardstick it scores under 0.7.
    vouched = float(np.fmax.reduce(surprise[learnable.vouched], initial=0)) / 1.5
    seen = ~np.isnan(values).all(axis=0)
    return Radio(
        keys, area, usual, scatter,
        yardstick(slot_range.daily_peaks(surprise), max(LEAST_YARDSTICK, vouched)),
        slot_range.days_with(seen), float(slot_range.edges[seen.argmax()]), scene.now,
        old.since if old else scene.now,
    )  # fmt: skip


def _least_scatter(usual: Floats) -> float:
    """A link's least scatter. Signal strengths are negative, and link qualities positive."""
    return LEAST_SCATTER_DB if median(usual) < 0 else LEAST_SCATTER_LQI


def _track_drift(scene: Scene, radio: Radio) -> None:
    """Note drift of the median signal strength or, with under two of those, link quality."""
    levels = median(radio.usual)
    rows = np.flatnonzero(levels < 0 if (levels < 0).sum() > 1 else levels >= 0)
    keys = tuple(radio.entities[row] for row in rows)
    if len(keys) < 2:
        return
    link = scene.entity(keys[0])
    measure = Drifting(
        f"{source_of_area(radio.area)}:{stable_id(*keys)}", "radio", "level",
        Message.of("finding.drift.radio", area=radio.area), Subject(area=radio.area),
        keys, float(median(levels[rows])), DRIFT_SCATTERS * float(median(radio.scatter[rows])),
        link.unit, radio.learned_from,
    )  # fmt: skip
    # A second early, so that the anchor set when the baseline began is kept.
    track_drift(scene, measure, radio.since - 1)

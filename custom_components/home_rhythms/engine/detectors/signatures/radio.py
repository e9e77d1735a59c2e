"""Each area's radio links, taken together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from ...model.arrays import Floats
from ...model.clock import HOUR
from ...model.entities import Entity
from ...model.findings import Kind, Subject, stable_id
from ...model.messages import Message
from ...scene import Scene
from ...scoring import Evidence, Measure, Past, Trace, threshold, track_drift, yardstick
from .lessons import Lesson, keep_only
from .periods import LEAST_DAYS, Period, days_before, only, similar_day
from .roles import is_link
from .shapes import shape_of
from .topics import share_among, topic_for
from .windows import majority, median, trailing_median

# A shift must fill most of this: a visitor or a pan on the hob shadows a link for less.
SHIFT_HOURS = 4
# The least scatter that a link is credited with: radios report in steps of about this size.
LEAST_SCATTER_DB = 1.5
LEAST_SCATTER_LQI = 6.0
# In scatters. With the default sensitivity, links must shift by about 5 dB or 20 LQI.
LEAST_YARDSTICK = 1.5
# Slow change is told at about the size at which abrupt change would be.
DRIFT_SCATTERS = 3.0
# Areas cross the threshold some slots apart, so a shift counts as the home's before they all have,
SHARED_FROM_SCORE = 0.5
# unless one area's is this many times the others'.
OWN_FROM_FACTOR = 4
# Turns a median absolute deviation into a standard one.
_MAD_TO_SIGMA = 1.4826
WHOLE_HOME = "radio:home"


@dataclass(frozen=True, slots=True, eq=False)
class Radio:
    """What is normal for an area's links, kept under its source. Arrays have a row a link."""

    SHELF: ClassVar[str] = "radio"

    entities: tuple[int, ...]
    area: str
    usual: Floats
    """By hour of the day."""
    scatter: Floats
    yardstick: float
    days: tuple[int, ...]
    learned_from: float
    learned_at: float
    since: float
    """When it was first learned, or last began anew."""

    def at_hour(self, hour: int) -> tuple[Floats, Floats, Floats]:
        """Each link's usual value, and the range of two scatters around it."""
        usual = self.usual[:, hour]
        return usual, usual - 2 * self.scatter, usual + 2 * self.scatter


def source_of_area(area: str) -> str:
    return f"radio:area:{area}"


def links_by_area(scene: Scene) -> dict[str, list[Entity]]:
    links = defaultdict(list)
    for entity in scene.history.entities.values():
        if entity.area and is_link(entity):
            links[entity.area].append(entity)
    return links


def learn(period: Period, pasts: Mapping[str, Past]) -> set[str]:
    """Learn each area that has links on two devices or more, and return the sources."""
    scene, kept = period.scene, {}
    for area, links in links_by_area(scene).items():
        scene.allow_stop()
        if radio := _learn(period, area, links, pasts):
            kept[source_of_area(area)] = radio
            _track_drift(scene, radio)
    keep_only(scene.shelf(Radio), kept)
    return {*kept, WHOLE_HOME} if len(kept) > 1 else set(kept)


def traces(period: Period) -> Iterator[Trace]:
    """A shift that most areas share, as when the hub is moved, is one finding about the home."""
    scene = period.scene
    radios = sorted(scene.shelf(Radio).values(), key=lambda radio: radio.area)
    if not radios:
        return
    limit = threshold(1.0, scene.settings, share_among(len(radios)))
    shifts = [_shifts(period, radio.usual, _readings(period, radio)) for radio in radios]
    scores = [
        _shared(scene, radio.entities, shift / radio.scatter[:, None]) / (limit * radio.yardstick)
        for radio, shift in zip(radios, shifts, strict=True)
    ]
    everywhere = majority(np.column_stack(scores))
    explain = [partial(_explain, period, *pair) for pair in zip(radios, shifts, strict=True)]
    if len(radios) > 1:
        yield Trace(
            WHOLE_HOME, Kind.SIGNATURE_CHANGED, WHOLE_HOME, Subject(),
            tuple(key for radio in radios for key in radio.entities), period.times, everywhere,
            lambda at: explain[int(np.nanargmax([s[period.index(at)] for s in scores]))](True, at),
            min(radio.learned_at for radio in radios),
        )  # fmt: skip
    for radio, own, why in zip(radios, scores, explain, strict=True):
        source = source_of_area(radio.area)
        shared = everywhere >= np.maximum(SHARED_FROM_SCORE, own / OWN_FROM_FACTOR)
        yield Trace(
            source, Kind.SIGNATURE_CHANGED,
            topic_for(scene, f"signature:area:{radio.area}", source), Subject(area=radio.area),
            radio.entities, period.times, np.where(shared, np.minimum(own, SHARED_FROM_SCORE), own),
            partial(why, False), radio.learned_at, areas=(radio.area,), repeats_become_normal=True,
        )  # fmt: skip


def _learn(
    period: Period, area: str, links: list[Entity], pasts: Mapping[str, Past]
) -> Radio | None:
    scene = period.scene
    lesson = Lesson.of(period, pasts[source_of_area(area)], pasts[WHOLE_HOME])
    rows = {link.key: only(period.slots(link.key), lesson.learnable).mean for link in links}
    keys = tuple(
        k for k, row in rows.items() if len(period.days_with(~np.isnan(row))) >= LEAST_DAYS
    )
    old = scene.shelf(Radio).get(source_of_area(area))
    if old and lesson.outdates(old.learned_from, old.learned_at):
        old = None
    if len(_devices(scene, keys)) < 2:
        return old if old and set(old.entities) <= set(rows) else None
    values = np.array([rows[key] for key in keys])
    usual = np.array([shape_of(row, period.hours).usual for row in values])
    shifts = _shifts(period, usual, values)
    least = [_least_scatter(row) for row in usual]
    scatter = np.fmax(_MAD_TO_SIGMA * median(np.abs(shifts)), least)
    surprise = _shared(scene, keys, shifts / scatter[:, None])
    # A passing shift that was declared normal must stay well below the threshold.
    vouched = float(np.fmax.reduce(surprise[lesson.vouched], initial=0)) / 1.5
    seen = ~np.isnan(values).all(axis=0)
    return Radio(
        keys, area, usual, scatter,
        yardstick(period.daily_peaks(surprise), max(LEAST_YARDSTICK, vouched)),
        period.days_with(seen), float(period.edges[seen.argmax()]), scene.now,
        old.since if old else scene.now,
    )  # fmt: skip


def _least_scatter(usual: Floats) -> float:
    """Signal strengths are negative, and link qualities positive."""
    return LEAST_SCATTER_DB if median(usual) < 0 else LEAST_SCATTER_LQI


def _devices(scene: Scene, keys: tuple[int, ...]) -> list[list[int]]:
    """The rows of each device's links: its RSSI and its LQI are one witness, not two."""
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[scene.entity(key).device or key].append(row)
    return list(rows.values())


def _readings(period: Period, radio: Radio) -> Floats:
    values = np.full((len(radio.entities), period.count), np.nan)
    for row, key in enumerate(radio.entities):
        link = period.scene.history.entities.get(key)
        if link and link.area == radio.area and link.readings_since <= radio.learned_from:
            values[row] = period.slots(key).mean[: period.count]
    return values


def _shifts(period: Period, usual: Floats, values: Floats) -> Floats:
    off = values - usual[:, period.hours]
    return np.array([trailing_median(row, SHIFT_HOURS, period.ends) for row in off])


def _shared(scene: Scene, keys: tuple[int, ...], shifts: Floats) -> Floats:
    """How far most devices have shifted. Moved furniture helps some links and hurts others."""
    by_device = [np.fmax.reduce(np.abs(shifts[rows])) for rows in _devices(scene, keys)]
    return majority(np.column_stack(by_device))


def _explain(period: Period, radio: Radio, shifts: Floats, everywhere: bool, at: float) -> Evidence:
    scene, index = period.scene, period.index(at)
    shift = shifts[:, index]
    usual, low, high = radio.at_hour(period.hours[period.ends[index]])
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


def _track_drift(scene: Scene, radio: Radio) -> None:
    """Drift of the middle link, among the signal strengths or, failing those, the qualities."""
    levels = median(radio.usual)
    rows = np.flatnonzero(levels < 0 if (levels < 0).sum() > 1 else levels >= 0)
    keys = tuple(radio.entities[row] for row in rows)
    if len(keys) < 2:
        return
    link = scene.entity(keys[0])
    measure = Measure(
        f"{source_of_area(radio.area)}:{stable_id(*keys)}", "radio", "level",
        Message.of("finding.drift.radio", area=radio.area), Subject(area=radio.area),
        keys, float(median(levels[rows])), DRIFT_SCATTERS * float(median(radio.scatter[rows])),
        link.unit, radio.learned_from,
    )  # fmt: skip
    track_drift(scene, measure, radio.since - 1)

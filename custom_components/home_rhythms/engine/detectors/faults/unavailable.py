"""A sensor that stays unavailable far longer than it ever does."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from ...history.faults import Symptom
from ...model.clock import DAY, HOUR, MINUTE
from ...model.entities import Entity
from ...model.spans import Spans
from ...scene import Scene
from ...store.forgotten import forgotten_until
from .onsets import (
    BEYOND_LONGEST,
    GIVEN_UP_SECONDS,
    LEAST_DAYS,
    PAST_SECONDS,
    Onset,
    can_be_mended,
    daily_peaks,
    hours_between,
    is_in_home,
    limit,
    open_faults,
    remembered,
)

# Lights, switches and players are unavailable whenever someone cuts their power.
_DOMAINS = ("binary_sensor", "sensor", "lock", "alarm_control_panel", "climate", "cover", "valve")
# The parts of those are too, and so is what a plug measures once it is put away.
_SWITCHED_DOMAINS = ("light", "switch", "fan", "media_player", "vacuum", "lawn_mower")
# What is unavailable for more than this share of the time is so by design.
MOST_UNAVAILABLE_SHARE = 0.1
# One sensor often drops out for some hours and comes back. Several devices that drop out at once
# are told sooner. At the default sensitivity the limits are about three times these. Judgements.
LEAST_YARDSTICK_SECONDS, TOGETHER_YARDSTICK_SECONDS = 4 * HOUR, 40 * MINUTE
TOGETHER_DEVICES = 3
TOGETHER_SECONDS = 10 * MINUTE


def onsets(scene: Scene, since: float) -> Iterator[Onset]:
    """Each sensor's first time of being unavailable in the period that is a fault."""
    history, faulty = scene.history, open_faults(scene)
    keys = [key for key, row in history.entities.items() if row.domain in _DOMAINS]
    moments = hours_between(since, scene.now)
    lost = [
        (key, start, end)
        for key in keys
        if history.available(key, since).seconds < scene.now - since
        if key not in faulty and is_in_home(scene, key)
        for start, end in _losses(scene, key, since)
        if ((moments > start + TOGETHER_YARDSTICK_SECONDS) & (moments < end)).any()
    ]
    for key, start, end in lost:
        scene.allow_stop()
        learn = partial(_learn, scene, key, start, len(keys))
        alone, together, longest = remembered(scene, ("unavailable", key), start, learn)
        late = moments[(moments < end) & (moments >= start + together)]
        if not len(late := late[late <= start + GIVEN_UP_SECONDS]):
            continue
        peers = [row for row in lost if abs(row[1] - start) <= TOGETHER_SECONDS]
        seconds = _running(scene, start).elapsed(late)
        for moment, lasted in zip(late.tolist(), seconds.tolist(), strict=True):
            devices = {scene.entity(k).device or k for k, _, until in peers if until > moment}
            if lasted >= (together if len(devices) >= TOGETHER_DEVICES else alone):
                entity = scene.entity(key)
                matters = can_be_mended(entity) and not _is_switched(scene, entity)
                yield Onset(Symptom.UNAVAILABLE, (key,), start, moment, longest, matters=matters)
                break


def _losses(scene: Scene, key: int, since: float) -> list[tuple[float, float]]:
    """The stretches that reach beyond `since` in which it was unavailable, the last without end."""
    entity, store = scene.entity(key), scene.history.store
    gaps = ~scene.history.available(key, since - GIVEN_UP_SECONDS)
    # Time that was forgotten, or muted after a flood of events, only looks the same.
    unknown = max(forgotten_until(store, entity.entity_id), entity.flooded_at or 0.0)
    return [(a, b) for a, b in gaps if b > since and -math.inf < a < scene.now and a > unknown + 1]


def _running(scene: Scene, start: float, end: float = math.inf) -> Spans:
    """The time in which Home Assistant was running, as any entity's being available shows."""
    history = scene.history
    return Spans.union(history.available(key, start, end) for key in history.entities)


def _learn(scene: Scene, key: int, start: float, things: int) -> tuple[float, float, float]:
    """For how long it may be unavailable alone and with others, and the longest that it was."""
    available = scene.history.available(key, start - PAST_SECONDS, start)
    if available.seconds < LEAST_DAYS * DAY:
        return math.inf, math.inf, 0.0
    past = start - PAST_SECONDS
    running = remembered(scene, "running", start, partial(_running, scene, past, start))
    lengths = running.seconds_between(available.ends[:-1], available.starts[1:])
    if lengths.sum() > MOST_UNAVAILABLE_SHARE * (available.seconds + lengths.sum()):
        return math.inf, math.inf, 0.0
    peaks, longest = daily_peaks(available.starts[1:], lengths), float(lengths.max(initial=0))
    peaks = np.pad(peaks, (0, max(int(available.seconds // DAY) - len(peaks), 0)))
    alone, together = (
        max(limit(scene, peaks, least, things), BEYOND_LONGEST * longest)
        for least in (LEAST_YARDSTICK_SECONDS, TOGETHER_YARDSTICK_SECONDS)
    )
    return alone, together, longest


def _is_switched(scene: Scene, entity: Entity) -> bool:
    """Whether it is part of a lamp, a plug, a player or the like."""
    return entity.device is not None and any(
        row.device == entity.device and row.domain in _SWITCHED_DOMAINS
        for row in scene.history.entities.values()
        # A sensor's own switches are settings.
        if is_in_home(scene, row.key)
    )

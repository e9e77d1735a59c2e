"""A sensor that has stopped firing while its neighbours go on.

Several that stop together are what a resident who keeps to one room looks like. They are called
faulty only if an echo, such as their group, goes on without them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...history.faults import Symptom
from ...history.signs_of_life import Role
from ...model.arrays import Floats
from ...model.clock import HOUR
from ...scene import Scene
from ...stats.quantiles import quantile
from .firings import WINDOW_HOURS, Firings, in_last
from .onsets import GIVEN_UP_SECONDS, LEAST_DAYS, Onset, limit, open_faults, remembered
from .witnesses import Past, Witness, convinced_at, share_near

# Any room can go unused for most of a day. Among hundreds, one will for longer, so the least wait
# grows from this yardstick, which at the default sensitivity gives that day for ten sensors.
SILENT_HOURS, YARDSTICK_HOURS = 24, 8.3
# A busy neighbour that has been silent for this long has stopped too: it is well over a night.
ALSO_SILENT_HOURS = 18
# Busy is firing in this many slots on a usual day, which is more than medicine is taken or meals
# are cooked. Anything less that stops is a habit that has stopped. Tuned: a real bathroom
# door with five went unused for three days.
BUSY_SLOTS = 6
# A neighbour is missed only if it fired on this share of the days on which the sensor did.
DEPENDABLE_SHARE = 0.9
# The nearest sensors are tried as witnesses, which bounds the work in a very large home.
MOST_NEIGHBOURS = 24
# The quickest few are asked, and two must agree: one alone may be where the resident lies.
ASKED, AGREEING = 4, 2
# A lock, a door or a light goes with its sensor within half a minute. So may the next room's motion
# sensor, which is therefore an echo only if it is quicker than anyone walks.
ECHO_SECONDS, INSTANT_SECONDS = 30, 2
# A group does not change while another member holds it on, so it echoes only some of each's events.
MEMBER_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class _Neighbours:
    """What the weeks before a silence say of the sensors around it."""

    witnesses: tuple[Witness, ...] = ()
    echoes: tuple[Witness, ...] = ()
    busy: tuple[int, ...] = ()


def onsets(firings: Firings) -> Iterator[Onset]:
    """Each sensor's first silence in the period that is a fault."""
    scene, faulty = firings.scene, open_faults(firings.scene)
    yield from _of_groups(firings)
    least = round(limit(scene, np.empty(0), YARDSTICK_HOURS, len(firings.keys)))
    silent = in_last(min(max(least, SILENT_HOURS), WINDOW_HOURS), firings.fired) == 0
    for row in np.flatnonzero(silent.any(axis=1)).tolist():
        scene.allow_stop()
        if (key := firings.keys[row]) in faulty:
            continue
        hours = np.flatnonzero(silent[row])
        for run in np.split(hours, np.flatnonzero(np.diff(hours) > 1) + 1):
            if onset := _judge(firings, key, firings.moments[run]):
                yield onset
                break


def _judge(firings: Firings, key: int, moments: Floats) -> Onset | None:
    """Judge one silence at these moments."""
    scene = firings.scene
    start, word = scene.history.store.timeline.last_event(key, moments[0] - 1) or (-np.inf, "")
    # A door that is propped open is silent too.
    if word == "opened" or not len(moments := moments[moments <= start + GIVEN_UP_SECONDS]):
        return None
    known = remembered(scene, ("silent", key), start, partial(_learn, firings, key, start))
    if not known.witnesses and not known.echoes:
        return None
    convinced = {
        row.key: convinced_at(scene, row, [key], start) for row in (*known.witnesses, *known.echoes)
    }
    faulty = open_faults(scene)
    busy = [other for other in known.busy if other in firings.rows and other not in faulty]
    stopped = (
        in_last(ALSO_SILENT_HOURS, firings.fired[[firings.rows[other] for other in busy]]) == 0
    )
    tried = set()
    for moment in moments.tolist():
        if not scene.history.available(key, moment - 1, moment):
            continue
        column = stopped[:, firings.moments.searchsorted(moment)]
        others = tuple(other for other, has in zip(busy, column, strict=True) if has)
        echoes = [row.key for row in known.echoes if convinced[row.key] < moment]
        agreeing = [row.key for row in known.witnesses if convinced[row.key] < moment]
        if echoes or (len(agreeing) >= AGREEING and not others):
            shown_by = tuple(echoes or agreeing)[:AGREEING]
            return Onset(Symptom.SILENT, (key,), start, moment, witnesses=shown_by)
        if others and others not in tried:
            tried.add(others)
            rest = [other for other in (*known.busy, *_groups(scene)) if other not in others]
            if onset := _echoed(firings, (key, *others), rest, moments[moments >= moment]):
                return onset
    return None


def _learn(firings: Firings, key: int, start: float) -> _Neighbours:
    scene, things = firings.scene, len(firings.keys)
    entities, past = scene.history.entities, Past(firings.scene, [key], start)
    entity, own = entities[key], past.slots_a_day(past.times)
    if np.count_nonzero(own) < LEAST_DAYS:
        return _Neighbours()
    # Windows are opened by the season.
    is_busy = _usual(own) >= BUSY_SLOTS and entity.device_class != "window"
    near = [
        other
        for other in (firings.roles if entity.area or entity.device else ())
        if (entity.area and entities[other].area == entity.area)
        or (entity.device and entities[other].device == entity.device)
    ]
    witnesses, echoes, busy = [], [], []
    for other in list(dict.fromkeys(near + firings.keys * is_busy))[:MOST_NEIGHBOURS]:
        if other == key:
            continue
        senses_movement = firings.roles[other] >= Role.MOTION
        if past.is_echoed_by(other, INSTANT_SECONDS if senses_movement else ECHO_SECONDS):
            echoes.append(past.witness(other, things))
        # The parts of one device fail together.
        is_apart = entity.device is None or entities[other].device != entity.device
        if is_busy and is_apart and other in firings.rows:
            witnesses.append(past.witness(other, things))
            theirs = past.slots_a_day(past.times_of(other))
            if np.mean(theirs[own > 0] > 0) >= DEPENDABLE_SHARE and _usual(theirs) >= BUSY_SLOTS:
                busy.append(other)
    quickest = sorted(filter(None, witnesses), key=lambda row: row.days)[:ASKED]
    return _Neighbours(tuple(quickest), tuple(filter(None, echoes)), tuple(busy))


def _usual(slots_a_day: Floats) -> float:
    """The median of the days with any, so that a holiday makes no sensor seem idle."""
    return quantile(slots_a_day[slots_a_day > 0], 0.5)


def _groups(scene: Scene) -> list[int]:
    entities = scene.history.entities
    return [key for key, row in entities.items() if row.members and row.domain == "binary_sensor"]


def _of_groups(firings: Firings) -> Iterator[Onset]:
    """Members that have all stopped while their group goes on, which needs no day of waiting."""
    scene, faulty = firings.scene, open_faults(firings.scene)
    for group in _groups(scene):
        found = (scene.history.store.entities.find(name) for name in scene.entity(group).members)
        keys = [row.key for row in found if row and row.key in firings.rows]
        if keys := [key for key in keys if key not in faulty]:
            any_fired = np.asarray(firings.fired[[firings.rows[key] for key in keys]].any(axis=0))
            hours = np.flatnonzero(in_last(1, any_fired) == 0)
            for run in np.split(hours, np.flatnonzero(np.diff(hours) > 1) + 1):
                moments = firings.moments[run]
                if len(run) and (onset := _echoed(firings, keys, [group], moments)):
                    yield onset
                    break


def _echoed(
    firings: Firings, keys: Sequence[int], others: Sequence[int], moments: Floats
) -> Onset | None:
    """The fault of sensors that are all silent at the first moment, if an echo shows it."""
    scene, history = firings.scene, firings.scene.history
    lasts = (history.store.timeline.last_event(key, moments[0] - 1) for key in keys)
    start = max((last[0] for last in lasts if last), default=-np.inf)
    if moments[0] > start + GIVEN_UP_SECONDS:
        return None
    # Only until one of them fires again.
    again = np.concatenate([history.events(key, None, moments[0]).times for key in keys])
    moments = moments[moments <= again.min(initial=start + GIVEN_UP_SECONDS)]
    for other in others:
        if not len(history.events(other, None, start + HOUR, moments[-1])):
            continue
        learn = partial(_learn_echo, firings, keys, other, start)
        witness, echoed = remembered(scene, ("echo", other, *keys), start, learn)
        if witness and len(late := moments[moments > convinced_at(scene, witness, keys, start)]):
            return Onset(Symptom.SILENT, echoed, start, float(late[0]), witnesses=(other,))
    return None


def _learn_echo(
    firings: Firings, keys: Sequence[int], other: int, start: float
) -> tuple[Witness | None, tuple[int, ...]]:
    """An entity as a witness, if it echoed these sensors, and which of them it did."""
    past = Past(firings.scene, keys, start)
    theirs = past.times_of(other)
    shares = {key: share_near(past.times_of(key), theirs, INSTANT_SECONDS) for key in sorted(keys)}
    echoed = tuple(key for key, share in shares.items() if share >= MEMBER_SHARE)
    if not echoed or not past.is_echoed_by(other, INSTANT_SECONDS):
        return None, ()
    return past.witness(other, len(firings.keys)), echoed

"""What is said of the whole home's silence in its last slot: since when, and where."""

import numpy as np

from ...history.signs_of_life import signs_of_life
from ...model.clock import DAY, HOUR, MINUTE, weekday
from ...model.findings import Json
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from .signs_of_life import SignsOfLife
from .silences import Silences

# With a sleeper's movement this recent, the news is that nobody is up, not that nothing moves.
STIRRED_SECONDS = 1.5 * HOUR


def is_in_bed(silences: Silences) -> bool:
    """Whether the last sign of life was a sleeper's, and recent."""
    slot = int(silences.last_sign[-1])
    is_recent = (len(silences.last_sign) - slot) * SLOT_SECONDS <= STIRRED_SECONDS
    return slot >= 0 and is_recent and not silences.risings[slot]


def with_last_movement(
    scene: Scene, signs: SignsOfLife, silences: Silences, quiet: Message
) -> Message:
    """A message of quiet, with the place and time of the last movement if it began with that."""
    if silences.last_sensor[-1] < 0:
        return quiet
    entity = scene.entity(signs.keys[silences.last_sensor[-1]])
    if entity.area:
        last = Message.of("last_movement.room", room=(entity.area, entity.area_name or ""))
    else:
        last = Message.of("last_movement.sensor", entity=entity.key)
    if is_in_bed(silences):
        return Message.of("finding.not_up", **quiet.values, last=last)
    values = {**quiet.values, **_since(scene, signs, silences)}
    return Message.of("finding.no_movement", **values, last=last)


def outing_message(
    scene: Scene, signs: SignsOfLife, silences: Silences, longest_seconds: int | None
) -> Message:
    """The message of an outing, beside the longest before it."""
    return Message.of("finding.long_outing", most=longest_seconds, **_since(scene, signs, silences))


def _since(scene: Scene, signs: SignsOfLife, silences: Silences) -> Json:
    """The `weekday` and `time` of the last sign of life, and the `seconds` since."""
    slot = int(silences.last_sign[-1])
    moment = start = float((signs.first + slot) * SLOT_SECONDS)
    for row in np.flatnonzero(signs.fired[:, slot]):
        times = signs_of_life(
            scene.history, scene.clock, signs.keys[row], start, start + SLOT_SECONDS
        )
        moment = float(times.max(initial=moment))
    day, time = divmod(int(scene.clock.wall(np.array([moment]))[0]), DAY)
    seconds = round(signs.stop * SLOT_SECONDS - moment)
    return {"weekday": weekday(day), "time": time - time % MINUTE, "seconds": seconds}

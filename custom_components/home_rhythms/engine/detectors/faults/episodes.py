"""Opens, joins and closes the observations of faults."""

from dataclasses import replace

from ...history.faults import Fault, Symptom
from ...model.clock import DAY, HOUR
from ...model.findings import Kind, Observation, Subject
from ...model.messages import Message
from ...model.situations import MOST_NAMED, Concern, Situation
from ...scene import Scene
from ...scoring.episodes import end_part, open_episodes
from ...scoring.normal import Acceptance
from .endings import Ending
from .onsets import PAST_SECONDS, Onset, open_faults

# Sensors that fail in the same way this close together have one cause. A reading's last change can
# come some time before it froze.
TOGETHER_SECONDS = 1 * HOUR
# One silent sensor is no emergency, and in real homes some are back on their second day.
TOLD_SILENT_SECONDS = 1.75 * DAY
# The resolution of a finding that a sensor's fault turns out to explain.
EXPLAINED = "sensor_fault"


def begin(scene: Scene, onset: Onset) -> None:
    """Open a fault's observation, or add its sensors to the one of those that failed with them."""
    faulty = open_faults(scene)
    if not (keys := tuple(key for key in onset.keys if key not in faulty)):
        return
    if observation := _same_cause(scene, onset):
        entities = tuple(dict.fromkeys((*observation.entities, *keys)))
        message = _message(replace(onset, keys=entities, start=observation.started_at or 0))
        observation = scene.ledger.update(observation, entities=entities, message=message)
    else:
        observation = scene.ledger.open(_observation(scene, replace(onset, keys=keys)))
    if onset.matters:
        named = onset.witnesses if onset.symptom is Symptom.HUB else observation.entities
        known = observation.concern
        at = min(known.at, onset.at) if known else _told_from(scene, onset)
        concern = Concern(Situation.SENSOR_FAULT, at, named[:MOST_NAMED], if_it_lasts=True)
        scene.ledger.update(observation, concern=concern)
    for key in keys:
        fault = Fault((key,), onset.symptom, observation.id, onset.start)
        scene.shelf(Fault)[f"{key}:{onset.symptom}:{round(onset.start)}"] = fault
    _close_explained(scene, onset.at)


def end(scene: Scene, ending: Ending) -> None:
    """End one sensor's fault, and with the last of them the observation."""
    shelf = scene.shelf(Fault)
    fault = shelf[ending.name] = replace(shelf[ending.name], end=ending.end)
    observation = scene.ledger.observations.get(fault.observation)
    remains = any(row.observation == fault.observation for row in open_faults(scene).values())
    if observation and observation.closed_at is None and not remains:
        scene.ledger.close(observation, ending.at, ending.resolution)


def close_accepted(scene: Scene) -> None:
    """Close what the user accepted before a relearning, which has now reached that moment."""
    for name in {fault.observation for fault in open_faults(scene).values()}:
        observation, accepted = (
            scene.ledger.observations.get(name),
            scene.shelf(Acceptance).get(name),
        )
        if observation and observation.closed_at is None and accepted and accepted.at <= scene.now:
            scene.ledger.close(observation, max(accepted.at, observation.detected_at), "accepted")


def _told_from(scene: Scene, onset: Onset) -> float:
    """When a fault is worth an alert, if it lasts.

    A sensor that keeps failing and coming back is known to be unreliable, so it is news only once
    it has been gone for longer than lately.
    """
    if len(onset.keys) > 1:
        return onset.at
    waits = [
        row.end - row.start
        for row in scene.shelf(Fault).values()
        if (row.entities, row.symptom) == (onset.keys, onset.symptom)
        if row.end is not None and row.end > onset.start - PAST_SECONDS
    ]
    least = TOLD_SILENT_SECONDS if onset.symptom is Symptom.SILENT else 0
    return max(onset.at, onset.start + max([least, *waits]))


def _same_cause(scene: Scene, onset: Onset) -> Observation | None:
    for fault in open_faults(scene).values():
        if fault.symptom is onset.symptom and abs(fault.start - onset.start) <= TOGETHER_SECONDS:
            observation = scene.ledger.observations.get(fault.observation)
            if observation and observation.closed_at is None:
                return observation
    return None


def _observation(scene: Scene, onset: Onset) -> Observation:
    is_hub = onset.symptom is Symptom.HUB
    return Observation(
        kind=Kind.SENSOR_FAULT,
        topic=f"{Kind.SENSOR_FAULT}:{onset.symptom}:{'' if is_hub else onset.keys[0]}",
        subject=Subject() if is_hub else Subject(onset.keys[0]),
        detected_at=onset.at,
        evidence_level=scene.history.evidence_level(onset.keys, onset.start - HOUR, onset.at),
        entities=onset.keys,
        started_at=onset.start,
        details={"symptom": onset.symptom.value},
        message=_message(onset),
    )


def _message(onset: Onset) -> Message:
    values = {"entity": onset.keys[0], "since": onset.start}
    if onset.symptom is Symptom.HUB:
        return Message.of("finding.fault.hub", others=len(onset.witnesses) - 1, **values)
    if len(onset.keys) > 1:
        others, symptom = len(onset.keys) - 1, onset.symptom.value
        return Message.of("finding.fault.several", others=others, symptom=symptom, **values)
    if onset.symptom is Symptom.SILENT:
        return Message.of("finding.fault.silent", witnesses=onset.witnesses, **values)
    if onset.symptom is Symptom.FROZEN:
        return Message.of("finding.fault.frozen", most=onset.usual, **values)
    if onset.symptom is Symptom.UNAVAILABLE:
        return Message.of("finding.fault.unavailable", most=onset.usual or None, **values)
    return Message.of("finding.fault.ghosts", **values)


def _close_explained(scene: Scene, at: float) -> None:
    """End the dormancies and deviations that rest only on what faulty sensors showed."""
    faulty = open_faults(scene)

    def is_explained(keys: tuple[int, ...]) -> bool:
        return bool(keys) and all(key in faulty for key in keys)

    for observation in scene.ledger.all_ongoing():
        if observation.kind is Kind.DORMANT and is_explained(observation.entities):
            scene.ledger.close(observation, max(at, observation.detected_at), EXPLAINED)
    for observation, episode in open_episodes(scene):
        # That something is out of reach stays true.
        if observation.kind is not Kind.LAYOUT_CHANGED:
            for source, part in episode.parts.items():
                if part.end is None and is_explained(part.entities):
                    end_part(scene, observation.id, source, max(at, part.start), EXPLAINED)

"""The observation that comings and goings open, with the situation as its topic."""

from ...model.clock import DAY
from ...model.findings import Json, Kind, Observation, Subject
from ...model.messages import Message
from ...model.situations import Concern, Situation
from ...scene import Scene
from ...scoring.normal import Acceptance

# The most that an alert can name and still say where to look.
MOST_NAMED = 4


def topic_of(situation: Situation) -> str:
    """The topic of a situation's observations."""
    return f"comings:{situation}"


def on_record(scene: Scene, situation: Situation) -> list[Observation]:
    """A situation's observations, open or closed."""
    topic = topic_of(situation)
    return [row for row in scene.ledger.observations.values() if row.topic == topic]


def is_called_normal(scene: Scene, observation: Observation) -> bool:
    """Whether the user has accepted or dismissed it."""
    return observation.id in scene.shelf(Acceptance) or scene.ledger.is_dismissed(observation.id)


def report(
    scene: Scene,
    situation: Situation,
    message: Message,
    keys: list[int],
    period: tuple[float, float],
    window_days: int,
    *,
    is_concern: bool = True,
) -> Observation:
    """Open an observation of a `period`, which runs from its start to its detection.

    It was judged against the `window_days` before.
    """
    (start, at), about = period, tuple(dict.fromkeys(keys))[:MOST_NAMED]
    is_of_door = situation is Situation.DOOR_AT_ODD_HOUR
    return scene.ledger.open(
        Observation(
            Kind.UNUSUALLY_ACTIVE,
            topic_of(situation),
            Subject(about[0]) if is_of_door else Subject(),
            at,
            evidence_level=scene.history.evidence_level(about, start, at),
            entities=about,
            started_at=start,
            details=_details(scene, situation, start, at)
            | {"baseline": _baseline(scene, situation, about[0], start, window_days)},
            message=message,
            concern=Concern(situation, at, about) if is_concern else None,
        )
    )


def _details(scene: Scene, situation: Situation, start: float, at: float) -> Json:
    """With each field that automations can count on in an `unusually_active`.

    It happened once where it should not at all, and reached its threshold by doing so.
    """
    home, away = scene.history.presence(start, at)
    return {
        "situation": situation.value,
        "presence": "home" if home else "away" if away else "unknown",
        "still_learning": False,
        "expected": {"low": 0, "high": 0},
        "seen": 1,
        "unit": None,
        "magnitude": 1.0,
        "peak_magnitude": 1.0,
        "most_similar_day": None,
        "also": [],
    }


def _baseline(scene: Scene, situation: Situation, key: int, until: float, days: int) -> Json:
    seen = scene.history.observed(key, until - days * DAY, until) - scene.history.excluded
    return {
        "kind": "occupancy",
        "measure": situation.value,
        "learned_from": scene.clock.iso(float(seen.starts.min(initial=until))),
        "learned_at": scene.clock.iso(until),
        "sample_days": int(seen.seconds // DAY),
    }

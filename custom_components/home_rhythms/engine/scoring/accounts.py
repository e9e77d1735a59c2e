"""What a baseline says in an episode: how things are while it deviates, and then their worst."""

from dataclasses import dataclass

from ..model.clock import date_of
from ..model.findings import Json
from ..model.messages import Message
from ..scene import Scene
from .traces import Evidence, Trace


@dataclass(frozen=True, slots=True)
class Account:
    """One baseline's message about one moment, with the same figures as JSON."""

    message: Message
    score: float
    measure: str
    figures: Json
    lasted_seconds: float | None

    @classmethod
    def of(cls, evidence: Evidence, score: float) -> "Account":
        """The account of one moment's evidence and score."""
        low, high = map(_plain, evidence.expected)
        figures = {
            "unit": evidence.unit,
            "expected": {"low": low, "high": high},
            "seen": _plain(evidence.seen),
            **evidence.more,
        }
        return cls(evidence.message, score, evidence.measure, figures, evidence.lasted_seconds)

    def or_worse(self, earlier: "Account | None") -> "Account":
        """This account, unless the earlier one tells of something worse."""
        if earlier is None:
            return self
        if self.lasted_seconds and earlier.lasted_seconds and self.measure == earlier.measure:
            return self if self.lasted_seconds >= earlier.lasted_seconds else earlier
        return self if self.score >= earlier.score else earlier


def opening_details(scene: Scene, trace: Trace, evidence: Evidence, score: float) -> Json:
    """Those of an observation's details that stay as they were when it was noticed."""
    day = evidence.similar_day
    return {
        "baseline": {
            "kind": evidence.baseline,
            "learned_from": scene.clock.iso(evidence.learned_from),
            "learned_at": scene.clock.iso(trace.learned_at),
            "sample_days": int(evidence.sample_days),
        },
        "magnitude": round(score, 1),
        "peak_magnitude": round(score, 1),
        "most_similar_day": None if day is None else date_of(day).isoformat(),
        "also": [],
    }


def current_details(details: Json, account: Account) -> Json:
    """The details, with the figures that the account's message has."""
    baseline = {**details["baseline"], "measure": account.measure}
    return {**details, **account.figures, "baseline": baseline}


def _plain(value: float) -> float:
    return round(float(value), 3) + 0.0  # The sum turns -0.0 into 0.0.

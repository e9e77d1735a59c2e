"""What is learned about how an event type recurs."""

from dataclasses import dataclass
from typing import ClassVar

from ...model.clock import hhmm
from ...model.entities import EventType
from ...model.findings import Json
from ...scene import Scene
from ...stats.flurries import MIN_OCCASIONS
from ...stats.usual_times import UsualTime

# Raise it with any change of method: every rhythm is then learned again.
RULE_VERSION = 1
# A habit that is left out more often than this is no longer "skipped now and then".
MAX_SKIP_SHARE = 1 / 3
IRREGULAR = "irregular_recurring"


@dataclass(frozen=True, slots=True)
class Shape:
    """How an event type recurs: by the clock, at a steady interval, or at random."""

    pattern_type: str
    mean_seconds: float
    std_seconds: float
    occasions: int
    usual_times: tuple[UsualTime, ...] = ()
    """The main one first."""
    by_clock: bool = False
    """It is due at its usual times, whenever it last happened."""
    steady: bool = True
    """It is due at all, so that a time without it is a miss."""
    present_times: tuple[tuple[UsualTime, ...], ...] = ()
    """If it goes by the clock: each of `usual_times` as it is now, with any weekend's apart."""

    @property
    def told_times(self) -> tuple[UsualTime, ...]:
        """The times that users are told, the main one first. `usual_times` are for judging."""
        return tuple(row for times in self.present_times for row in times) or self.usual_times

    @property
    def variation(self) -> float:
        """The coefficient of variation of the intervals."""
        return self.std_seconds / self.mean_seconds

    @property
    def weekdays(self) -> tuple[int, ...]:
        usual = {day for occasion in self.usual_times for day in occasion.weekdays}
        return tuple(sorted(usual or range(7)))


@dataclass(frozen=True, slots=True)
class Patience:
    """How long a rhythm may be silent before it is called dormant."""

    seconds: float
    """Of time in which it could have been seen."""
    misses: int = 0
    """How many due windows in a row it must also have missed, if it is steady."""
    skip_share: float = 0.0


@dataclass(frozen=True, slots=True)
class UsualCounts:
    """How often it happens in three days."""

    mean: float
    percentile_90: float
    burst: int
    """The least count that is both above that percentile and beyond chance."""


@dataclass(frozen=True, slots=True)
class Rhythm:
    """All that is stored of how one event type recurs."""

    SHELF: ClassVar[str] = "rhythm"

    event: EventType
    entities: tuple[int, ...]
    shape: Shape
    patience: Patience | None
    """None while too little is known to call it dormant."""
    counts: UsualCounts | None
    goes_on_when_away: bool
    first_seen: float
    """The first of the events that it rests on."""
    last_seen: float
    """The last of them. There may have been more since."""
    first_detected_at: float
    updated_at: float
    version: int = RULE_VERSION

    @property
    def confidence(self) -> float:
        """From 0 to 1: it grows with the occasions seen, and falls with skips and variation."""
        evidence = self.shape.occasions / (self.shape.occasions + MIN_OCCASIONS)
        kept = 1 - self.patience.skip_share if self.patience else 1
        return evidence * kept / (1 + self.shape.variation) ** 2


def shelf_id(event: EventType) -> str:
    """The id under which an event type's rhythm and review are stored."""
    return f"{event.key}:{event.word}"


def rhythms(scene: Scene) -> list[Rhythm]:
    """The rhythms of followed entities, of the types that are switched on."""
    followed, types = scene.history.entities, scene.settings.rhythm_types
    return [
        rhythm
        for rhythm in scene.shelf(Rhythm).values()
        if rhythm.event.key in followed and rhythm.shape.pattern_type in types
    ]


def rhythm_of(scene: Scene, event: EventType) -> Rhythm | None:
    """An event type's rhythm, if it has one."""
    return scene.shelf(Rhythm).get(shelf_id(event))


def usual_time_json(usual: UsualTime) -> Json:
    """An occasion, as responses give it."""
    return {
        "time": hhmm(usual.time),
        "from": hhmm(usual.start),
        "to": hhmm(usual.end),
        "weekdays": list(usual.weekdays),
    }

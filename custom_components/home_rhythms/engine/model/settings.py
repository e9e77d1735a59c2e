"""Everything that a user can set, with its default."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

RHYTHM_TYPES = ("daily", "weekly", "monthly", "quarterly", "annual", "irregular_recurring")
# Keeps the boost for being about due a small part of a rhythm's rank, unless the user overrides it.
MAX_SALIENCE_WEIGHT = 0.10


class WatchKind(StrEnum):
    """What a watch asks: by a time of day, soon after another event, or again and again.

    `got_up` is by a time of day too, and `sequence` is soon after its opening steps.
    """

    BY_TIME = "by_time"
    FOLLOWS = "follows"
    RECURS = "recurs"
    GOT_UP = "got_up"
    SEQUENCE = "sequence"

    @property
    def is_daily(self) -> bool:
        """Whether it is due by a time of day."""
        return self in (WatchKind.BY_TIME, WatchKind.GOT_UP)

    @property
    def has_start(self) -> bool:
        """Whether other events start the wait."""
        return self in (WatchKind.FOLLOWS, WatchKind.SEQUENCE)


@dataclass(frozen=True, slots=True)
class Watch:
    """A routine that the user asked to have watched.

    An event is written `<entity_id>:<word>`. A bare entity id stands for any of its events.
    """

    id: str
    name: str
    kind: WatchKind
    events: tuple[str, ...]
    """Any one of these completes the routine. `got_up` has none."""
    after: tuple[str, ...] = ()
    """`follows`: any one of these starts the wait. `sequence`: all of them do, in order."""
    within_minutes: float | None = None
    """`follows`, `sequence` and `recurs`: how long to wait. None learns it."""
    deadline_seconds: int | None = None
    """`by_time`, `got_up`: a fixed deadline, after midnight. None learns one for each weekday."""
    from_seconds: int | None = None
    """`by_time`: the time of day from which an event counts. None learns it."""
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4, 5, 6)
    presence: tuple[str, ...] = ()
    """Entity ids of those who should be home. Empty: nobody's presence counts."""
    active_since: float = 0.0
    """When it was created or last edited. It raises nothing that was due earlier."""
    until_seconds: int | None = None
    """`sequence`: it can begin only from `from_seconds` to this time. None is midnight."""
    step_seconds: tuple[float, ...] = ()
    """`sequence`: for each of `after` but the first, how soon it follows the one before."""


@dataclass(frozen=True, slots=True)
class Settings:
    """The options, with their defaults. docs/configuration.md says what each does."""

    enabled: bool = True
    interval_hours: int = 24
    stale_after_intervals: int = 3
    retention_days: int = 400
    battery_low_percent: float = 20.0
    away_entity: str | None = None
    """Tells that the home is away, in place of the `person` entities."""

    max_lag_minutes: float = 30.0
    min_occurrences: int = 5
    alpha: float = 0.05
    validation_hours: float = 24.0
    discovery_days: int = 28

    rhythm_types: tuple[str, ...] = RHYTHM_TYPES
    max_variation: float = 0.30
    dormancy: bool = True
    bursts: bool = True
    predict_next_window: bool = False
    salience_weight: float = MAX_SALIENCE_WEIGHT
    salience_override: bool = False
    """Lets the weight exceed `MAX_SALIENCE_WEIGHT`."""
    watches: tuple[Watch, ...] = ()

    false_alarms_per_month: float = 4.0

    decay_rate: float = 0.05
    decay_rates: Mapping[str, float] = field(default_factory=dict)
    """Rates for single kinds of fact, by predicate."""

    visits_expected: bool = False
    """Someone in the house while everyone is away is then notable, and not urgent."""

    bedrooms: tuple[str, ...] = ()
    """The ids of the areas where the residents sleep. Empty: work them out."""
    bathrooms: tuple[str, ...] = ()
    """The ids of the areas with a toilet. Empty: work them out."""
    bed_sensors: tuple[str, ...] = ()
    """The entity ids of sensors that are on while someone is in bed. Empty: work them out."""
    residents: int = 0
    """How many people live here. 0: as many as there are `person` entities."""

"""What a baseline hands to the scorer."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..model.arrays import Floats, Ints
from ..model.clock import DAY, HOUR
from ..model.findings import Json, Kind, Subject
from ..model.messages import Message
from ..model.readings import SLOT_SECONDS
from ..model.situations import Concern


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why one moment was surprising."""

    message: Message
    baseline: str
    """The kind of baseline that was left, such as `occupancy` or `signature`."""
    measure: str
    unit: str | None
    expected: tuple[float, float]
    seen: float
    started_at: float
    """When the change seems to have begun. From then on, nothing is learned as normal."""
    learned_from: float
    """The start of the history that the baseline rests on."""
    sample_days: int
    similar_day: int | None
    more: Json = field(default_factory=dict)
    areas: tuple[str, ...] = ()
    """Those that it touched at that moment, beyond the trace's own."""
    lasted_seconds: float | None = None
    """Where it tells of how long something has lasted: longer is worse, whatever the score."""


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """One baseline's scores since the last check.

    Each score must rest only on what was known at its time, and be handed over once.
    """

    source: str
    """The baseline's lasting name, unique among all baselines."""
    kind: Kind
    topic: str
    """Baselines that deviate together under one topic share one observation."""
    subject: Subject
    entities: tuple[int, ...]
    times: Floats
    scores: Floats
    """Surprise divided by its threshold, so that 1 opens an episode. NaN is not observed."""
    explain: Callable[[float], Evidence]
    """Called with one of `times` whose score is 1 or more."""
    learned_at: float
    """When the baseline was fitted. After a new normal it is not heard until fitted again."""
    areas: tuple[str, ...] = ()
    step_seconds: float = SLOT_SECONDS
    calm_below: float = 0.6
    calm_seconds: float = 3 * HOUR
    """The episode ends after this much observed time in a row below `calm_below`."""
    becomes_normal: bool = True
    """Whether lasting long enough makes it the normal, without the user's word."""
    repeats_become_normal: bool = False
    """Whether short episodes that keep coming back do, as a household's new habit would."""
    longest_habit_seconds: float = DAY
    """A longer episode is not one of those."""
    leads: bool = False
    """On joining an episode, it takes over the subject, the message and the evidence.

    An episode that was detected before its own change began is superseded by a new one instead,
    so that an old and small deviation never hides a new and large one.
    """
    concern: Callable[[float], Concern | None] | None = None
    """Called with each of `times` whose score is 1 or more: is it worth an alert by then?"""


def most_similar_day(seen: Floats, normal: Floats, days: Ints) -> int | None:
    """The one of `days` whose row of `normal` is nearest to `seen`; the latest, in a tie.

    NaN is not observed. A day must share at least half of what was seen.
    """
    gaps = np.abs(normal - seen)
    shared = (~np.isnan(gaps)).sum(axis=1)
    comparable = shared >= max((~np.isnan(seen)).sum() / 2, 1)
    if not comparable.any():
        return None
    distances = np.nansum(gaps[comparable], axis=1) / shared[comparable]
    return int(days[comparable][distances == distances.min()].max())

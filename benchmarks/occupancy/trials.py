"""One home lived through once, with two emergencies tried on every night that allows them."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.occupancy.activity import Calendar
from home_rhythms_engine.detectors.occupancy.baseline import Aspect, Baseline
from home_rhythms_engine.detectors.occupancy.checking import score
from home_rhythms_engine.detectors.occupancy.signs_of_life import SignsOfLife, read_signs_of_life
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, WEEK, Clock
from home_rhythms_engine.model.findings import DEVIATIONS
from home_rhythms_engine.model.readings import SLOT_SECONDS
from home_rhythms_engine.model.settings import Settings

from .variants import first_row_at

LEARNING_DAYS = 14
EVENING_SLOTS = 2 * HOUR // SLOT_SECONDS


@dataclass
class Outcome:
    weeks: float = 0.0
    alarms: Counter[str] = field(default_factory=Counter)
    """In the untouched home, by kind and by whether the home or an area raised them."""
    quiet_hours: list[float] = field(default_factory=list)
    """For each night: the hour of the day at which nobody getting up was noticed, or infinity."""
    active_hours: list[float] = field(default_factory=list)

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            self.weeks + other.weeks,
            self.alarms + other.alarms,
            self.quiet_hours + other.quiet_hours,
            self.active_hours + other.active_hours,
        )

    @property
    def weekly_alarms(self) -> float:
        return self.alarms.total() / self.weeks


def evaluate(recording: Recording, settings: Settings) -> Outcome:
    start, until = first_row_at(recording), recording.last_row_at
    learned = start + LEARNING_DAYS * DAY
    engine = replay.load(recording, until, settings, ["occupancy"])
    signs = read_signs_of_life(engine.scene(until), start)
    outcome = Outcome((until - learned) / WEEK)
    clock = engine.clock
    for now, _ in engine.steps(until):
        night = _Night(
            signs, clock, clock.day(now), settings, [*engine.store.shelf(Baseline).values()]
        )
        if now > learned and night.slot(13) <= signs.stop and night.is_slept_at_home():
            outcome.quiet_hours.append(night.nobody_gets_up())
            outcome.active_hours.append(night.up_all_night())
    if engine.progress and engine.progress.failures:
        raise RuntimeError(engine.progress.failures)
    outcome.alarms.update(
        f"{row.kind.removeprefix('unusually_')} {'area' if row.subject.area else 'home'}"
        for row in engine.scene(until).ledger.observations.values()
        if row.kind in DEVIATIONS and row.detected_at > learned
    )
    return outcome


def frozen(real: SignsOfLife, slot: int) -> SignsOfLife:
    """A copy in which nothing changes from this slot on."""
    signs = SignsOfLife(real.first, real.keys, *(column.copy() for column in real.columns))
    cut = slot - signs.first
    signs.fired[:, cut:], signs.moved[:, cut:] = False, 0
    for column in (signs.held, signs.seen, signs.home, signs.away):
        column[..., cut:] = column[..., cut : cut + 1]
    return signs


@dataclass(frozen=True)
class _Night:
    """A night altered slot by slot, and scored against the baselines as they then stood."""

    signs: SignsOfLife
    clock: Clock
    day: int
    settings: Settings
    baselines: list[Baseline]

    def slot(self, hour: float, day: int | None = None) -> int:
        return int(self.clock.at(day or self.day, hour * HOUR) // SLOT_SECONDS)

    def is_slept_at_home(self) -> bool:
        morning = self.signs.between(self.slot(2), self.slot(13))
        return not morning.away[0] and morning.fired.any(axis=1).sum() >= 3

    def nobody_gets_up(self) -> float:
        """Nothing changes from 02:00. It must be noticed by 13:00."""
        return self._noticed(self._frozen(2, 13), Aspect.QUIET, 2)

    def up_all_night(self) -> float:
        """The liveliest 18:00 to 20:00 so far recurs from 03:00. It must be noticed by 05:30."""
        days = range(self.clock.day(self.signs.first * SLOT_SECONDS) + 1, self.day)
        evenings = [self.signs.between(self.slot(18, d), self.slot(20, d)).fired for d in days]
        signs = self._frozen(3, 5.5)
        begin = self.slot(3) - signs.first
        signs.fired[:, begin : begin + EVENING_SLOTS] = max(evenings, key=np.sum)
        return self._noticed(signs, Aspect.ACTIVE, 3)

    def _frozen(self, from_hour: float, to_hour: float) -> SignsOfLife:
        return frozen(self.signs.between(self.slot(-48), self.slot(to_hour)), self.slot(from_hour))

    def _noticed(self, signs: SignsOfLife, aspect: Aspect, from_hour: float) -> float:
        """Only the whole home counts, and only if it crosses its threshold after the change."""
        home = [row for row in self.baselines if row.area is None]
        (scored,) = score(signs, Calendar.of(signs, self.clock), home, self.settings)
        over = scored.scores[aspect][self.slot(from_hour) - signs.first - 1 :] >= 1
        if over[0] or not over.any():
            return np.inf
        return from_hour + int(over.argmax()) * SLOT_SECONDS / HOUR

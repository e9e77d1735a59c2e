"""Which dormancies are worth an alert: a machine that ran by itself, or a dependable daily act.

What people or timers merely stop switching is only logged. The limits are judgements.
"""

from functools import cached_property

import numpy as np

from ...extract.taxonomy import POWER, TRAITS, Reading, source_of
from ...history.signs_of_life import Role, merged_times, movements, role_of
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR, MINUTE, WEEK
from ...model.entities import Entity, EventType, Origin, Site
from ...model.situations import Concern, Situation
from ...scene import Scene
from ...scoring import threshold
from ...stats.daily_profiles import HALF_HOUR
from ...stats.quantiles import quantile
from .dormancy import Lapse, unlikely_run
from .occasions import Occasion
from .rhythm import Rhythm, rhythms

# Dependable is seven days in eight, for three weeks at least.
MOST_SKIPPED, LEAST_DAYS = 1 / 8, 21
# An occasion that is spread over more than this is a busy part of the day, and no fixed act.
WIDEST_OCCASION_SECONDS = 3 * HOUR
# Nobody keeps to the same two minutes every day; a timer does.
TIMER_SECONDS = 2 * MINUTE
# A kettle's or a coffee machine's run. What runs for longer, such as a heater, goes by the season.
BRIEF_RUN_SECONDS = 15 * MINUTE
# Most false alarms are habits that truly changed, so chance gets only this part of the allowance.
SHARE_OF_CHANCE = 1 / 8
# A machine runs at all hours: each quarter of the day has at least this share of its runs.
LEAST_IN_EACH_QUARTER = 0.1
LEAST_RUNS_A_DAY = 2


class Concerns:
    """Judges one cycle's dormancies."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._history = scene, scene.history

    def of_machine(self, rhythm: Rhythm, last_seen: float) -> Concern | None:
        """The concern if it ran by itself, and has stopped abruptly and for long enough."""
        if rhythm.patience is None or not self._runs_by_itself(rhythm, last_seen):
            return None
        history, key = self._history, rhythm.event.key
        share = Situation.MACHINE_FAULT.share / max(self._machines, 1)
        # For one machine at the default sensitivity, this is about the dormancy's own limit.
        limit = threshold(rhythm.patience.seconds / 2, self._scene.settings, share)
        if (history.observed(key, last_seen) - history.excluded).seconds < limit:
            return None
        return Concern(Situation.MACHINE_FAULT, self._scene.now, (key,))

    def of_act(self, rhythm: Rhythm, lapse: Lapse, occasion: Occasion | None) -> Concern | None:
        """The concern if a daily act was dependable, and has stopped while the home is lived in."""
        scene, key = self._scene, rhythm.event.key
        if lapse.hits < LEAST_DAYS or lapse.skips > MOST_SKIPPED * (lapse.hits + lapse.skips):
            return None
        if occasion and not _is_fixed(occasion, scene.entity(key)):
            return None
        a_month = scene.settings.false_alarms_per_month * Situation.ROUTINE_STOPPED.share
        allowed = SHARE_OF_CHANCE * a_month / 30 / max(len(self._acts), 1)
        lived_in = self._count_lived_in(key, lapse)
        if lived_in < max(unlikely_run(lapse.hits, lapse.skips, allowed), 2):
            return None
        return Concern(Situation.ROUTINE_STOPPED, scene.now, (key,))

    def is_daily_act(self, rhythm: Rhythm) -> bool:
        """Whether it is something that a person does at a sensor, on every day of the week."""
        shape, (key, word) = rhythm.shape, rhythm.event
        if shape.pattern_type != "daily" or not shape.steady or len(shape.weekdays) < 7:
            return False
        if rhythm.goes_on_when_away or shape.std_seconds < TIMER_SECONDS:
            return False
        if not (self._is_acted_on(self._scene.entity(key)) and TRAITS[word].is_routine):
            return False
        origins = self._history.events(key, word, rhythm.last_seen - WEEK).origins
        return bool(2 * np.count_nonzero(origins == Origin.AUTOMATION.value) <= len(origins))

    def _is_acted_on(self, entity: Entity) -> bool:
        source, site = source_of(entity), self._history.site(entity.key)
        if entity.domain == "input_button":  # It is there to be pressed when something is done.
            return True
        # Windows and outer doors go by the weather.
        if site is not Site.INDOORS or entity.members or entity.device_class == "window":
            return False
        if source is POWER:
            return entity.key in self._small_appliances
        if source.reading is Reading.PRESSES:
            return entity.domain == "event" and role_of(entity) is not Role.NONE
        return role_of(entity) >= Role.CONTACT or entity.device_class == "vibration"

    @cached_property
    def _acts(self) -> set[int]:
        return {row.event.key for row in rhythms(self._scene) if self.is_daily_act(row)}

    @cached_property
    def _machines(self) -> int:
        found = rhythms(self._scene)
        return len({row.event.key for row in found if self._runs_by_itself(row, row.last_seen)})

    @cached_property
    def _small_appliances(self) -> set[int]:
        """The appliances that people start, and whose runs are brief."""
        found = set()
        for rhythm in rhythms(self._scene):
            if rhythm.event.word == "started" and rhythm.event.key in self._history.appliances:
                end = rhythm.last_seen
                runs = self._history.time_in(*rhythm.event, end - 2 * WEEK, end)
                is_brief = runs and quantile(runs.ends - runs.starts, 0.5) <= BRIEF_RUN_SECONDS
                if is_brief and not self._runs_by_itself(rhythm, end):
                    found.add(rhythm.event.key)
        return found

    def _runs_by_itself(self, rhythm: Rhythm, last_seen: float) -> bool:
        """Whether it ran at all hours and by no timetable, and had not been tailing off."""
        entity = self._scene.entity(rhythm.event.key)
        is_machine = source_of(entity) is POWER or entity.device_class == "running"
        if not is_machine or rhythm.shape.by_clock:
            return False
        times = self._history.times(rhythm.event, last_seen - 2 * WEEK, last_seen)
        if len(times) < 14 * LEAST_RUNS_A_DAY:
            return False
        quarters = (self._scene.clock.wall(times) % DAY // (6 * HOUR)).astype(int)
        at_all_hours = np.bincount(quarters, minlength=4).min() >= LEAST_IN_EACH_QUARTER * len(
            times
        )
        # Heating in spring runs less and less before it stops.
        usual = 3 * DAY / rhythm.shape.mean_seconds
        return bool(at_all_hours and 2 * np.count_nonzero(times > last_seen - 3 * DAY) >= usual)

    def _count_lived_in(self, key: int, lapse: Lapse) -> int:
        """On how many of the missed days the rest of the home was at least half as busy as usual.

        This tells a holiday where no `person` does. With nothing else to go by, all count.
        """
        start = lapse.last_seen - 2 * WEEK
        series = movements(self._history, start, self._scene.allow_stop)
        for other in self._small_appliances:
            series[other] = self._history.times(EventType(other, "started"), start)
        times = merged_times(its for other, its in series.items() if other != key)
        half_hours = np.unique(times // HALF_HOUR) * HALF_HOUR

        def busy(until: Floats) -> Floats:
            return np.asarray(half_hours.searchsorted(until) - half_hours.searchsorted(until - DAY))

        usual = quantile(busy(lapse.last_seen - DAY * np.arange(14.0)).astype(float), 0.5)
        if not usual and _senses_a_room(self._scene.entity(key)):
            return 0  # The only sensor of movement: that is a silence, which is judged as one.
        around = np.minimum(lapse.missed + DAY / 2, self._scene.now)
        return int(np.count_nonzero(2 * busy(around) >= usual))


def _is_fixed(occasion: Occasion, entity: Entity) -> bool:
    """One on workdays stops on days off, and the hours of a room's use shift with the seasons."""
    usual = occasion.usual
    is_narrow = usual.end - usual.start <= WIDEST_OCCASION_SECONDS
    return is_narrow and len(usual.weekdays) == 7 and not _senses_a_room(entity)


def _senses_a_room(entity: Entity) -> bool:
    return role_of(entity) >= Role.MOTION

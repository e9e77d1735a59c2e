"""Opens a trend for each change, keeps it up to date, and closes it."""

from dataclasses import replace

from ...model.clock import DAY, WEEK
from ...model.days import Day, Measure
from ...model.findings import Kind, Observation, Subject
from ...scene import Scene
from ..days import days_between
from .changes import Change, changes_of, details_of, on_record
from .series import Series, read_series, sensor_changes
from .shifts import FEWEST_AFTER, FEWEST_BEFORE, PRESENT_DAYS, Shift, find_shift, shift_alongside
from .wording import first_message, trend_message, with_present

# Half a year: long enough for a creeping change to add up.
WINDOW_DAYS = 182
# A trend stays open for this long at least, unless it goes back. Then it is the new usual.
OPEN_DAYS = 28
# It stays open beyond that while the later half of this many days still leads the earlier by this
# z-score. It is low, since closing too soon would tell one change twice.
CREEPING_DAYS, CREEPING_SCORE = 112, 1.0
# It has gone back when the last days show less than this share of the change. A judgement.
BACK_DAYS, BACK_SHARE = 14, 1 / 3

# Of measures that shift on the same day, the earlier here leads the story.
_ORDER = (
    Measure.NIGHT_TRIPS,
    Measure.GOT_UP,
    Measure.OUTINGS,
    Measure.SECONDS_OUT,
    Measure.WENT_TO_BED,
    Measure.ACTIVE_HOURS,
)
# By the measure that leads a story, those that belong to it: with 1 if they move the same way,
# and with -1 if they move the other way.
_BELONG = {
    Measure.NIGHT_TRIPS: {Measure.ACTIVE_HOURS: 1},
    Measure.GOT_UP: {Measure.WENT_TO_BED: 1, Measure.ACTIVE_HOURS: -1},
    Measure.OUTINGS: {Measure.SECONDS_OUT: 1, Measure.ACTIVE_HOURS: -1},
    Measure.SECONDS_OUT: {Measure.OUTINGS: 1, Measure.ACTIVE_HOURS: -1},
    Measure.WENT_TO_BED: {Measure.GOT_UP: 1, Measure.ACTIVE_HOURS: 1},
    Measure.ACTIVE_HOURS: {},
}


def cycle(scene: Scene) -> None:
    """Review the open trends against the days since, and look for new ones."""
    yesterday = scene.clock.day(scene.now) - 1
    days = days_between(scene, yesterday - WINDOW_DAYS + 1, yesterday)
    if len(days) < FEWEST_BEFORE + FEWEST_AFTER:
        return
    review = _Review(scene, days)
    for trend in review.ongoing():
        review.follow(trend)
    for measure in _ORDER:
        scene.allow_stop()
        review.search(measure)


class _Review:
    """One cycle's look at the days."""

    def __init__(self, scene: Scene, days: list[Day]) -> None:
        self._scene, self._days = scene, days
        self._series = read_series(days, scene.clock)
        self._sensor_changes = sensor_changes(scene, days)
        self._trends = on_record(scene)

    def ongoing(self) -> list[Observation]:
        """The open trends, oldest first."""
        return [trend for trend in self._trends if trend.closed_at is None]

    def follow(self, trend: Observation) -> None:
        """Close a trend that has gone back or settled. Else update its figures once a week."""
        scene, changes = self._scene, changes_of(trend)
        main, clock = changes[0], scene.clock
        after, sign = self._series[main.measure].since(main.since), _sign(main)
        if len(after.since(clock.day(trend.detected_at))) >= FEWEST_AFTER and (
            sign * (after[-BACK_DAYS:].level - main.old) < BACK_SHARE * abs(main.new - main.old)
        ):
            until = int(after.days[1 + (sign * after.scores()[1:]).argmin()])
            ended = [self._as_now(replace(change, until=until)) for change in changes]
            self._retell(trend, ended, "ended")
            return
        today = clock.day(scene.now)
        age = today - clock.day(trend.detected_at)
        lately = after.since(today - CREEPING_DAYS)
        creeping = len(lately) > 1 and sign * lately.scores()[len(lately) // 2] >= CREEPING_SCORE
        if age >= OPEN_DAYS and not creeping:
            self._retell(trend, [self._as_now(change) for change in changes], "became_normal")
        elif age and age % (WEEK // DAY) == 0:
            self._retell(trend, self._with_others([self._as_now(change) for change in changes]))

    def search(self, measure: Measure) -> None:
        """If the measure has shifted, add that to the story that it belongs to, or begin one."""
        scene, series = self._scene, self._untold(measure)
        shift = None if series is None else find_shift(series, scene.clock, self._sensor_changes)
        if shift is None:
            return
        change = _change(shift)
        for trend in self.ongoing():
            if _belongs(change, (changes := changes_of(trend))[0]):
                self._retell(trend, [*changes, change])
                return
        if earlier := self._continued_by(change):
            main, *others = changes_of(earlier)
            reopened = replace(earlier, closed_at=None, resolution=None)
            self._retell(reopened, [replace(self._as_now(main), gradual=True), *others])
            return
        changes, start = self._with_others([change]), scene.clock.at(change.since)
        keys = tuple(sorted({key for day in self._days for key in day.entities}))
        trend = Observation(
            Kind.TREND,
            f"trend:{measure}:{change.direction}",
            Subject(),
            scene.now,
            evidence_level=scene.history.evidence_level(keys, start),
            entities=keys,
            started_at=start,
            message=first_message(shift.before, household=self._days[-1].household),
        )
        scene.ledger.open(self._told(trend, changes))
        self._trends = on_record(scene)

    def _continued_by(self, change: Change) -> Observation | None:
        """The trend that had only paused, if this change takes it further within weeks."""
        for trend in self._trends[::-1]:
            if (main := changes_of(trend)[0]).measure is change.measure:
                soon = change.since <= self._scene.clock.day(trend.closed_at or 0) + OPEN_DAYS
                further = main.until is None and main.direction == change.direction
                return trend if soon and further else None
        return None

    def _untold(self, measure: Measure) -> Series | None:
        """The days whose level no trend has told of, or None while a trend of the measure is open.

        A change that stayed begins them anew, and one that went back is cut out of them.
        """
        series = self._series[measure]
        for trend in self._trends:
            for change in (one for one in changes_of(trend) if one.measure is measure):
                if trend.closed_at is None:
                    return None
                if change.until is None:
                    settled = self._scene.clock.day(trend.closed_at) - OPEN_DAYS
                    series = series.since(max(change.since, settled))
                else:
                    series = series.without(change.since, change.until - 1)
        return series

    def _with_others(self, changes: list[Change]) -> list[Change]:
        """A story's changes, and those of the measures that have shifted along with it."""
        main, others = changes[0], []
        for measure in _BELONG[main.measure]:
            series = self._untold(measure)
            shift = series and shift_alongside(series, main.since, gradual=main.gradual)
            if shift and _belongs(change := _change(shift), main):
                others.append(change)
        return changes + others

    def _present(self, change: Change) -> Series:
        """The latest days at the new level."""
        last = self._days[-1].day if change.until is None else change.until - 1
        return self._series[change.measure].between(change.since, last)[-PRESENT_DAYS:]

    def _as_now(self, change: Change) -> Change:
        """The change with the present level as its new one, unless that would turn it round."""
        present = self._present(change)
        if not present or (present.level - change.old) / (change.new - change.old) < BACK_SHARE:
            return change
        return replace(change, new=present.level)

    def _retell(self, trend: Observation, changes: list[Change], ending: str | None = None) -> None:
        scene, trend = self._scene, self._told(trend, changes)
        if ending:
            scene.ledger.close(trend, scene.now, ending)
        else:
            scene.ledger.update(trend)
        self._trends = on_record(scene)

    def _told(self, trend: Observation, changes: list[Change]) -> Observation:
        """The trend with the details and the message of these changes."""
        assert trend.message
        main, message = changes[0], trend_message(changes, trend.message)
        is_new_level = not trend.details or main.new != changes_of(trend)[0].new
        if is_new_level:
            message = with_present(message, self._present(main))
        return replace(trend, message=message, details=details_of(changes))


def _change(shift: Shift) -> Change:
    before, old = shift.before, shift.before.level
    first, since = int(before.days[0]), int(shift.after.days[0])
    return Change(before.measure, old, old + shift.size, first, since, shift.gradual)


def _sign(change: Change) -> int:
    return 1 if change.new > change.old else -1


def _belongs(change: Change, main: Change) -> bool:
    return _BELONG[main.measure].get(change.measure) == _sign(change) * _sign(main)

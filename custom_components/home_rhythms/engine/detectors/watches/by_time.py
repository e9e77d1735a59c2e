"""Any of these events, or getting up, by a time of day."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE, SATURDAY, is_weekend, weekday
from ...model.days import Measure
from ...model.settings import WatchKind
from ...model.spans import Spans
from ...stats.quantiles import quantile
from ...stats.usual_times import daily_occasions, typical_time, usual_time
from ..days import days_between
from .counts_from import opening
from .rounds import MAX_BLIND_SHARE, RESTART_SECONDS, Round, Visibility
from .watched import Watched

# Eight of each weekday.
LEARNING_DAYS = 56
# A weekday is known from this many of its own, or of its kind (working days, or the weekend).
MIN_DAYS = 4
# In standard deviations: with times that scatter normally, it is passed about once a year.
MARGIN_DEVIATIONS = 3.5
# People are more often very late than very early, so the margin is also at least this many times
# the second latest day's delay. A judgement: higher gives later deadlines and fewer false alarms.
SEEN_TWICE_MARGIN = 1.25
# However punctual a routine has been, half an hour later is not yet late.
MIN_MARGIN_SECONDS = 30 * MINUTE
# Deadlines are rounded up to this, so that they read well and seldom change.
DEADLINE_STEP_SECONDS = 5 * MINUTE


@dataclass(frozen=True, slots=True)
class Plan:
    """One day's times, in wall-clock seconds after its midnight."""

    opens: float
    deadline: float | None = None
    earliest: float | None = None
    """Before this it hardly ever happens, so sensors need not have seen."""
    unusual: bool = False
    """It does not usually happen on this weekday."""
    usual: tuple[float, float] | None = None
    """When it usually happens on such a day, as far as that is before the deadline."""


def rounds(watched: Watched, start: float) -> list[Round]:
    """One round for each day, from the one that was running at `start` to tomorrow's."""
    clock = watched.scene.clock
    days = range(clock.day(start) - 1, clock.day(watched.scene.now) + 2)
    plans = [plan_for(watched, day) for day in days]
    opens = [clock.at(day, plan.opens) for day, plan in zip(days, plans, strict=True)]
    times = watched.moments(watched.events, opens[0], np.inf)
    return [
        round_of(watched, day, plan, _first(times, begins, ends), begins, ends)
        for day, plan, begins, ends in zip(days, plans, opens, [*opens[1:], np.inf], strict=True)
        if ends > start
    ]


def plan_for(watched: Watched, day: int) -> Plan:
    """A day's opening time and deadline.

    They are learned from the days up to the one before yesterday, as a round can open the day
    before.
    """
    plan: Plan | None = watched.learned.get(day)
    if plan is None:
        until = watched.scene.clock.at(day - 1)
        if watched.watch.kind is WatchKind.GOT_UP:
            plan = _learn_getting_up(watched, day)
        else:
            plan = _learn(watched, weekday(day), until)
        if until <= watched.scene.now:
            watched.learned[day] = plan
    return plan


def round_of(
    watched: Watched, day: int, plan: Plan, done_at: float | None, opens: float, ends: float
) -> Round:
    """A day's round, by its plan."""
    clock = watched.scene.clock
    if weekday(day) not in watched.watch.weekdays:
        return Round(opens, None, ends, done_at, day_off="not_today")
    if plan.deadline is None:
        return Round(
            opens, None, ends, done_at, day_off="not_usual_today" if plan.unusual else None
        )
    deadline = clock.at(day, plan.deadline)
    see_from = opens if plan.earliest is None else clock.at(day, plan.earliest)
    return Round(
        opens,
        deadline,
        ends,
        done_at,
        lambda seen_since: (see_from, deadline) if seen_since <= see_from else None,
        blind_seconds=min(RESTART_SECONDS, MAX_BLIND_SHARE * (deadline - see_from)),
        needs_home_at_deadline=True,
        usual=plan.usual and (clock.at(day, plan.usual[0]), clock.at(day, plan.usual[1])),
    )


def _first(times: Floats, start: float, end: float) -> float | None:
    later = times[times.searchsorted(start) :]
    return float(later[0]) if len(later) and later[0] < end else None


def _learn_getting_up(watched: Watched, day: int) -> Plan:
    """From the days on record. Those that do not tell it are unknown, and not days without."""
    scene = watched.scene
    past = days_between(
        scene, day - 1 - LEARNING_DAYS, min(day - 2, scene.clock.day(scene.now) - 1)
    )
    past = [row for row in past if row.got_up is not None and not row.set_aside]
    weekdays = np.array([weekday(row.day) for row in past], np.int64)
    began = np.array([row.value(Measure.GOT_UP, scene.clock) for row in past], float)
    deadline: float | None = watched.watch.deadline_seconds
    if deadline is None and (deadline := _deadline(weekdays, began, weekday(day))) is None:
        return Plan(0)
    deadline = min(deadline, DAY - MINUTE)
    earliest = None
    if len(began) >= MIN_DAYS:
        earliest = max(min(_earliest(began), deadline - HOUR), 0)
    return Plan(
        0, deadline, earliest, usual=_usual_window(weekdays, began, weekday(day), 0, deadline)
    )


def _earliest(began: Floats) -> float:
    """A margin before the earliest day in twenty."""
    return quantile(began, 0.05) - MIN_MARGIN_SECONDS


def _learn(watched: Watched, today: int, until: float) -> Plan:
    watch, scene = watched.watch, watched.scene
    # Learning ends at the last event, so that a routine which has stopped is not unlearned.
    end = min((watched.last_done(until) or until) + DAY, until, scene.now)
    start = max(end - LEARNING_DAYS * DAY, scene.history.kept_since)
    times = watched.moments(watched.events, start, end)
    wall = scene.clock.wall(times[~scene.history.excluded.contains(times)])
    fixed: float | None = watch.deadline_seconds
    opens = opening(wall, fixed) if watch.from_seconds is None else watch.from_seconds
    if fixed is not None and fixed <= opens:
        fixed += DAY
    if not len(wall):
        return Plan(opens, fixed)
    days, began = _past_days(watched, wall, opens, start, end)
    happened = ~np.isnan(began)
    earliest = None
    if np.count_nonzero(happened) >= MIN_DAYS:
        # Below, it is kept an hour before the deadline.
        earliest = max(_earliest(began[happened]), opens)

    def plan(deadline: float) -> Plan:
        usual = _usual_window(weekday(days[happened]), began[happened], today, opens, deadline)
        see_from = earliest and max(min(earliest, deadline - HOUR), opens)
        return Plan(opens, deadline, see_from, usual=usual)

    if fixed is not None:
        return plan(fixed)
    own = happened[weekday(days) == today]
    if np.count_nonzero(happened) >= MIN_DAYS and len(own) and own.mean() < 0.5:
        return Plan(opens, unusual=True)
    if (deadline := _deadline(weekday(days[happened]), began[happened], today)) is None:
        return Plan(opens)
    return plan(min(deadline, opens + DAY - HOUR))


def _usual_window(
    weekdays: Ints, began: Floats, today: int, opens: float, deadline: float
) -> tuple[float, float] | None:
    """When it usually happens on days of today's kind, if that is known and before the deadline."""
    began = began[is_weekend(weekdays) == (today >= SATURDAY)]
    if len(began) < MIN_DAYS or (typical := typical_time(began)) >= deadline:
        return None
    usual = usual_time(began, began)
    midnight = round(typical) - usual.time
    return max(usual.start + midnight, opens), min(usual.end + midnight, deadline)


def _past_days(
    watched: Watched, wall: Floats, opens: float, start: float, end: float
) -> tuple[Ints, Floats]:
    """The days that can be learned from, and when it first happened on each, or NaN."""
    scene = watched.scene
    found = daily_occasions(wall, opens)
    days = np.arange(found.days[0], found.days[-1] + 1)
    began = np.full(len(days), np.nan)
    began[found.days - days[0]] = found.began
    # A day counts if the sensors saw, and someone was in, from about the usual time to its own.
    usual = typical_time(found.began)
    froms = scene.clock.moments(days * DAY + np.fmin(began, usual) - MIN_MARGIN_SECONDS)
    tos = scene.clock.moments(days * DAY + np.where(np.isnan(began), usual + HOUR, began))
    visibility = Visibility(watched, start)
    seen = Spans.of([(start, end)]) - scene.history.excluded
    for key, its in visibility.by_sensor.items():
        # A sensor that was added later does not undo what the others had shown.
        seen &= its | Spans.of([(-np.inf, scene.history.first_seen(key) or np.inf)])
    fair = seen.seconds_between(froms, tos) >= (1 - MAX_BLIND_SHARE) * (tos - froms)
    fair &= (began <= usual) | ~visibility.away.contains(scene.clock.moments(days * DAY + usual))
    return days[fair], began[fair]


def _deadline(weekdays: Ints, began: Floats, today: int) -> float | None:
    """The weekday's usual time, and a margin from the spread among days of its kind."""
    kind = is_weekend(weekdays) == (today >= SATURDAY)
    weekdays, began = weekdays[kind], began[kind]
    own = began[weekdays == today]
    if len(began) < MIN_DAYS or not len(own):
        return None
    usual = np.full(7, typical_time(began))
    for day in set(weekdays.tolist()):
        if len(its := began[weekdays == day]) >= MIN_DAYS:
            usual[day] = typical_time(its)
    apart = np.sort(began - usual[weekdays])
    # A trimmed standard deviation: leaving out the widest tenth keeps one odd day from setting the
    # margin. For normal data that gives 0.79 of the true value, which 1.27 makes up for. The last
    # factor is a judgement, which widens the margin while there are few days.
    squares = np.sort(apart**2)[: len(apart) - max(len(apart) // 10, 1)]
    spread = 1.27 * float(np.sqrt(squares.mean())) * (1 + 2 / len(apart))
    seen_twice = SEEN_TWICE_MARGIN * apart[-2] + MIN_MARGIN_SECONDS / 2
    margin = max(MARGIN_DEVIATIONS * spread, seen_twice, MIN_MARGIN_SECONDS)
    deadline = max(usual[today], typical_time(own)) + margin
    return float(np.ceil(deadline / DEADLINE_STEP_SECONDS) * DEADLINE_STEP_SECONDS)

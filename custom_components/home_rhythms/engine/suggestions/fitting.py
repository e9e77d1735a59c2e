"""Fits an automation to one effect, and keeps it only if it is right on days it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..extract.taxonomy import CONTACT, MOTION, PRESENCE, SWITCH, TRAITS, source_of
from ..model.arrays import Floats
from ..model.clock import DAY, MINUTE
from ..model.entities import EventType
from ..stats.quantiles import quantile
from .actions import action_for
from .automation import Automation, Backtest, OnEvent
from .backtest import Verdicts, judge, lead_seconds
from .conditions import fit_conditions, merit
from .machines import lags_after
from .past import Past
from .timetables import TOLERANCE_SECONDS, timetables

# The numbers in this file are judgements, checked on simulated households and two real ones.
# A habit that has moved, or is new, fails over the longer time and is tried over the shorter.
LOOKBACK_SECONDS, _RECENT_SECONDS = 56 * DAY, 21 * DAY
LEAST_DEEDS = 15
# The earlier part of the time is fitted to, and the rest is the test.
_FITTED_SHARE = 0.7
_TEST_RIGHT, _TEST_PRECISION = 5, 0.75
LEAST_PRECISION, _LEAST_RECALL = 0.8, 0.5
# A wrong locking can shut someone out. And after a long wait nearly anything has been done.
_STRICT_PRECISION = 0.95
# So many wrong runs in a row come once in 600 times at the least precision: the habit has stopped.
STOPPED_AFTER_WRONG = 4
# An event can stand for a habit if the deed follows within this long.
_AFTER_EVENT_SECONDS = 5 * MINUTE
# A light that comes on early troubles nobody, and one that goes off early does.
_ENDING_TOLERANCE_SECONDS = MINUTE
_WAITS_SECONDS = tuple(minutes * MINUTE for minutes in (1, 2, 3, 5))
# For rooms in which people sit still.
_LONG_WAITS_SECONDS = (10 * MINUTE, 15 * MINUTE)
# Conditions are sought only for this many of the best triggers.
_MOST_TRIGGERS = 4
# Costs included. An automation with less could not pass the test.
_LEAST_MERIT = 0.6
# Taken off the merit, so that of two triggers that do alike the plainer is chosen.
_SMALL_COST = 0.01
# A run by the clock is right only to within half an hour, so it must do this much better.
_CLOCK_COST = 0.1


def fit(
    past: Past, base: Automation, causes: Sequence[EventType]
) -> tuple[Automation, Backtest] | None:
    """The automation that does what people do, with its backtest, or None if none would.

    `base` has the effect and whatever safety demands, and no triggers yet.
    """
    scene, deeds = past.scene, past.times(base.effect)
    first = float(past.observed(base.effect.key).starts[0])
    search = _Search(past, base)
    starts = [max(first, scene.now - LOOKBACK_SECONDS)]
    if _FITTED_SHARE * (scene.now - starts[0]) >= _RECENT_SECONDS:
        starts.append(scene.now - _RECENT_SECONDS)
    for start in starts:
        scene.allow_stop()
        split = start + _FITTED_SHARE * (scene.now - start)
        if (deeds >= start).sum() < LEAST_DEEDS or (deeds >= split).sum() < _TEST_RIGHT:
            continue
        trial = search.best(causes, start, split, by_clock=True)
        if trial is None or not _passes(search.verdicts(trial).backtest(split, scene.now)):
            continue
        # The same kind of trigger again, with its numbers and conditions from all of the time.
        events = [row.event for row in trial.triggers if isinstance(row, OnEvent)]
        if final := search.best(events, start, scene.now, by_clock=not events):
            verdicts = search.verdicts(final)
            whole = verdicts.backtest(start, scene.now)
            # Counting one more wrong run asks more of a short record.
            is_sure = whole.right >= _least_precision(final) * (whole.fired + 1)
            if is_sure and _passes(whole) and _passes(verdicts.backtest(split, scene.now)):
                return final, whole
    return None


def _least_precision(automation: Automation) -> float:
    held = (row.held_seconds for row in automation.triggers if isinstance(row, OnEvent))
    waits_long = max(held, default=0) > _WAITS_SECONDS[-1]
    return _STRICT_PRECISION if waits_long or automation.doors else LEAST_PRECISION


def _passes(test: Backtest) -> bool:
    return (
        test.right >= _TEST_RIGHT
        and test.precision >= _TEST_PRECISION
        and test.recall >= _LEAST_RECALL
        and test.wrong_in_a_row < STOPPED_AFTER_WRONG
    )


class _Search:
    """Tries automations for one effect, and judges each only once."""

    def __init__(self, past: Past, base: Automation) -> None:
        self._past, self._base, self._effect = past, base, base.effect
        self._entity = past.scene.entity(base.effect.key)
        self._ends = TRAITS[base.effect.word].ends and self._entity.domain != "cover"
        self._verdicts: dict[Automation, Verdicts] = {}

    def verdicts(self, automation: Automation) -> Verdicts:
        if automation not in self._verdicts:
            tolerance = _ENDING_TOLERANCE_SECONDS if self._ends else _AFTER_EVENT_SECONDS
            if not isinstance(automation.triggers[0], OnEvent):
                tolerance = TOLERANCE_SECONDS
            self._verdicts[automation] = judge(self._past, automation, tolerance)
        return self._verdicts[automation]

    def best(
        self, causes: Sequence[EventType], start: float, end: float, *, by_clock: bool
    ) -> Automation | None:
        """The automation with the most merit in a period, if it has enough to be worth a test."""
        deeds = self._past.times(self._effect)
        deeds = deeds[slice(*deeds.searchsorted([start, end]))]
        if len(deeds) < _TEST_RIGHT:
            return None
        families = [list(self._after(cause, deeds)) for cause in causes]
        if by_clock and self._suits_the_clock(len(deeds) / (end - start)):
            found = timetables(self._past, self._effect, deeds)
            families += ([replace(self._base, triggers=triggers)] for triggers in found)

        def bare_merit(automation: Automation) -> float:
            part = self.verdicts(automation).between(start, end)
            right, wrong = float(part.right.sum()), float(part.wrong.sum())
            is_enough = right >= _LEAST_RECALL * (right + len(part.missed))
            return is_enough * merit(right, wrong, right + len(part.missed))

        leaders = [max(family, key=bare_merit) for family in families if family]
        best, most = None, _LEAST_MERIT
        for bare in sorted(leaders, key=bare_merit, reverse=True)[:_MOST_TRIGGERS]:
            self._past.scene.allow_stop()
            part = self.verdicts(bare).between(start, end)
            right, acts = int(part.right.sum()), part.right | part.wrong
            count = right + len(part.missed)
            if right < _LEAST_RECALL * count or merit(float(right), 0.0, count) <= most:
                continue
            conditions, score = fit_conditions(
                self._past, self._effect, part.at[acts], part.right[acts], count
            )
            if (score := score - self._cost(bare)) > most:
                best, most = replace(bare, conditions=bare.conditions + conditions), score
        return best

    def _suits_the_clock(self, deeds_per_second: float) -> bool:
        """Whether a run or two a day, each up to half an hour off, could do the work."""
        if _LEAST_RECALL * deeds_per_second * DAY > 2:
            return False
        # What has only just begun, such as a machine's short run, cannot be ended by the clock.
        done = self._past.state(self._effect)
        before = done.starts[1:] - done.ends[:-1]
        return len(before) > 0 and quantile(before, 0.5) >= 2 * TOLERANCE_SECONDS

    def _after(self, cause: EventType, deeds: Floats) -> Iterator[Automation]:
        """The ways to act on an event, from the shortest wait up; none if few deeds follow it."""
        lead = lead_seconds(self._effect, OnEvent(cause))
        lags = lags_after(self._past.times(cause), deeds + lead) - lead
        source = source_of(self._past.scene.entity(cause.key))
        holds: tuple[int, ...] = (0,)
        if (lags <= _AFTER_EVENT_SECONDS).mean() < _LEAST_RECALL:
            return
        if self._ends and source is MOTION:
            holds = _WAITS_SECONDS[1:] + _LONG_WAITS_SECONDS  # It sees only those who move.
        elif self._base.doors and source in (PRESENCE, CONTACT, SWITCH):
            holds = _WAITS_SECONDS  # A door is often shut only for a moment.
        elif self._ends and source is PRESENCE:
            holds = _WAITS_SECONDS + _LONG_WAITS_SECONDS  # It loses someone who sits still.
        elif self._ends and (source in (CONTACT, SWITCH) or cause.word == "off"):
            holds += _WAITS_SECONDS
        for held in holds:
            yield replace(self._base, triggers=(OnEvent(cause, held),))

    def _cost(self, automation: Automation) -> float:
        """A little for a second trigger, for one in another area, and for one that is operated."""
        trigger, *more = automation.triggers
        if not isinstance(trigger, OnEvent):
            return _CLOCK_COST + 2 * _SMALL_COST * len(more)
        cause = self._past.scene.entity(trigger.event.key)
        is_operated = action_for(cause, trigger.event.word) is not None
        return _SMALL_COST * (2 * (cause.area != self._entity.area) + is_operated)

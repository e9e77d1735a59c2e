"""A period's days against an earlier period's, in plain sentences and with no entity ids."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ..detectors import trends
from ..detectors.days import days_between, first_day
from ..detectors.trends import Series
from ..model.clock import DAY, date_of
from ..model.days import Day, Measure
from ..model.findings import Json, Observation
from ..scene import Scene
from ..text import refusal
from .measures import FEWEST_DAYS, chart, usual_json

# Four of each weekday.
DEFAULT_DAYS = 28
# The answer has a point for each day and measure, so the periods and the time between are bounded.
MOST_DAYS = 1100
# Chance alone gets one of the six measures this far in one summary out of twenty (Bonferroni).
SCORE_NEEDED = 2.64


class Verdict(StrEnum):
    """How a measure compares between two periods. The names are public."""

    CHANGED = "changed"
    SMALL = "small"
    """Beyond chance, but too small to matter."""
    UNCLEAR = "unclear"
    """Large enough to matter, but within chance."""
    SAME = "same"
    TOO_FEW_DAYS = "too_few_days"


class Period(NamedTuple):
    """A first and a last day, both included."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def holds(self, day: int) -> bool:
        """Whether a day lies in it."""
        return self.first <= day <= self.last


def get_summary(
    scene: Scene,
    *,
    start: int | None = None,
    end: int | None = None,
    earlier_start: int | None = None,
    earlier_end: int | None = None,
) -> Json:
    """The days from `start` to `end` against the earlier ones. docs/actions.md lists the fields.

    By default they are the last four weeks up to yesterday, and as many days just before.
    """
    yesterday = scene.clock.day(scene.now) - 1
    period, earlier = periods(yesterday, start, end, earlier_start, earlier_end)
    days = days_between(scene, earlier.first, period.last)
    found = [
        trend
        for trend in scene.ledger.shown(trends.on_record(scene))
        if earlier.first <= trends.changes_of(trend)[0].since <= period.last
    ]
    measures = [
        chart(scene, series, days, earlier.first, period.last)
        | _comparison(scene, series.between(*earlier), series.between(*period), found)
        for series in trends.read_series(days, scene.clock).values()
    ]
    household, say = any(day.household for day in days), scene.text.say
    return {
        "title": say("summary.title"),
        "time_zone": str(scene.clock.zone),
        "period": _period_json(scene, period, days),
        "earlier": _period_json(scene, earlier, days),
        "household": household,
        "whose": say("summary.whose.household" if household else "summary.whose.one_person"),
        "headline": _headline(scene, measures, found),
        "measures": measures,
        "trends": [
            {"id": row.id, "date": row.details["since"], "summary": scene.summary(row)}
            for row in found
        ],
        "notes": list(_notes(scene, days, period, earlier, found)),
        "disclaimer": say("summary.disclaimer"),
    }


def periods(
    yesterday: int,
    start: int | None,
    end: int | None,
    earlier_start: int | None,
    earlier_end: int | None,
) -> tuple[Period, Period]:
    """The period and the earlier one, with what was not given filled in. Bad ones are refused."""
    if start is not None and end is not None and end < start:
        raise refusal("empty_period")
    last = yesterday if end is None else min(end, yesterday)
    period = Period(last - DEFAULT_DAYS + 1 if start is None else start, last)
    if period.length < 1:
        raise refusal("summary_not_over", date=date_of(yesterday))
    if earlier_end is None:
        earlier_end = period.first - 1
        if earlier_start is not None:
            earlier_end = min(earlier_end, earlier_start + period.length - 1)
    if earlier_start is None:
        earlier_start = earlier_end - period.length + 1
    if max(earlier_start, earlier_end) >= period.first:
        raise refusal("summary_overlaps", date=date_of(period.first))
    if earlier_end < earlier_start:
        raise refusal("empty_period")
    if period.last - earlier_start >= MOST_DAYS:
        raise refusal("summary_too_long", most=MOST_DAYS)
    return period, Period(earlier_start, earlier_end)


def _comparison(scene: Scene, before: Series, after: Series, found: list[Observation]) -> Json:
    measure, direction = after.measure, None
    verdict = _verdict(before, after)
    if verdict not in (Verdict.SAME, Verdict.TOO_FEW_DAYS):
        direction = "up" if after.level > before.level else "down"
    old, new = usual_json(scene, before), usual_json(scene, after)
    values: Json = {"measure": measure.value, "direction": direction}
    values |= {"old": old and old["text"], "new": new and new["text"]}
    case = "only_now" if new and not old else verdict
    in_short = scene.text.sentence(f"summary.verdict.{verdict}", **values)
    if verdict not in (Verdict.CHANGED, Verdict.TOO_FEW_DAYS):
        # The headline tells of this trend, and the table must not seem to deny it.
        for change in (trends.changes_of(trend)[0] for trend in found):
            if change.measure is measure and change.until is None:
                since = {"measure": measure, "direction": change.direction, "day": change.since}
                in_short = scene.text.sentence("summary.verdict.trend", **since)
    return {
        "period": new,
        "earlier": old,
        "verdict": verdict.value,
        "verdict_text": in_short,
        "direction": direction,
        "text": scene.text.say(f"summary.measure.{case}", **values),
    }


def _verdict(before: Series, after: Series) -> Verdict:
    if min(len(before), len(after)) < FEWEST_DAYS:
        return Verdict.TOO_FEW_DAYS
    score, size = before.followed_by(after).scores()[len(before)], after.level - before.level
    beyond_chance = abs(score) >= SCORE_NEEDED and score * size > 0
    if trends.matters(after.measure, before.level, after.level):
        return Verdict.CHANGED if beyond_chance else Verdict.UNCLEAR
    return Verdict.SMALL if beyond_chance else Verdict.SAME


def _headline(scene: Scene, measures: list[Json], found: list[Observation]) -> list[str]:
    """What changed. A trend counts too: one that began within a period hardly shows between two."""
    changed = {row["measure"]: row["text"] for row in measures if row["verdict"] == Verdict.CHANGED}
    others = [scene.summary(trend) for trend in found if trend.details["measure"] not in changed]
    if changed or others:
        return [*changed.values(), *others]
    lacking = sum(row["verdict"] == Verdict.TOO_FEW_DAYS for row in measures)
    case = "too_few_days" if lacking == len(measures) else "partly" if lacking else "nothing"
    return [scene.text.say(f"summary.headline.{case}", fewest=FEWEST_DAYS)]


def _period_json(scene: Scene, period: Period, days: list[Day]) -> Json:
    inside = [day for day in days if period.holds(day.day)]
    observed = [day for day in inside if any(getattr(day, name) is not None for name in Measure)]
    counts = {
        "days": period.length,
        "observed_days": len(observed),
        "left_out_days": sum(day.set_aside is not None for day in observed),
    }
    name = scene.text.say("summary.period", first=period.first, last=period.last)
    unseen = sum(end - start for day in observed for start, end in day.unseen)
    return {
        "start": date_of(period.first).isoformat(),
        "end": date_of(period.last).isoformat(),
        **counts,
        "unseen_seconds": round(unseen),
        "name": name,
        "text": scene.text.say("summary.observed", name=name, unseen=round(unseen), **counts),
    }


def _notes(
    scene: Scene, days: list[Day], period: Period, earlier: Period, found: list[Observation]
) -> Iterator[str]:
    """How to read it, and what else could have moved the figures."""
    say, clock = scene.text.say, scene.clock
    yield say("summary.note.usual")
    yield say("summary.note.changed")
    began = [trends.changes_of(trend)[0].since for trend in found]
    if any(one.first < day <= one.last for one in (earlier, period) for day in began):
        yield say("summary.note.part_way")
    if changed := trends.sensor_changes(scene, days):
        yield say("summary.note.sensors", day=changed[-1])
    recorded = max(earlier.first, min(first_day(scene), period.last))
    noons = (clock.local(clock.at(day, DAY / 2)) for day in range(recorded, period.last + 1))
    if len({noon.utcoffset() for noon in noons}) > 1:
        yield say("summary.note.clocks")

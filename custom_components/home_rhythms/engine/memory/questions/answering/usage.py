"""What a meter shows, and how much it or a power sensor counted: in all, and by the day."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ....detectors.signatures import is_meter
from ....model.clock import DAY, HOUR, MINUTE
from ....model.findings import Json
from ....model.spans import Spans
from ....text.figures import MOST_DECIMALS
from ..answer import MOST_ROWS, Answer, cannot_answer
from ..query import Figure
from .averages import LEAST_DAYS
from .counters import Counter, energy_counter, meter_readings, statistics_counter, stored_counter
from .gaps import is_small
from .sensor_query import SensorQuery, exact
from .wording import at_moment, during


@dataclass(frozen=True, slots=True)
class Usage:
    """What was used in a query's period. Each counter tells of what those before it cannot."""

    query: SensorQuery
    counters: tuple[Counter, ...]
    unit: str | None
    decimals: int = MOST_DECIMALS

    @classmethod
    def of(cls, query: SensorQuery) -> "Usage":
        """Of a meter, in its unit, or of a power sensor, in kWh."""
        series = query.series
        if is_meter(series.entity):
            # A difference of two stored readings is no more exact than they are.
            whole_digits = np.log10(max(np.median(np.append(series.stored.high, 1)), 1))
            counters = stored_counter(series), statistics_counter(series)
            return cls(query, counters, series.unit, MOST_DECIMALS - int(whole_digits))
        return cls(query, (energy_counter(series),), "kWh")

    def total(self) -> Answer:
        """How much in all."""
        query = self.query
        used, gap = self._used(query.spans)
        text = query.message("answer.reading.total", value=used, unit=self.unit)
        evidence = [query.row(used, *query.range, self.unit), *query.sources(query.spans)]
        return query.minding(gap, query.quantity(text, evidence), summed=True)

    def per_day(self) -> Answer:
        """The mean of the days that were seen."""
        query = self.query
        days, seen, _ = self._days()
        if len(seen) < min(LEAST_DAYS, len(days)):
            entity = query.series.entity.key
            raise cannot_answer("answer.not_observed.too_few_days", entity=entity, days=len(seen))
        mean = np.mean(list(seen.values()))
        text = query.message("answer.reading.per_day", value=mean, unit=self.unit, days=len(seen))
        return query.quantity(text, self._evidence(seen))

    def extreme_day(self, figure: Figure, *, as_time: bool) -> Answer:
        """How much on the lowest or the highest day, or when that day began."""
        query = self.query
        _, seen, gap = self._days()
        day = (min if figure is Figure.LOWEST else max)(seen, key=seen.__getitem__)
        key = f"answer.reading.{figure}_day"
        on_day = during(query.scene, Spans.of([day]))
        text = query.message(key, value=seen[day], unit=self.unit, on_day=on_day)
        answer = query.quantity(text, self._evidence({day: seen[day]}))
        if as_time:
            begins = query.scene.clock.iso(day[0])
            answer = replace(answer, kind="time", value=begins, amount=None, unit=None)
        return query.minding(gap, answer)

    def _used(self, spans: Spans) -> tuple[float, Spans]:
        """The amount, and the gap in which it is only estimated, or not counted at all."""
        used, gap = 0.0, spans
        for counter in self.counters:
            doubt = counter.doubt(gap)
            used, gap = used + counter.advance(gap - doubt), doubt
        used += max(counter.advance(gap) for counter in self.counters)
        return exact(round(used, self.decimals)), gap

    def _days(self) -> tuple[list[tuple[float, float]], dict[tuple[float, float], float], Spans]:
        """The period's days, how much was used on each that was seen, and the time of the rest."""
        days = _whole_days(self.query)
        if not days:
            raise cannot_answer("answer.unclear_period.no_whole_day")
        seen = {}
        for day in days:
            used, gap = self._used(spans := Spans.of([day]))
            if is_small(gap, spans):
                seen[day] = used
        unseen = Spans.of(day for day in days if day not in seen)
        if not seen:
            raise self.query.unseen(self._used(self.query.spans)[1] or unseen)
        return days, seen, unseen

    def _evidence(self, days: dict[tuple[float, float], float]) -> list[Json]:
        latest = list(days.items())[-MOST_ROWS:]
        rows = [self.query.row(used, *day, self.unit) for day, used in latest]
        return rows + self.query.sources(self.query.spans)


def meter_reading(query: SensorQuery) -> Answer:
    """The last that a meter showed by the period's end, with the time at which that is known."""
    series, end = query.series, query.range[1]
    times, readings, _ = meter_readings(series)
    hour_ends = series.hours.starts + HOUR
    borrowed = series.from_statistics.contains(hour_ends) & ~np.isnan(series.hours.reading)
    times = np.append(times, hour_ends[borrowed])
    readings = np.append(readings, series.hours.reading[borrowed])
    last = Spans.of([(end - MINUTE, end)])
    gap = last - series.observed - series.from_statistics
    if not is_small(gap, last) or not (near := (end - HOUR <= times) & (times <= end)).any():
        raise query.unseen(query.spans - series.observed - series.from_statistics or last)
    place = np.where(near, times, -np.inf).argmax()
    at, reading = float(times[place]), exact(readings[place])
    text = query.message("answer.reading.then", value=reading, when=at_moment(query.scene, at))
    return query.quantity(text, [query.row(reading, at, at), *query.sources(last)])


def _whole_days(query: SensorQuery) -> list[tuple[float, float]]:
    """The period's days or, where only some hours of each are meant, those."""
    clock, days = query.scene.clock, list[tuple[float, float]]()
    for start, end in query.spans:
        if end - start <= DAY + HOUR:
            days.append((start, end))
        else:
            days += pairwise(map(clock.at, range(clock.day(start - 1) + 1, clock.day(end) + 1)))
    # The period's ends may cut one short. A change of the clocks takes no more than an hour.
    usual = np.median([end - start for start, end in days] or [0])
    whole = [day for day in days if day[1] - day[0] >= usual - HOUR and day[1] < query.scene.now]
    return whole or days

"""Spans, the wall clock and the schedule."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from home_rhythms_engine.model.clock import DAY, HOUR, Clock, hhmm, weekday
from home_rhythms_engine.model.spans import Spans
from home_rhythms_engine.schedule import next_cycle

ZONES = ["Europe/Berlin", "Europe/Helsinki", "America/Santiago", "Australia/Lord_Howe", "UTC"]
NEW_YEAR = 1767225600.0


def covered(spans):
    return {second for start, end in spans for second in range(int(start), int(end))}


@pytest.mark.parametrize("seed", range(40))
def test_spans_behave_as_sets_of_seconds(seed):
    random = np.random.default_rng(seed)
    pairs = [np.sort(random.integers(0, 40, (random.integers(0, 5), 2))) for _ in range(2)]
    one, other = (Spans.of(map(tuple, rows)) for rows in pairs)
    first, second = (covered(rows) for rows in pairs)

    assert covered(one | other) == first | second
    assert covered(one & other) == first & second
    assert covered(one - other) == first - second
    assert covered(one.clip(10, 30)) == first & set(range(10, 30))
    assert one.seconds == len(first)
    assert set(np.flatnonzero(one.contains(np.arange(40) + 0.5))) == first
    assert one.elapsed(np.arange(41.0)).tolist() == [sum(s < t for s in first) for t in range(41)]


@pytest.mark.parametrize("zone", ZONES)
def test_the_wall_clock_agrees_with_datetime_across_clock_changes(zone):
    clock = Clock(ZoneInfo(zone))
    moments = NEW_YEAR + np.arange(0, 800 * DAY, HOUR + 1.0)
    expected = [t + clock.local(t).utcoffset().total_seconds() for t in moments]
    assert clock.wall(moments).tolist() == expected


def test_days_and_times_are_the_homes_own():
    clock = Clock(ZoneInfo("America/Chicago"))
    friday_evening = datetime.fromisoformat("2026-01-10T02:00:00Z").timestamp()
    assert weekday(clock.day(friday_evening)) == 4
    assert clock.iso(friday_evening) == "2026-01-09T20:00:00-06:00"
    assert hhmm(DAY - 10) == "00:00"


@pytest.mark.parametrize("zone", ZONES)
def test_field_case_07_no_cycle_is_skipped_or_doubled(zone):
    clock = Clock(ZoneInfo(zone))
    cycles = [next_cycle(clock, 24, NEW_YEAR)]
    for _ in range(365):
        cycles.append(next_cycle(clock, 24, cycles[-1]))
    assert {b - a for a, b in pairwise(map(clock.day, cycles))} == {1}
    assert {clock.local(at).hour for at in cycles} <= {3, 4}


@pytest.mark.parametrize("hours", [1, 6, 36, 168])
def test_other_intervals_keep_their_length(hours):
    clock = Clock(ZoneInfo("UTC"))
    first = next_cycle(clock, hours, NEW_YEAR)
    assert 0 < first - NEW_YEAR <= hours * HOUR
    assert next_cycle(clock, hours, first) - first == hours * HOUR

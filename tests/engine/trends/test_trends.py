"""Which changes in the days become a trend, and what it says."""

from dataclasses import replace

import pytest

from home_rhythms_engine.detectors import trends
from home_rhythms_engine.history.exclusions import Exclusion
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.days import Measure
from home_rhythms_engine.report.facts import get_facts
from home_rhythms_engine.report.observations import list_observations

from .lives import Diary, from_day


@pytest.mark.parametrize("seed", range(3))
def test_steady_days_with_weekend_lie_ins_have_no_trend(seed):
    assert Diary(100, seed, later=lambda day: 2 * (day % 7 > 4)).trends() == []


def test_later_mornings_are_told_once_with_their_evidence():
    diary = Diary(80, later=from_day(30, 1.5))
    (row,) = list_observations(diary.live(42))["observations"]
    assert (row["kind"], row["subject"], row["open"]) == ("trend", "home", True)
    assert row["summary"] == (
        "Getting up: later since about 6 May 2026, now usually at 08:35 (before: 07:00)."
    )
    assert row["evidence"]["usual"].startswith("07:00 over 30 days, mostly 06:")
    details = row["details"]
    assert (details["measure"], details["direction"]) == ("got_up", "up")
    assert (details["from"][:4], details["to"][:3]) == ("07:0", "08:")
    (trend,) = diary.trends()
    assert (trend.id, trend.resolution, trend.concern) == (row["id"], "became_normal", None)


def test_a_change_that_is_sure_but_small_is_not_told():
    assert Diary(90, later=from_day(40, 0.4)).trends() == []


def test_a_few_bad_nights_are_not_a_trend():
    assert Diary(60, trips=lambda day: 5 * (40 <= day < 43)).trends() == []


def test_outings_and_time_out_that_fall_together_are_one_story():
    scene = Diary(56, going_out=from_day(30, 0.05, 0.7)).live()
    (trend,) = trends.on_record(scene)
    assert {(one.measure, one.direction) for one in trends.changes_of(trend)} == {
        (Measure.OUTINGS, "down"),
        (Measure.SECONDS_OUT, "down"),
    }
    assert "Outings: less frequent" in scene.summary(trend)
    assert "Time out: shorter" in scene.summary(trend)


@pytest.mark.parametrize("seed", range(2))
def test_a_change_that_creeps_for_months_is_one_trend_that_keeps_up(seed):
    diary = Diary(190, seed, later=lambda day: max(day - 30, 0) / 160 * 100 * MINUTE / HOUR)
    (trend,) = diary.trends()
    (change,) = trends.changes_of(trend)
    assert change.gradual
    assert (
        "after a gradual change" in ask(diary.live(), "What changed in the last 30 days?")["text"]
    )
    assert trend.detected_at < diary.home.at(135)
    assert change.new - change.old == pytest.approx(95 * MINUTE, abs=15 * MINUTE)


def test_a_change_that_goes_back_ends_its_trend_and_begins_no_other():
    diary = Diary(100, trips=lambda day: 3 * (30 <= day < 48))
    (trend,) = diary.trends()
    assert (trend.resolution, trend.details["until"]) == ("ended", "2026-05-24")
    facts = get_facts(diary.live(), predicate="usual_day", history=True)["facts"]
    before, during, since = (row["value"] for row in sorted(facts, key=lambda r: r["valid_from"]))
    assert before == since < during
    assert trend.details["to"] - trend.details["from"] == pytest.approx(3, abs=0.4)


def test_a_second_change_after_the_first_has_settled_starts_from_the_new_level():
    first, second = Diary(130, later=lambda day: 1.5 * (day >= 30) + 1.5 * (day >= 100)).trends()
    assert (first.details["to"][:3], second.details["from"][:3]) == ("08:", "08:")
    assert second.details["since"] == "2026-07-15"


def test_a_change_that_pauses_and_soon_goes_on_is_still_one_trend():
    diary = Diary(102, later=lambda day: 1.0 * (day >= 30) + 1.0 * (day >= 75))
    assert [trend.resolution for trend in trends.on_record(diary.live(75))] == ["became_normal"]
    (trend,) = diary.trends()
    (change,) = trends.changes_of(trend)
    assert change.new - change.old == pytest.approx(2 * HOUR, abs=20 * MINUTE)


def test_excluded_days_do_not_count():
    diary = Diary(60, trips=lambda day: 3 * (30 <= day < 48))
    with diary.engine.editing(diary.home.start) as scene:
        scene.shelf(Exclusion)["visit"] = Exclusion(diary.home.at(29, 12), diary.home.at(48))
    assert diary.trends() == []


def test_days_that_could_not_be_seen_are_not_days_without_outings():
    diary = Diary(60)
    diary.days[30:] = [replace(day, outings=None, seconds_out=None) for day in diary.days[30:]]
    assert diary.trends() == []


@pytest.mark.parametrize(("hours", "count"), [(0, 0), (-1, 0), (1, 1), (-2.5, 1)])
def test_keeping_to_the_old_time_when_the_clocks_go_back_is_no_trend(hours, count):
    diary = Diary(60, first_day="2026-09-25", later=from_day(30, hours))
    assert diary.home.at(31) - diary.home.at(30) == DAY + HOUR
    assert len(diary.trends()) == count


@pytest.mark.parametrize(("added_on", "count"), [(40, 0), (10, 1)])
def test_trips_that_a_new_sensor_brings_to_light_are_no_trend(added_on, count):
    assert len(Diary(70, added_on=added_on, trips=from_day(40, 2)).trends()) == count


def test_a_sensor_that_is_no_longer_used_excuses_nothing():
    diary = Diary(56, going_out=from_day(30, 0, 0.7))
    diary.days[30:] = [replace(day, entities=day.entities[:1]) for day in diary.days[30:]]
    assert len(diary.trends()) == 1


def test_a_households_trend_says_whose_it_is():
    diary = Diary(45, trips=from_day(30, 3))
    diary.days = [replace(day, household=True) for day in diary.days]
    (row,) = list_observations(diary.live())["observations"]
    assert row["summary"].endswith("These figures are of the whole household.")

"""A period against an earlier one, and each measure over weeks."""

import json
from dataclasses import replace

import pytest

from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.model.days import Day
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.day_pages import days_overview
from home_rhythms_engine.report.summary import get_summary, periods

from .lives import Diary, from_day


def by_measure(found):
    return {row["measure"]: row for row in found["measures"]}


@pytest.fixture(scope="module")
def scene():
    """Four steady weeks, with three days unseen, and then four with more trips."""
    diary = Diary(56, trips=from_day(28, 2), later=from_day(28, 0.45))
    diary.days[3:6] = [Day(day.day) for day in diary.days[3:6]]
    return diary.live()


def test_it_says_what_changed_what_did_not_and_how_much_was_observed(scene):
    summary = get_summary(scene)
    rows = by_measure(summary)
    verdicts = [rows[name]["verdict"] for name in ("night_trips", "got_up", "went_to_bed")]
    assert verdicts == ["changed", "small", "same"]
    assert summary["headline"] == [rows["night_trips"]["text"]]
    assert summary["headline"][0].startswith("Night trips: more frequent, ")
    assert rows["went_to_bed"]["period"]["value"] == pytest.approx(-1.5 * HOUR, abs=HOUR / 4)
    assert summary["earlier"]["text"] == "6 April 2026 to 3 May 2026: 25 of 28 days observed."
    assert len(summary["trends"]) == 1
    assert "not a medical device" in summary["disclaimer"]
    assert "binary_sensor" not in json.dumps(summary, allow_nan=False)


def test_a_trend_that_began_within_the_earlier_period_is_in_the_headline(scene):
    summary = get_summary(scene, start=scene.clock.day(scene.now) - 15)
    row = by_measure(summary)["night_trips"]
    assert (row["verdict"], row["verdict_text"]) == ("same", "More frequent since 3 May")
    assert summary["headline"] == [summary["trends"][0]["summary"]]
    assert any("part-way" in note for note in summary["notes"])


@pytest.mark.parametrize("days", [14, 56])
def test_what_is_usual_now_is_what_an_open_trend_says(days):
    found = days_overview(Diary(53, later=from_day(28, 1.5)).live(), days=days)
    (trend,) = found["trends"]
    assert f"now usually at {found['usually']['got_up']} " in trend["summary"]
    assert found["usually"]["outings"] == by_measure(found)["outings"]["usual"][-1]["text"]


def test_a_period_that_was_not_observed_is_not_called_unchanged(scene):
    first = scene.clock.day(scene.now) - 56
    summary = get_summary(scene, start=first, end=first + 20)
    assert {row["verdict"] for row in summary["measures"]} == {"too_few_days"}
    assert summary["headline"][0].startswith("Too little was observed")
    assert summary["earlier"]["observed_days"] == 0


def test_it_says_whose_figures_they_are_and_what_else_changed():
    diary = Diary(20, first_day="2026-10-12", added_on=10)
    diary.days[10:] = [replace(d, household=True) for d in diary.days[10:]]
    summary = get_summary(diary.live())
    assert "whole household" in summary["whose"]
    assert "sensors in use changed, most recently on 22 October" in summary["notes"][-2]
    assert "clocks changed" in summary["notes"][-1]


def test_a_chart_has_a_point_for_every_date_and_a_range_on_each_side_of_a_change(scene):
    chart = by_measure(days_overview(scene, days=84))["night_trips"]
    assert (len(chart["points"]), sum(row["counted"] for row in chart["points"])) == (57, 53)
    (change,), (before, after) = chart["changes"], chart["usual"]
    assert before["end"] < change["date"] == after["start"]
    assert after["value"] - before["value"] == pytest.approx(2, abs=0.5)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ((None, None, None, None), ((73, 100), (45, 72))),
        ((91, 500, None, None), ((91, 100), (81, 90))),
        ((91, None, 11, None), ((91, 100), (11, 20))),
        ((91, None, None, 20), ((91, 100), (11, 20))),
        ((91, None, 88, None), ((91, 100), (88, 90))),
    ],
)
def test_what_is_not_given_makes_the_periods_equally_long(given, expected):
    assert periods(100, *given) == expected


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ((50, 40, None, None), "after it starts"),
        ((50, 60, 30, 20), "after it starts"),
        ((101, None, None, None), "last day that is over"),
        ((50, 60, 40, 50), "must end before"),
        ((50, 60, 70, None), "must end before"),
        ((-900, 60, None, None), "within 1100 days"),
    ],
)
def test_a_bad_period_is_refused(given, words):
    with pytest.raises(RhythmsError, match=words):
        periods(100, *given)

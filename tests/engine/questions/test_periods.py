from zoneinfo import ZoneInfo

import pytest

from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.memory.questions.reading.when import read_when
from home_rhythms_engine.model.clock import HOUR, Clock
from tests.engine.questions.household import NOW, ZONE, moment, scene

# From when to when, and the ways of saying so on Wednesday 18 March 2026 at 15:30.
PERIODS = {
    ("03-18", "03-18 15:30"): "today; so far today; earlier today; since midnight; on 18 March; "
    "this Wednesday; on the 18th",
    ("03-17", "03-18"): "yesterday; on Tuesday; last Tuesday; on Tue; on Tues.; a day ago; "
    "one day ago; this past Tuesday; on Tuesday this week; during yesterday; on the 17th",
    ("03-16", "03-17"): "the day before yesterday; two days ago; 2 days back; on Monday; Monday",
    ("03-11", "03-12"): "on Wednesday; last Wednesday; a week ago; a week ago today; 7 days ago",
    ("03-10", "03-11"): "on Tuesday last week; last week on Tuesday; on Tuesday of last week; "
    "a week ago yesterday; eight days ago",
    ("03-03", "03-04"): "on 3 March; on March 3; on the 3rd of March; on March 3rd; on Mar 3; "
    "on 3 Mar. 2026; on March 3, 2026; on the third of March; on March the third; on 2026-03-03; "
    "on Tuesday 3 March; on Tuesday, March 3rd; on 03/03; on 3.3.2026; on 03 March; "
    "on Tuesday the 3rd; on 3-Mar-2026; on 2026/03/03; fifteen days ago",
    ("03-01", "03-02"): "on the first of March; on March first; on 1st March; on the 1st",
    ("02-21", "02-22"): "on 21/02; on 2/21/26; on the twenty-first of February; on the 21st; "
    "twenty five days ago; on the 21st of last month",
    ("03-03", "03-06"): "between 3 and 5 March; between 3 March and 5 March; from 3 to 5 March; "
    "3-5 March; March 3\u20135; between March 3 and 5; from March 3rd through March 5th; "
    "between the 3rd and the 5th of March; from 2026-03-03 to 2026-03-05; from 3 March until "
    "5 March; between 3 March and 5 March inclusive; between the 3rd and the 5th; "
    "from Tuesday 3 March to Thursday 5 March; between 3 and 5 March 2026; "
    "in the period from 3 March to 5 March; from 3 March up to and including 5 March; "
    "between March 3 and March 5, 2026; over 3 to 5 March; from the 3rd to 5 March",
    ("02-27", "03-03"): "between 27 February and 2 March; from Feb 27 - Mar 2",
    ("2025-12-28", "01-03"): "between 28 December and 2 January",
    ("2025-03-03", "2025-03-06"): "between 3 and 5 March 2025; from 3 March to 5 March last year",
    ("03-13", "03-17"): "from Friday to Monday; Friday-Monday",
    ("03-09", "03-16"): "last week; during last week; in the previous week; in the week of 10 March"
    "; over the course of last week; in the last calendar week",
    ("03-02", "03-09"): "the week before last",
    (
        "03-16",
        "03-18 15:30",
    ): "this week; from Monday; since Monday; from Monday until now; between 16 and "
    "20 March; since the start of the week; from Monday to today; after Sunday",
    (
        "03-14",
        "03-16",
    ): "last weekend; on the weekend of 14 March; at the weekend; "
    "over the weekend; this past weekend",
    ("03-15 15:30", "03-18 15:30"): "in the past 3 days; over the last three days; "
    "in the last 72 hours",
    ("03-11 15:30", "03-18 15:30"): "in the past week; in the last week; within the last 7 days",
    ("03-18 14:30", "03-18 15:30"): "in the last hour; in the past 60 minutes; since an hour ago; "
    "since 2:30 pm; after 14:30",
    ("02-01", "03-01"): "last month; in February; in Feb 2026; during the month of February",
    ("03-01", "03-18 15:30"): "this month; in March; this spring; since 1 March",
    ("2025-03-01", "2025-04-01"): "last March; in March 2025; in March last year",
    ("2025-06-01", "2025-09-01"): "last summer; in the summer; in the summer of 2025",
    ("2025-12-01", "03-01"): "last winter; over the winter",
    ("2025-06-01", "03-18 15:30"): "since June; since the summer; since last June",
    ("2025-01-01", "01-01"): "last year; in 2025",
    ("03-17 18:00", "03-18"): "yesterday evening; on Tuesday evening; yesterday in the evening; "
    "on the evening of 17 March; yesterday after 6 pm; after 18:00 yesterday",
    (
        "03-17 18:00",
        "03-18 06:00",
    ): "last night; 1 night ago; on Tuesday night; from 6 pm yesterday to "
    "6 a.m. today; between 6pm and 6am yesterday",
    ("03-17 22:00", "03-18 06:00"): "overnight; during the night; last night after 10",
    ("03-18 05:00", "03-18 12:00"): "this morning; today in the morning",
    ("03-17 15:00", "03-17 17:00"): "yesterday between 3 and 5 pm; from 15:00 to 17:00 yesterday; "
    "between three and five yesterday afternoon; on 17 March from 3pm to 5pm; yesterday 3-5pm",
    ("03-17 11:00", "03-17 14:00"): "yesterday between 11 and 2 pm",
    ("03-17", "03-17 12:00"): "before noon yesterday",
    ("03-18 00:00", "03-18 06:00"): "last night after midnight",
    (
        "03-17 14:30",
        "03-17 15:30",
    ): "around 3 pm yesterday; yesterday at 3 o'clock in the afternoon",
    ("03-17 15:00", "03-18 15:30"): "since 3 pm yesterday",
}


@pytest.mark.parametrize(
    ("said", "ends"), [(said, ends) for ends, ways in PERIODS.items() for said in ways.split("; ")]
)
def test_a_period_is_read_as_people_mean_it(said, ends):
    answer = ask(scene(), f"How many times did the front door open {said}?")
    start, end = (scene().clock.iso(moment(text)) for text in ends)
    assert answer["range"] == {"start": start, "end": end}, answer["text"]
    assert answer["reason"] in (None, "not_observed"), answer["text"]


def read(said, now=NOW, zone=ZONE):
    return read_when(said, Clock(zone), now).period


def test_a_day_on_which_the_clocks_change_has_its_true_length():
    period = read("yesterday", moment("03-30 12:00"))
    assert period.end - period.start == 23 * HOUR


def test_summer_south_of_the_equator_begins_in_december():
    zone = ZoneInfo("Australia/Sydney")
    assert Clock(zone).iso(read("last summer", zone=zone).start).startswith("2025-12-01T00:00")


def test_a_leap_day_without_a_year_is_the_latest_one():
    assert read("on 29 February").start == moment("2024-02-29")

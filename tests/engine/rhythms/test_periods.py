"""Which type each kind of recurrence is given."""

from random import Random

import pytest

from home_rhythms_engine import replay as replaying
from home_rhythms_engine.detectors.rhythms import Review, Rhythm
from home_rhythms_engine.history.exclusions import Exclusion
from home_rhythms_engine.report.rhythms import list_rhythms
from home_rhythms_engine.store.timeline import Timeline
from tests.engine.homes import Home
from tests.engine.rhythms.habits import (
    OPENED,
    at_random,
    habit,
    minutes_from,
    raised,
    replay,
    rhythm,
    with_door,
)


@pytest.mark.parametrize(
    ("zone", "hour"),
    [("America/Chicago", 20), ("Pacific/Auckland", 6), ("Asia/Kathmandu", 2), ("Pacific/Apia", 23)],
)
def test_field_case_06_a_weekday_habit_far_from_utc_is_one_habit(zone, hour):
    home = Home(56, zone=zone)
    scene = replay(with_door(home, habit(home, hour, [d for d in range(56) if d % 7 < 5])))
    row = rhythm(scene)
    assert (row["pattern_type"], row["usual_weekdays"]) == ("daily", [0, 1, 2, 3, 4])
    assert minutes_from(row, hour) <= 15
    assert row["mean_interval_days"] == pytest.approx(1, abs=0.01)
    assert raised(scene) == []


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"])
@pytest.mark.parametrize("hour", [7, 2.5])
def test_field_case_07_a_habit_keeps_its_time_across_both_clock_changes(zone, hour):
    home = Home(273, "2026-02-02", zone)
    engine = with_door(home, habit(home, hour, range(273))).load(["rhythms"])
    for reached, new in engine.steps(home.until):
        assert new == []
        if reached > home.at(14) and home.clock.day(reached) % 10 == 0:
            row = rhythm(engine.scene(reached))
            assert (row["pattern_type"], len(row["usual_weekdays"])) == ("daily", 7)
            assert minutes_from(row, hour) <= 15
    assert engine.progress.cycles == 273


def test_field_case_08_a_bedtime_habit_is_one_habit_near_midnight():
    home = Home(56)
    scene = replay(with_door(home, habit(home, 24, range(55), spread=0.5)))
    row = rhythm(scene)
    assert (row["pattern_type"], len(row["usual_times"])) == ("daily", 1)
    assert minutes_from(row, 0) <= 15
    assert raised(scene) == []


@pytest.mark.parametrize(
    ("period", "kind"), [(1, "daily"), (7, "weekly"), (30.44, "monthly"), (91.3, "quarterly")]
)
def test_five_occasions_make_a_rhythm_and_four_do_not(period, kind):
    for count, expected in ((4, None), (5, kind)):
        home = Home(round(4 * period) + 2)
        days = [round(n * period) for n in range(count)]
        row = rhythm(replay(with_door(home, habit(home, 9, days))))
        assert (row and row["pattern_type"]) == expected


def test_a_flurry_is_one_occasion():
    home = Home(30)
    flurries = [at + 40 * n for at in habit(home, 9, range(0, 28, 7)) for n in range(6)]
    assert rhythm(replay(with_door(home, flurries))) is None


@pytest.mark.parametrize("hours", [(8,), (8, 19), (7, 13, 21)])
def test_each_occasion_of_the_day_has_its_usual_time(hours):
    home = Home(40)
    starts = [at for hour in hours for at in habit(home, hour, range(40), seed=hour)]
    row = rhythm(replay(with_door(home, [at + 90 * n for at in starts for n in range(4)])))
    assert row["pattern_type"] == "daily"
    found = sorted(
        int(usual["time"][:2]) + int(usual["time"][3:]) / 60 for usual in row["usual_times"]
    )
    assert found == pytest.approx(hours, abs=0.25)


@pytest.mark.parametrize(
    ("weekdays", "kind", "words"),
    [
        ([1], "weekly", "weekly, on Tuesdays"),
        ([0, 2, 4], "weekly", "on Mondays, Wednesdays and Fridays"),
        ([5, 6], "weekly", "at weekends"),
        ([0, 1, 2, 3, 4], "daily", "on weekdays"),
    ],
)
def test_a_habit_of_some_weekdays_names_them(weekdays, kind, words):
    home = Home(70)
    scene = replay(with_door(home, habit(home, 18, [d for d in range(70) if d % 7 in weekdays], 0)))
    row = rhythm(scene)
    assert (row["pattern_type"], row["usual_weekdays"]) == (kind, weekdays)
    assert row["summary"] == f"Door: usually opens {words}, at about 18:00."
    assert raised(scene) == []


def test_a_later_time_at_weekends_is_kept_apart():
    home = Home(70)
    moments = habit(home, 6.5, [d for d in range(70) if d % 7 < 5])
    moments += habit(home, 10, [d for d in range(70) if d % 7 >= 5])
    row = rhythm(replay(with_door(home, moments)))
    assert [usual["weekdays"] for usual in row["usual_times"]] == [[0, 1, 2, 3, 4], [5, 6]]
    assert minutes_from(row, 6.5) <= 15


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("period", "kind"), [(1, "daily"), (7, "weekly"), (30.44, "monthly")])
def test_skipping_now_and_then_is_still_regular(period, kind, seed):
    home, skipped = Home(round(18 * period) + 2), Random(seed).sample(range(1, 17), 3)
    days = [round(n * period) for n in range(18) if n not in skipped]
    row = rhythm(replay(with_door(home, habit(home, 15, days, seed=seed))))
    assert row["pattern_type"] == kind
    assert row["mean_interval_days"] == pytest.approx(period, rel=0.02)


def test_a_weekly_chore_on_either_day_of_the_weekend_is_weekly():
    home, random = Home(140), Random(1)
    days = [7 * week + random.choice((5, 6)) for week in range(20)]
    row = rhythm(replay(with_door(home, habit(home, 14, days, spread=3))))
    assert (row["pattern_type"], row["usual_weekdays"]) == ("weekly", [5, 6])


def test_a_fortnightly_chore_is_not_called_weekly_and_says_how_often_it_is():
    home = Home(140)
    row = rhythm(replay(with_door(home, habit(home, 19, range(0, 140, 14), spread=0))))
    assert row["pattern_type"] == "irregular_recurring"
    assert row["summary"] == "Door: usually opens about every 14 days, on Mondays, at about 19:00."


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("per_day", [0.3, 1, 5, 40, 400])
def test_firing_at_random_around_the_clock_is_irregular(per_day, seed):
    home = Home(60)
    row = rhythm(replay(with_door(home, at_random(home, per_day, seed=seed))))
    assert (row["pattern_type"], row["usual_time"]) == ("irregular_recurring", None)


def test_what_is_rare_and_at_random_has_no_rhythm():
    home = Home(400)
    assert rhythm(replay(with_door(home, habit(home, 9, [3, 20, 140, 171, 330, 395])))) is None


def test_the_limit_on_variation_can_be_set():
    home = Home(60)
    with_door(home, habit(home, 15, range(60), spread=3))
    assert rhythm(replay(home))["pattern_type"] == "daily"
    assert rhythm(replay(home, max_variation=0.05))["pattern_type"] == "irregular_recurring"


def test_a_changed_habit_is_relearned():
    home = Home(200)
    moments = habit(home, 7, range(90)) + habit(home, 19, range(91, 200, 7))
    row = rhythm(replay(with_door(home, moments)))
    assert (row["pattern_type"], row["usual_weekdays"], row["dormant"]) == ("weekly", [0], False)


@pytest.mark.parametrize(("period", "kind"), [(91.3, "quarterly"), (365.25, "annual")])
def test_long_rhythms_outlast_the_retention_of_events(period, kind):
    days = [round(n * period) + n % 3 for n in range(5)]
    home = Home(days[-1] + 70)
    scene = replay(with_door(home, habit(home, 11, days)), retention_days=60, interval_hours=168)
    assert len(scene.history.events(scene.find("binary_sensor.door").key, None, 0)) == 0
    assert (rhythm(scene)["pattern_type"], rhythm(scene)["sample_count"]) == (kind, 5)


def test_an_excluded_period_is_not_learned_from():
    home = Home(50)
    moments = habit(home, 8, range(15)) + habit(home, 14, range(15, 50))
    engine = with_door(home, moments).load(["rhythms"])
    replaying.run(engine, home.until)
    assert minutes_from(rhythm(engine.scene(home.until)), 14) <= 15
    with engine.editing(home.until) as scene:
        scene.shelf(Exclusion)["guests"] = Exclusion(home.at(15), home.at(50))
    engine.mine(home.until)
    scene = engine.scene(home.until)
    assert minutes_from(rhythm(scene), 8) <= 15
    assert not rhythm(scene)["dormant"]


def test_a_type_that_is_switched_off_is_neither_listed_nor_judged():
    home = Home(40)
    scene = replay(with_door(home, habit(home, 8, range(25))), rhythm_types=("weekly",))
    assert list_rhythms(scene)["total"] == 0
    assert raised(scene) == []


def test_mining_again_changes_nothing():
    home = Home(45)
    engine = with_door(home, habit(home, 8, range(35))).load(["rhythms"])
    engine.mine(home.until)

    def learned():
        shelves = (engine.store.shelf(kind) for kind in (Rhythm, Review))
        return [*map(dict, shelves), raised(engine.scene(home.until))]

    before = learned()
    engine.store.reload()
    assert engine.mine(home.until + 1) == []
    assert learned() == before
    assert rhythm(engine.scene(home.until), OPENED)["dormant"]


def test_a_nightly_cycle_reads_only_recent_events_of_a_busy_sensor(monkeypatch):
    home = Home(330)
    engine = with_door(home, at_random(home, 10)).load(["rhythms"])
    engine.advance(home.at(300))
    reach, read = [], Timeline.events

    def spy(timeline, key, start, end):
        reach.append((end - start) / 86400)
        return read(timeline, key, start, end)

    monkeypatch.setattr(Timeline, "events", spy)
    for day in range(301, 330):
        engine.advance(home.at(day))
    assert max(reach) < 90
    assert sum(days > 17 for days in reach) <= 6

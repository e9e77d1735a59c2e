"""Someone should be up by a time of day."""

from dataclasses import replace
from random import Random

import pytest

from home_rhythms_engine.detectors.watches.validation import check_watch
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.settings import Watch, WatchKind
from home_rhythms_engine.report.watch_offers import offers_page
from home_rhythms_engine.report.watches import preview_watch, watch_states
from home_rhythms_engine.upkeep.relearn import relearn
from tests.engine.homes import Home, observations
from tests.waking import ROOMS, movements

LEARNED = Watch("w", "Mum", WatchKind.GOT_UP, ())
BY_HALF_PAST_NINE = replace(LEARNED, deadline_seconds=round(9.5 * 3600))


def flat(days, **changes):
    home = Home(days)
    for entity_id, moments in movements(home.at, range(days), **changes).items():
        home.pulses(entity_id, moments, "motion", area=ROOMS[entity_id])
    return home


def engine_of(home, *watches):
    return home.load(["days", "watches"], watches=watches, bedrooms=("bedroom",))


def states(home, watch, *moments):
    engine = engine_of(home, watch)
    found = []
    for at in moments:
        engine.advance(home.at(*at))
        row = watch_states(engine.scene(home.at(*at)))["w"]
        found.append((row["state"], row["reason"]))
    return found


def episodes(home, watch, checks=()):
    engine = engine_of(home, watch)
    for at in sorted((*checks, *map(home.at, range(1, home.days + 1)))):
        engine.advance(at)
    return [row for row in observations(engine.scene(home.until)) if row.kind == "routine_late"]


def test_it_is_late_at_the_deadline_until_she_is_up_and_a_night_trip_is_not_getting_up():
    home = flat(4, up={2: 11}, trips={2: [4.5]})
    assert states(home, BY_HALF_PAST_NINE, (1, 8), (2, 6), (2, 10), (2, 12)) == [
        ("done", "happened"),
        ("waiting", "not_due_yet"),
        ("late", "deadline_passed"),
        ("done", "happened"),
    ]
    (late,) = episodes(home, BY_HALF_PAST_NINE)
    assert (late.detected_at, late.resolution) == (home.at(2, 9.5), "done")
    assert late.closed_at == pytest.approx(home.at(2, 11), abs=120)
    assert late.concern.situation == "watch_late"
    assert late.summary == "Mum was late: nobody had been seen to get up by 09:30."


def test_it_stays_late_if_she_never_gets_up():
    home = flat(3, up={2: None})
    assert states(home, BY_HALF_PAST_NINE, (2, 18)) == [("late", "deadline_passed")]


def test_getting_up_just_before_the_deadline_is_not_late_although_it_is_known_only_after_it():
    home = flat(3, up={2: 9.46})
    assert states(home, BY_HALF_PAST_NINE, (2, 9.51))[0][0] in ("waiting", "done")
    assert episodes(home, BY_HALF_PAST_NINE, [home.at(2, 9.51)]) == []


def test_a_morning_that_was_not_seen_cannot_tell():
    home = flat(3, up={2: 11})
    home.gaps = [(home.at(2, 5), home.at(2, 9))]
    assert states(home, BY_HALF_PAST_NINE, (2, 10))[0][0] == "cannot_tell"
    assert episodes(home, BY_HALF_PAST_NINE) == []


def test_a_night_away_cannot_tell():
    home = flat(4, up={2: None})
    away = [(home.start, "home"), (home.at(1, 23.1), "not_home"), (home.at(3, 6), "home")]
    home.add("person.mum", away)
    assert states(home, BY_HALF_PAST_NINE, (2, 10)) == [("cannot_tell", "no_night")]
    assert episodes(home, BY_HALF_PAST_NINE) == []


def test_a_home_without_sensors_cannot_tell():
    home = Home(2).add("person.mum", [(Home(2).start, "home")])
    assert states(home, BY_HALF_PAST_NINE, (1, 10)) == [("cannot_tell", "no_night")]
    assert preview_watch(home.load().scene(home.until), LEARNED, 7)["late"] == []


def test_the_deadline_is_learned_and_the_preview_agrees_with_what_was_raised():
    home = flat(17, up={15: 10})
    assert states(home, LEARNED, (2, 6)) == [("learning", "too_little_history")]
    (late,) = episodes(home, LEARNED)
    assert home.at(15, 7.5) <= late.detected_at <= home.at(15, 8.5)
    engine = engine_of(home)
    engine.advance(home.until)
    preview = preview_watch(engine.scene(home.until), LEARNED, 14)
    assert [row["late_at"] for row in preview["late"]] == [home.clock.iso(late.detected_at)]


@pytest.mark.parametrize("seed", range(2))
def test_it_finds_the_same_however_checks_are_spaced(seed):
    random = Random(seed)
    home = flat(3, up={2: random.uniform(10.5, 12)}, trips={2: [random.uniform(9.3, 9.6)]})
    checks = sorted(home.at(2, random.uniform(9, 12.5)) for _ in range(25))
    daily, live = (
        [(row.detected_at, row.closed_at) for row in episodes(home, BY_HALF_PAST_NINE, moments)]
        for moments in ((), checks)
    )
    assert daily == live


def test_it_is_offered_where_the_home_has_nights_until_the_morning_is_watched():
    def offered(*watches):
        engine = engine_of(home, *watches)
        engine.advance(home.until)
        rows = offers_page(engine.scene(home.until), offset=0, limit=9)["rows"]
        return {row["watch"]["name"]: row["watch"]["kind"] for row in rows}

    home = flat(24)
    assert offered() == {"Getting up": "got_up"}
    assert offered(LEARNED) == {}


@pytest.mark.parametrize("changes", [{"events": ("light.a",)}, {"deadline_seconds": 0}])
def test_one_that_cannot_work_is_refused(changes):
    with pytest.raises(RhythmsError, match="cannot be watched"):
        check_watch(replace(LEARNED, **changes))


def test_one_unavailable_sensor_does_not_blind_it():
    home = flat(4, up={3: 11})
    home.add("binary_sensor.window", [(home.start, "off"), (home.at(2), "unavailable")], "window")
    assert [row.detected_at for row in episodes(home, BY_HALF_PAST_NINE)] == [home.at(3, 9.5)]


@pytest.mark.parametrize("hour", [9.4, 9.6])
def test_learning_anew_around_the_deadline_neither_loses_nor_ends_it(hour):
    home = flat(6, up={5: 11})
    engine = home.load(["days", "watches"], watches=(BY_HALF_PAST_NINE,))
    for at in (home.at(5), home.at(5, hour)):
        engine.advance(at)
    with engine.store.transaction():
        relearn(engine.store)
    engine.past_changed()
    for at in (9.7, 9.8):
        engine.advance(home.at(5, at))
    found = observations(engine.scene(home.at(5, 9.8)))
    assert [(row.detected_at, row.closed_at) for row in found if row.kind == "routine_late"] == [
        (home.at(5, 9.5), None)
    ]

"""Adding, editing and removing watches; and that preview, replay and a live home agree."""

import json
from dataclasses import replace
from random import Random

import pytest

from home_rhythms_engine.alerts import alerts
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.watches import next_watch_due, preview_watch, watch_states
from tests.engine.homes import Home, observations
from tests.engine.rhythms.habits import DOOR, OPENED, habit, leave, with_door
from tests.engine.watches.watching import LOCK, by_time, episodes, follows, recurs, state

ANA = ("person.ana",)
WATCHES = [
    by_time(),
    by_time(9, presence=ANA),
    follows(10),
    follows(None, (OPENED,), (f"{LOCK}:unlocked",), presence=ANA),
    recurs(30, weekdays=(0, 1, 2, 3, 4)),
    recurs(presence=ANA),
]


def untidy_home(seed):
    """Skipped days, lapses, outages of every length, and absences."""
    home, random = Home(26), Random(seed)
    days = [day for day in range(24) if day < 12 or random.random() > 0.3]
    with_door(home, habit(home, 8, days, seed=seed))
    home.add(LOCK, [(home.start, "locked")])
    for day in range(26):
        minutes = 300 if day % 6 == 5 else random.uniform(1, 5)
        home.add(LOCK, [(home.at(day, 7), "unlocked"), (home.at(day, 7 + minutes / 60), "locked")])
    starts = [home.at(day, random.uniform(6, 10)) for day in random.sample(range(24), 8)]
    home.gaps = [(at, at + random.choice((60, 600, 7200))) for at in starts]
    return leave(home, *((home.at(d, 6), home.at(d, random.uniform(7, 30))) for d in (14, 18)))


def stopped(watch):
    home = Home(30)
    engine = with_door(home, habit(home, 7.5, range(28))).load(["watches"], watches=watch)
    engine.advance(home.at(28, 10))
    return home, engine


def change(engine, *watches):
    engine.settings = replace(engine.settings, watches=watches)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("watch", WATCHES)
def test_a_live_home_a_replay_and_the_preview_agree(watch, seed):
    home = untidy_home(seed)
    replayed = episodes(home, watch)
    assert replayed

    # A live home checks often, and whenever the watch asks for it.
    engine, now = home.load(["watches"], watches=(watch,)), home.at(0, 1)
    while now < home.until:
        engine.advance(now)
        now = min(next_watch_due(engine.scene(now)) or home.until, now + 4 * 3600, home.until)
    engine.advance(home.until)
    live = observations(engine.scene(home.until))
    assert sorted(live, key=lambda row: row.detected_at) == replayed
    for episode in replayed:
        assert state(home, watch, episode.detected_at)[0] == "late"

    preview = preview_watch(home.load().scene(home.until), watch, 60)
    assert [row["late_at"] for row in preview["late"]] == [
        home.clock.iso(row.detected_at) for row in replayed
    ]
    json.dumps(preview, allow_nan=False)


@pytest.mark.parametrize("watch", WATCHES)
def test_a_preview_does_not_depend_on_later_days(watch):
    home = untidy_home(5)
    cut = home.at(21)
    early = preview_watch(home.load(until=cut).scene(cut), watch, 60)["late"]
    whole = preview_watch(home.load().scene(home.until), watch, 60)["late"]
    times = [[row["late_at"] for row in rows] for rows in (early, whole)]
    assert times[0] == [at for at in times[1] if at <= home.clock.iso(cut)]


def test_a_preview_lists_late_days_and_those_that_could_not_be_told():
    home = Home(30)
    with_door(home, habit(home, 7.5, [day for day in range(30) if day not in (24, 26)]))
    home.gaps = [(home.at(26, 6), home.at(26, 10))]
    preview = preview_watch(home.load().scene(home.at(29, 12)), by_time(9, weekdays=(0, 3, 5)), 7)
    assert preview["late_days"] == ["2026-01-29"]
    assert [(row["date"], row["reason"]) for row in preview["cannot_tell"]] == [
        ("2026-01-31", "sensor_unavailable")
    ]
    assert preview["days"] == {"judged": 2, "learning": 0, "cannot_tell": 1, "off": 4}


def test_a_new_watch_works_at_once_and_raises_nothing_for_the_past():
    home, engine = stopped(())
    change(engine, by_time(10.25, active_since=home.at(28, 10.5)))
    assert engine.advance(home.at(28, 11)) == []
    assert watch_states(engine.scene(home.at(28, 11)))["w"]["state"] == "late"
    assert [row.detected_at for row in engine.advance(home.until)] == [home.at(29, 10.25)]


@pytest.mark.parametrize(
    ("watches", "resolution"),
    [((), "removed"), ((by_time(12),), "edited"), ((replace(by_time(9), name="Up"),), None)],
)
def test_an_episode_ends_with_the_rule_that_raised_it(watches, resolution):
    home, engine = stopped((by_time(9),))
    change(engine, *watches)
    assert engine.advance(home.at(28, 11)) == []
    (episode,) = engine.scene(home.at(28, 11)).ledger.observations.values()
    assert episode.resolution == resolution


def test_a_sensor_that_is_no_longer_followed_cannot_tell():
    home, engine = stopped((by_time(9),))
    engine.store.entities.put(replace(engine.store.entities.find(DOOR), followed=False))
    engine.advance(home.until)
    (episode,) = engine.scene(home.until).ledger.observations.values()
    assert episode.resolution == "not_followed"
    unknown = by_time(9, events=("binary_sensor.other",))
    assert state(home, unknown, home.until) == ("cannot_tell", "not_followed")


@pytest.mark.parametrize(
    ("watch", "code"),
    [
        (by_time(9, events=()), "invalid_watch"),
        (by_time(25), "invalid_watch"),
        (by_time(9, weekdays=(7,)), "invalid_watch"),
        (follows(5, after=()), "invalid_watch"),
        (follows(5, (OPENED,), (DOOR,)), "invalid_watch"),
        (recurs(-1), "invalid_watch"),
        (by_time(9, events=(f"{DOOR}:locked",)), "unknown_event"),
        (by_time(9, presence=("person.nobody",)), "unknown_entity"),
    ],
)
def test_a_watch_that_makes_no_sense_is_refused(watch, code):
    home = with_door(Home(2), [])
    with pytest.raises(RhythmsError) as caught:
        preview_watch(home.load().scene(home.until), watch, 7)
    assert caught.value.code == code


@pytest.mark.parametrize("is_dismissed", [False, True])
def test_a_watch_that_was_late_before_there_were_alerts_becomes_one(is_dismissed):
    home, engine = stopped((by_time(9),))
    with engine.editing(home.at(28, 10)) as scene:
        (late,) = scene.ledger.all_ongoing()
        scene.ledger.update(late, concern=None)
        if is_dismissed:
            scene.ledger.dismiss(late.id, scene.now)
    for hour in (11, 12):
        engine.advance(home.at(28, hour))
    found = [(row.raised_at, row.cleared_at) for row in alerts(engine.scene(home.at(28, 12)))]
    assert found == ([] if is_dismissed else [(home.at(28, 11), None)])

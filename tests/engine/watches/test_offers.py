"""The ready-made watches that a home is offered. No name here says what its sensor is."""

from random import Random

import pytest

from home_rhythms_engine.model.settings import Watch, WatchKind
from home_rhythms_engine.report.watch_offers import offers_page, watchable_events
from tests.engine.homes import Home
from tests.engine.rhythms.habits import at_random, habit, leave
from tests.engine.watches.watching import by_time

DAYS = 42
BOX, KITCHEN, BED = "binary_sensor.doosje", "binary_sensor.keuken", "binary_sensor.slaapkamer"


def offers(home, *watches):
    scene = home.load(watches=watches).scene(home.until)
    return {row["watch"]["name"]: row for row in offers_page(scene, offset=0, limit=10)["rows"]}


def two_doses(evenings=range(DAYS)):
    home = Home(DAYS)
    moments = habit(home, 8, range(DAYS)) + habit(home, 20, evenings, seed=1)
    return home.pulses(BOX, moments, "door")


def with_mornings(home):
    random = Random(0)
    up = habit(home, 7, range(DAYS))
    about = [at + random.uniform(0, 15 * 3600) for at in up for _ in range(20)]
    home.pulses(KITCHEN, up + about, "motion")
    return home.pulses(BED, at_random(home, 40), "motion")


def test_the_morning_rests_on_the_sensors_that_are_still_at_night():
    (offer,) = offers(with_mornings(Home(DAYS))).values()
    assert offer["watch"]["name"] == "Morning"
    assert offer["watch"]["events"] == [f"{KITCHEN}:motion_detected"]
    assert all("07:30" <= row["deadline"] <= "09:00" for row in offer["preview"]["deadlines"])


def test_each_occasion_of_an_act_is_offered_apart():
    found = {name: row["watch"] for name, row in offers(two_doses()).items()}
    assert list(found) == ["Doosje (morning)", "Doosje (evening)"]
    times = [(watch["not_before"], watch["deadline"]) for watch in found.values()]
    assert times == [("02:00", "09:30"), ("14:00", "21:30")]


def test_an_act_that_is_later_at_weekends_is_one_offer_with_learned_deadlines():
    home = Home(DAYS)
    moments = [habit(home, 6 if day % 7 < 5 else 11, [day], seed=day)[0] for day in range(DAYS)]
    (offer,) = offers(home.pulses(BOX, moments, "door")).values()
    assert offer["watch"]["name"] == "Doosje"
    assert "deadline" not in offer["watch"]


def test_an_occasion_that_is_often_missed_is_not_offered():
    evenings = [day for day in range(DAYS) if day % 8]
    assert list(offers(two_doses(evenings))) == ["Doosje (morning)"]


@pytest.mark.parametrize(
    ("watch", "left"),
    [
        (by_time(10, events=(BOX,)), ["Morning 2", "Doosje (evening)"]),
        (by_time(22, 15, events=(f"{BOX}:opened",)), ["Morning 2", "Doosje (morning)"]),
        (Watch("w", "Up", WatchKind.BY_TIME, (KITCHEN,)), ["Doosje (morning)", "Doosje (evening)"]),
    ],
)
def test_what_is_watched_is_not_offered_and_no_name_is_used_twice(watch, left):
    assert list(offers(with_mornings(two_doses()), watch)) == left


def test_timers_lights_busy_doors_and_new_sensors_are_not_offered():
    home = Home(DAYS)
    home.pulses("switch.pomp", habit(home, 9, range(DAYS), spread=0.002))
    home.pulses("light.gang", habit(home, 19, range(DAYS)))
    home.pulses("binary_sensor.deur", at_random(home, 20), "door")
    new = habit(home, 8, range(DAYS - 9, DAYS))
    home.add(BOX, [row for at in new for row in ((at, "on"), (at + 5, "off"))], "door")
    assert offers(home) == {}


def test_presence_counts_for_a_resident_and_not_for_a_carer():
    home = two_doses()
    leave(home, *((home.at(day, 10), home.at(day, 17)) for day in range(DAYS)))
    assert offers(home)["Doosje (morning)"]["watch"]["presence"] == ["person.ana"]

    home = two_doses()
    leave(home, *((home.at(day, 13), home.at(day + 1, 12)) for day in range(DAYS)))
    assert offers(home)["Doosje (morning)"]["watch"]["presence"] == []


def test_events_can_be_found_before_any_has_happened():
    home = Home(1).pulses(BOX, [], "door")
    found = watchable_events(home.load().scene(home.until), "doos opens")
    assert found == [{"event": f"{BOX}:opened", "name": "Doosje opens"}]


def test_a_fixed_deadline_is_offered_where_a_learned_one_was_often_late():
    home = Home(DAYS)
    moments = habit(home, 7, range(20), spread=0.1) + habit(home, 8.2, range(20, DAYS), spread=0.1)
    (offer,) = offers(home.pulses(BOX, moments, "door")).values()
    assert (offer["watch"]["deadline"], offer["preview"]["late"]) == ("09:30", [])

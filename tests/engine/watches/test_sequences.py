"""A sequence that has begun should finish."""

from dataclasses import replace
from random import Random

import pytest

from home_rhythms_engine.detectors.watches.validation import check_watch
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.settings import Watch, WatchKind
from home_rhythms_engine.report.watches import preview_watch
from tests.engine.homes import Home, observations
from tests.engine.watches.watching import episodes, late_times, state

STAIRS, BATHROOM, PILLS = (f"binary_sensor.{name}" for name in ("stairs", "bathroom", "pill_box"))
OPENING = (f"{STAIRS}:motion_detected", f"{BATHROOM}:motion_detected")
BEDTIME = Watch("w", "Going to bed", WatchKind.SEQUENCE, (f"{PILLS}:opened",), OPENING, 10)


def evenings(days, forgotten=(), **more):
    """Stairs at 22:00, then the bathroom and the pill box. `more` adds moments by sensor."""
    home = Home(days)
    begins = {day: home.at(day, 22) for day in range(days)}
    for entity_id, device_class, moments in (
        (STAIRS, "motion", begins.values()),
        (BATHROOM, "motion", [at + 60 for at in begins.values()]),
        (PILLS, "door", [at + 300 for day, at in begins.items() if day not in forgotten]),
    ):
        extra = [home.at(*at) for at in more.get(entity_id.partition(".")[2], ())]
        home.pulses(entity_id, [*moments, *extra], device_class)
    return home


def test_it_is_late_from_when_it_should_have_finished_until_it_does():
    home = evenings(3, forgotten=[1], pill_box=[(1, 23)])
    assert state(home, BEDTIME, home.at(0, 22) + 30) == ("waiting", "not_started")
    assert state(home, BEDTIME, home.at(0, 22) + 90) == ("waiting", "not_due_yet")
    assert state(home, BEDTIME, home.at(1, 12)) == ("done", "happened")
    assert state(home, BEDTIME, home.at(1, 22.5)) == ("late", "deadline_passed")
    (late,) = episodes(home, BEDTIME)
    assert (late.detected_at, late.closed_at) == (home.at(1, 22) + 660, home.at(1, 23))
    assert late.concern and late.summary == (
        "Going to bed began and did not finish in time: the pill box hadn't opened in the "
        "59 minutes after the bathroom sensed motion."
    )


def test_steps_that_come_alone_out_of_order_or_far_apart_begin_nothing():
    home = evenings(2, stairs=[(0, 8), (0, 12.02), (0, 15)], bathroom=[(0, 10), (0, 12), (0, 15.2)])
    assert late_times(home, BEDTIME) == []


def test_a_last_step_that_comes_a_little_early_finishes_it():
    assert late_times(evenings(2, forgotten=[1], pill_box=[(1, 22.01)]), BEDTIME) == []


def test_it_begins_only_within_its_hours():
    home = evenings(2, forgotten=[1], stairs=[(0, 8)], bathroom=[(0, 8.01)])
    at_night = replace(BEDTIME, from_seconds=21 * 3600, until_seconds=3600)
    assert len(late_times(home, BEDTIME)) == 2
    assert late_times(home, at_night) == [home.at(1, 22) + 660]


def test_unseen_time_cannot_tell():
    home = evenings(3, forgotten=[1])
    home.gaps = [(home.at(1, 22.03), home.at(1, 23))]
    home.add(STAIRS, [(home.at(0, 9), "unavailable"), (home.at(0, 11), "off")])
    assert state(home, BEDTIME, home.at(0, 10)) == ("cannot_tell", "sensor_unavailable")
    assert state(home, BEDTIME, home.at(2, 8)) == ("cannot_tell", "sensor_was_unavailable")
    assert late_times(home, BEDTIME) == []
    preview = preview_watch(home.load().scene(home.until), BEDTIME, 3)
    assert [row["date"] for row in preview["cannot_tell"]] == ["2026-01-06"]


def test_the_wait_is_learned_only_from_the_evenings_that_finished():
    home, watch = evenings(12, forgotten=[2, 7, 10]), replace(BEDTIME, within_minutes=None)
    preview = preview_watch(home.load().scene(home.until), watch, 12)
    assert (preview["within_minutes"], preview["late_days"]) == (6, ["2026-01-12", "2026-01-15"])


@pytest.mark.parametrize("seed", range(2))
def test_it_finds_the_same_however_checks_are_spaced(seed):
    random = Random(seed)
    noise = [[(1, random.uniform(20, 24)) for _ in range(n)] for n in (20, 20, 6)]
    home = evenings(3, [1], **dict(zip(("stairs", "bathroom", "pill_box"), noise, strict=True)))
    engine, at = home.load(["watches"], watches=(BEDTIME,)), home.at(1, 20)
    while (at := at + random.uniform(60, 900)) < home.at(2, 1):
        engine.advance(at)
    engine.advance(home.until)
    live = sorted((row.detected_at, row.closed_at) for row in observations(engine.scene(at)))
    assert live and live == [(row.detected_at, row.closed_at) for row in episodes(home, BEDTIME)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"after": ()}, "starts the wait"),
        ({"after": (STAIRS,)}, "each step is one event"),
        ({"events": OPENING[:1]}, "both start and end"),
        ({"kind": WatchKind.FOLLOWS, "until_seconds": 0}, "only a sequence"),
    ],
)
def test_one_that_cannot_work_is_refused(changes, cause):
    with pytest.raises(RhythmsError, match=cause):
        check_watch(replace(BEDTIME, **changes))


def test_false_starts_do_not_keep_the_wait_from_being_learned():
    starts = [(day, 8) for day in range(8)]
    home = evenings(8, stairs=starts, bathroom=[(day, 8.01) for day, _ in starts])
    watch = replace(BEDTIME, within_minutes=None)
    assert preview_watch(home.load().scene(home.until), watch, 2)["within_minutes"] == 6

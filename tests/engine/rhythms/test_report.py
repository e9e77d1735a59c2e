"""The list of rhythms, its ranking, and the actogram."""

import json

import pytest

from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.rhythms import actogram, list_rhythms
from tests.engine.homes import Home
from tests.engine.rhythms.habits import DOOR, OPENED, habit, leave, replay, rhythm, with_door

CONTRACT = """event pattern_type dormant usual_weekdays usual_time mean_interval_days
    std_interval_days coefficient_of_variation sample_count first_detected_at last_updated_at
    pattern_version confidence next_expected_window_start next_expected_window_end"""


@pytest.fixture(scope="module")
def home():
    home = with_door(Home(60), habit(Home(60), 8, range(60)), area="hall")
    home.pulses("binary_sensor.bins", habit(home, 19, range(4, 60, 7)), "motion", area="yard")
    return home.pulses("binary_sensor.piano", habit(home, 17, range(30)), "sound")


def events(scene, **filters):
    return [row["event"] for row in list_rhythms(scene, **filters)["rhythms"]]


def test_a_row_is_plain_json_with_every_field_of_the_contract(home):
    row = json.loads(json.dumps(rhythm(replay(home)), allow_nan=False))
    assert set(CONTRACT.split()) <= set(row)
    assert row["first_detected_at"] == "2026-01-10T03:30:00+01:00"
    assert 0.8 < row["confidence"] <= 1


def test_the_list_is_ranked_filtered_and_paged(home):
    scene = replay(home)
    bins, piano = "binary_sensor.bins:motion_detected", "binary_sensor.piano:detected"
    assert events(scene)[2:] == [piano, bins]
    assert events(scene, dormant=True) == events(scene, text="PIANO trig") == [piano]
    assert events(scene, area="yard") == events(scene, pattern_type="weekly") == [bins]
    assert set(events(scene, entity_id=DOOR)) == {OPENED, f"{DOOR}:closed"}
    assert events(scene, offset=1, limit=2) == events(scene)[1:3]
    assert list_rhythms(scene, limit=1)["total"] == 4


def test_the_boost_peaks_when_a_rhythm_is_due_and_is_capped_without_the_override(home):
    def boost(hours_since, **settings):
        last = habit(home, 8, range(60))[-1]
        row = rhythm(replay(home, until=last + hours_since * 3600, **settings))
        return row["salience_boost"] / row["confidence"]

    assert [boost(hours) for hours in (6, 24, 36, 50)] == pytest.approx(
        [0.025, 0.1, 0.05, 0], abs=2e-3
    )
    assert boost(24, salience_weight=0.5) == pytest.approx(0.1, abs=2e-3)
    assert boost(24, salience_weight=0.5, salience_override=True) == pytest.approx(0.5, abs=5e-3)


def test_the_next_window_is_given_only_when_asked_for_and_never_ranks(home):
    plain, predicting = replay(home), replay(home, predict_next_window=True)
    assert rhythm(plain)["next_expected_window_start"] is None
    assert rhythm(predicting)["next_expected_window_start"].startswith("2026-03-06T07:")
    assert rhythm(predicting)["next_expected_window_end"].startswith("2026-03-06T08:")
    ranks = [[row["salience"] for row in list_rhythms(s)["rhythms"]] for s in (plain, predicting)]
    assert ranks[0] == ranks[1]


def test_the_actogram_shows_events_unobserved_time_absence_and_the_usual_window():
    home = Home(30, "2026-03-02")
    with_door(home, habit(home, 8, range(30), spread=0))
    leave(home, (home.at(28, 10), home.at(28, 12)))
    home.gaps = [(home.at(27, 14), home.at(27, 15))]  # The day on which the clocks go forward.
    picture = actogram(replay(home, until=home.at(29, 12)), OPENED, 3)
    assert [day["date"] for day in picture["days"]] == ["2026-03-29", "2026-03-30", "2026-03-31"]
    assert [day["events"] for day in picture["days"]] == [[8 * 3600]] * 3
    assert [day["unobserved"] for day in picture["days"]] == [[[14 * 3600, 15 * 3600]], [], []]
    assert picture["days"][1]["away"] == [[10 * 3600, 12 * 3600]]
    assert [day["until"] for day in picture["days"]] == [86400, 86400, 12 * 3600]
    (usual,) = picture["usual"]
    assert usual["from"] < usual["time"] == 8 * 3600 < usual["to"]
    json.dumps(picture, allow_nan=False)


def test_an_actogram_needs_no_rhythm_and_stays_small_for_a_busy_sensor():
    home = Home(1)
    scene = replay(with_door(home, [home.start + 20 * n for n in range(1, 4000)]))
    picture = actogram(scene, OPENED, 2)
    assert (picture["rhythm"], picture["days"][0]["count"]) == (None, 3999)
    assert len(picture["days"][0]["events"]) <= 288


@pytest.mark.parametrize(
    ("event", "code"),
    [
        (f"{DOOR}:locked", "unknown_event"),
        (DOOR, "unknown_event"),
        ("light.x:on", "unknown_entity"),
    ],
)
def test_an_unknown_event_is_named_in_the_error(home, event, code):
    with pytest.raises(RhythmsError, match=event.partition(":")[0]) as caught:
        actogram(home.load().scene(home.until), event, 7)
    assert caught.value.code == code

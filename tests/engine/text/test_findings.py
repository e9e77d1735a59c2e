"""A finding is said when it is read: with today's names and figures, and in the right tense."""

import json
import lzma
from contextlib import closing
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from demo.household import simulate
from home_rhythms_engine import replay
from home_rhythms_engine.intake import take_recording
from home_rhythms_engine.model.clock import DAY, HOUR, Clock
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.store import Store
from home_rhythms_engine.text import Style
from home_rhythms_engine.upkeep.merge import replace_entity
from tests.engine.homes import Home
from tests.engine.rhythms.habits import habit, with_door
from tests.engine.signatures.readings import daily, during, fridge, sample
from tests.engine.watches.watching import by_time
from tests.promises import FOLDER


def told(engine, now, kind, style=None):
    engine.advance(now)
    scene = engine.scene(now).styled(style or Style())
    (row,) = list_observations(scene, kinds=[kind])["observations"]
    return row


def change(engine, entity_id, **changes):
    with engine.store.transaction():
        return engine.store.entities.put(replace(engine.store.entities.find(entity_id), **changes))


def pantry():
    home = Home(22)
    rows = [(home.start, "off"), (home.at(15, 12), "on"), (home.at(20, 12), "off")]
    return home.add("binary_sensor.window", rows, "window"), home.load(["signatures"])


def test_an_open_window_is_told_with_the_time_that_it_has_stood_open():
    home, engine = pantry()
    said = [
        told(engine, home.at(15, 12) + hours * HOUR, "layout_changed")["summary"]
        for hours in (0.5, 18, 60, 130)
    ]
    assert said == [
        "Window: open for 30 minutes; usually closed.",
        "Window: open for 18 hours; usually closed.",
        "Window: open for 60 hours; usually closed.",
        "Window: was open for 5 days; usually closed.",
    ]


def test_no_sentence_or_name_is_stored_and_a_new_name_shows_at_once():
    home, engine = pantry()
    told(engine, home.until, "layout_changed")
    stored = engine.store.connection.execute("SELECT body FROM documents").fetchall()
    assert not any("indow" in body or "usually" in body for (body,) in stored)
    change(engine, "binary_sensor.window", name="Skylight")
    assert told(engine, home.until, "layout_changed")["summary"].startswith("Skylight: was open")


def test_a_fridge_that_runs_on_is_told_with_evidence_in_the_same_figures():
    home = fridge(Home(22), lambda day, watts: 80 if 15 <= day < 19 else watts)
    engine = home.load(["signatures"])
    row = told(engine, home.at(15, 50.5), "signature_changed")
    assert (
        row["summary"] == "Fridge: running for 50 hours without a rest; usually 30 minutes at most."
    )
    assert row["evidence"] == {"seen": "50 hours without a rest", "usual": "30 minutes at most"}
    assert json.dumps(row["details"]["expected"]) == '{"low": 0.0, "high": 0.5}'
    assert round(row["details"]["seen"]) == 50
    # Its duty cycle stays high for most of a day longer, but the run is what happened.
    row = told(engine, home.until, "signature_changed")
    assert row["summary"] == "Fridge: ran for 4 days without a rest; usually 30 minutes at most."


def test_a_burst_is_counted_as_it_grows_and_told_by_its_busiest_days():
    home = Home(50)
    extra = [home.at(day, 17 + n / 4) for day in (40, 41, 42) for n in range(13)]
    engine = with_door(home, [*habit(home, 8, range(50)), *extra]).load(["rhythms"])
    said = [told(engine, home.at(*at), "burst") for at in ((41, 4), (42, 23), (50, 0))]
    assert [row["summary"] for row in said] == [
        "Door: has opened 16 times in the last 3 days; usually about 3 times.",
        "Door: has opened 42 times in the last 3 days; usually about 3 times.",
        "Door: opened 42 times within 3 days; usually about 3 times.",
    ]
    assert [row["details"]["count"] for row in said] == [16, 42, 42]
    assert said[1]["evidence"] == {"seen": "42 times in 3 days", "usual": "about 3 times"}


def test_a_late_watch_has_its_present_name_and_the_readers_clock():
    home = Home(3)
    with_door(home, habit(home, 14, [0, 2], spread=0))
    engine = home.load(["watches"], watches=(by_time(15),))
    engine.advance(home.until)
    engine.settings = Settings(watches=(replace(by_time(15), name="Walk"),))
    row = told(engine, home.until, "routine_late", Style(hour12=True))
    assert row["summary"] == "Walk was late: the door hadn't opened by 3:00 pm."
    engine.settings = Settings()
    assert told(engine, home.until, "routine_late")["summary"].startswith("Morning was late")


def test_a_whole_home_finding_names_the_sensor_that_replaced_its_example():
    home = Home(16)
    for room in ("hall", "study", "attic"):
        cold = lambda days: daily(days) - 15 * during(days, 14)  # noqa: E731
        sample(home, f"sensor.{room}", cold, "temperature", unit="°C", area=room)
    sample(home, "sensor.spare", daily, "humidity", unit="%")
    engine = home.load(["signatures"])
    before = told(engine, home.until, "signature_changed")
    example = engine.store.entities.find(before["details"]["example"])
    old = change(engine, "sensor.spare", unit="°C")
    replace_entity(engine.store, old, example, home.until)
    after = told(engine, home.until, "signature_changed")
    assert (after["id"], after["summary"]) == (before["id"], before["summary"])


@pytest.mark.parametrize("kind", ["layout_changed", "signature_changed", "dormant", "burst"])
def test_what_was_open_in_a_released_store_is_told_afresh_after_the_next_check(kind, tmp_path):
    end, zone = 1775390400.0, "Europe/Berlin"
    sample_store = lzma.decompress((FOLDER / "stores/format_1.db.xz").read_bytes())
    (tmp_path / "store.db").write_bytes(sample_store)
    with closing(Store(tmp_path / "store.db")) as store:
        engine, later = Engine(store, Settings(), Clock(ZoneInfo(zone))), end + HOUR
        before = {row.id for row in engine.scene(end).ledger.all_ongoing() if row.kind == kind}
        with store.transaction():
            take_recording(store, engine.settings, simulate(end, time_zone=zone), later)
        engine.advance(later)
        scene = engine.scene(later)
        rows = list_observations(scene, kinds=[kind], open_only=True)["observations"]
        assert before and {row["id"] for row in rows} == before
        assert all(row["evidence"] and not row["summary"].startswith("The ") for row in rows)


def test_checks_every_hour_tell_the_same_as_checks_once_a_day():
    end = 1775390400.0
    daily_checks, hourly = (replay.load(simulate(end), end, Settings()) for _ in range(2))
    replay.run(daily_checks, end)
    for now in range(int(end) - 6 * DAY, int(end) + 1, HOUR):
        hourly.advance(now)
    assert list_observations(hourly.scene(end)) == list_observations(daily_checks.scene(end))

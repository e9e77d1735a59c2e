"""The demo, with a real Home Assistant."""

import json
import subprocess
import sys
import time
from datetime import UTC, datetime

import psutil
import pytest

from demo.client import DemoError
from demo.configuration import ROOT
from demo.files import write_files
from demo.household import simulate
from demo.household.lights import STUDY_BULBS, STUDY_LIGHT, STUDY_PERCENT
from demo.household.machines import WASHER_STATES
from demo.household.sun import LATITUDE, LONGITUDE
from demo.instance import Instance
from home_rhythms_engine.cli import main

AUTUMN_2019 = 1_572_700_000  # Its last three weeks hold a clock change.


def demo(*arguments):
    command = [sys.executable, "-m", "demo", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def household():
    return simulate(time.time(), 21)


@pytest.fixture(scope="module")
def running(tmp_path_factory, household):
    with Instance(tmp_path_factory.mktemp("demo")) as instance:
        instance.prepare(household).start().mine()
        yield instance


def ask(instance, question):
    return instance.admin.call("home_rhythms.ask", response=True, question=question)


def test_it_listens_and_talks_on_loopback_only(running):
    sockets = psutil.Process(running.process.pid).net_connections()
    assert {end.ip for row in sockets for end in (row.laddr, row.raddr) if end} == {"127.0.0.1"}
    assert not {"analytics", "cloud"} & set(running.admin.request("/api/config")["components"])


def test_the_households_findings_are_labelled_as_simulated(running):
    found = running.admin.call("home_rhythms.list_patterns", response=True, status="confirmed")
    assert {row["evidence_level"] for row in found["patterns"]} == {"L0"}
    assert running.admin.request("/api/config")["location_name"] == "Simulated household"


def test_the_households_automation_works_its_light(running):
    running.admin.set_state("binary_sensor.bathroom_motion", "off")
    running.guest.call("light.turn_off", entity_id="light.bathroom")
    assert running.admin.states()["light.bathroom"]["state"] == "off"
    running.admin.set_state("binary_sensor.bathroom_motion", "on")
    running.wait_for("react", lambda: running.admin.states()["light.bathroom"]["state"] == "on")


def suggestions(instance, **filters):
    found = instance.admin.call("home_rhythms.list_suggestions", response=True, **filters)
    return found["suggestions"]


def test_a_saved_suggestion_lights_the_study_only_after_dark_and_turns_it_off(running, household):
    admin, motion = running.admin, "binary_sensor.study_motion"
    admin.call("light.turn_on", entity_id=STUDY_LIGHT, brightness=255)
    admin.call("light.turn_off", entity_id=STUDY_LIGHT)
    (row,) = suggestions(running, area="study")
    turn_on, turn_off = row["automations"]
    if [condition["condition"] for condition in turn_on["conditions"]] == ["time"]:
        pytest.skip("On a few days of the year, hours fit three weeks as well as darkness")
    admin.call("home_rhythms.save_suggestion", id=row["id"], enabled=True)
    assert suggestions(running, area="study") == []

    def lights():
        states = admin.states()
        return {states[name]["attributes"]["brightness"] for name in (STUDY_LIGHT, *STUDY_BULBS)}

    def move(**place):
        admin.websocket("config/core/update", **place)
        running.wait_for("load the integration again", is_loaded)

    def is_loaded():
        (entry,) = admin.websocket("config_entries/get", domain="home_rhythms")
        return entry["state"] == "loaded"

    def come_in(hour):
        """The clock cannot be moved, so the home is, to where it is this hour on the equator."""
        ahead = (hour - datetime.now(UTC).hour + 11) % 24 - 11
        move(latitude=0, longitude=15 * ahead, time_zone=f"Etc/GMT{-ahead:+d}")
        for state in ("off", "on"):
            admin.set_state(motion, state)

    def runs():
        traces = admin.websocket("trace/list", domain="automation", item_id=turn_on["id"])
        return [trace["script_execution"] for trace in traces if trace["state"] == "stopped"]

    come_in(12)
    running.wait_for("decide", runs)
    assert (runs(), lights()) == (["failed_conditions"], {None})
    come_in(22)
    running.wait_for("decide", lambda: len(runs()) == 2)
    assert lights() == {round(255 * STUDY_PERCENT / 100)}

    # Its wait is cut from minutes to a second, as a user could in the editor.
    path = f"/api/config/automation/config/{turn_off['id']}"
    saved = admin.request(path)
    assert saved == turn_off
    saved["triggers"][0]["for"] = {"seconds": 1}
    admin.request(path, saved)
    admin.call("automation.reload")
    admin.set_state(motion, "off")
    running.wait_for("turn the light off", lambda: lights() == {None})
    move(latitude=LATITUDE, longitude=LONGITUDE, time_zone=household.time_zone)
    running.mine()


def test_the_pumps_short_runs_are_counted(running, household):
    answer = ask(running, "How often did the sump pump run yesterday?")
    start, end = (
        datetime.fromisoformat(answer["range"][at]).timestamp() for at in ("start", "end")
    )
    draws = household.rows["sensor.sump_pump_power"].between(start, end).states
    assert answer["value"] == sum(float(watts) > 100 for watts in draws) > 4


def test_the_washers_own_states_are_its_events(running):
    washer = "sensor.washer_status"
    assert running.admin.states()[washer]["attributes"]["options"] == list(WASHER_STATES)
    running.admin.set_state(washer, "idle")
    before = time.time()
    running.admin.set_state(washer, "finished")
    running.mine()
    answer = ask(running, "When did the washer status last finish?")
    assert datetime.fromisoformat(answer["value"]).timestamp() >= int(before)


def test_the_water_meter_is_followed_as_a_meter(running):
    meter = "sensor.water_meter"
    assert running.admin.states()[meter]["attributes"]["state_class"] == "total_increasing"
    baseline = running.admin.call("home_rhythms.get_baseline", response=True, entity_id=meter)
    assert (baseline["signature"]["unit"], baseline["signature"]["ready"]) == ("L/h", True)


def test_the_thermometer_that_died_is_the_one_sensor_fault(running):
    found = running.admin.call("home_rhythms.list_observations", response=True, kind="sensor_fault")
    assert [(row["entity_ids"], row["open"]) for row in found["observations"]] == [
        (["sensor.bathroom_temperature"], True)
    ]


def test_a_routine_that_stopped_shows_as_dormant(tmp_path):
    with Instance(tmp_path) as home:
        home.prepare(simulate(time.time())).start().mine()
        dormant = home.admin.states()["sensor.home_rhythms_dormant_routines"]["attributes"]
    assert "binary_sensor.piano_lid:opened" in [row["subject"] for row in dormant["routines"]]


def test_the_guest_is_no_administrator(running):
    with pytest.raises(DemoError, match="unauthorized"):
        running.guest.websocket("config/auth/list")


def test_a_port_that_is_taken_is_refused(running, tmp_path):
    with pytest.raises(DemoError, match="cannot be used"):
        Instance(tmp_path, running.port)


def test_a_restart_keeps_the_patterns_and_logs_no_error(running):
    def confirmed():
        return int(running.admin.states()["sensor.home_rhythms_confirmed_patterns"]["state"])

    before = confirmed()
    running.restart()
    running.mine()
    assert confirmed() >= before > 0
    assert [line for line in running.errors() if "Unauthorized" not in line] == []


def test_a_recording_gives_the_patterns_that_a_replay_of_its_moved_files_gives(tmp_path, capsys):
    write_files(simulate(AUTUMN_2019, 21), tmp_path)
    done = demo("--check", "--history", tmp_path, "--config", tmp_path / "config")
    assert done.returncode == 0, done.stderr
    assert "sensor.home_rhythms_status: ok" in done.stdout
    shown = {line for line in done.stdout.splitlines() if line.startswith("confirmed ")}
    assert "confirmed lock.front_door:unlocked -> binary_sensor.front_door:opened" in shown

    registry = json.loads((tmp_path / "config/.storage/core.entity_registry").read_text())
    entities = {row["entity_id"]: row for row in registry["data"]["entities"]}
    assert {*entities["sensor.washer_status"]["capabilities"]["options"]} == {*WASHER_STATES}

    moved = tmp_path / "config" / "moved"
    files = [str(moved / "history.csv"), "--home", str(moved / "home.json")]
    main(["replay", *files, "--mine", "--only", "patterns", "--json"])
    assert shown == {
        f"confirmed {row['event_a']} -> {row['event_b']}"
        for row in json.loads(capsys.readouterr().out)["patterns"]
        if row["status"] == "confirmed"
    }


def test_a_check_fails_when_home_assistant_cannot_start(tmp_path):
    Instance(tmp_path).prepare()
    (tmp_path / "configuration.yaml").write_text("not: [yaml")
    done = demo("--check", "--config", tmp_path)
    assert done.returncode == 1
    assert "did not start" in done.stderr


def test_a_folder_with_other_things_in_it_is_left_alone(tmp_path):
    (tmp_path / "configuration.yaml").write_text("mine")
    assert "holds no demo" in demo("--check", "--config", tmp_path).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

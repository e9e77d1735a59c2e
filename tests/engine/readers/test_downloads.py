"""The History page's quirks, and several downloads at once."""

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.extract.taxonomy import MONITOR_CLASS, WORDS
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Entity
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.readers.entities import describe
from home_rhythms_engine.readers.notes import EntityNotes
from tests.engine.readers.files import CLEAN, HEADER, content, line, moment, noted

START = moment("2026-03-02T00:00Z")
DOOR = "binary_sensor.front_door"


def stored(recording, entity_id):
    """The entity's events, and the days for which it was observed."""
    until = recording.last_row_at
    scene = replay.load(recording, until, Settings()).scene(until)
    key = scene.find(entity_id).key
    events = scene.history.events(key, None, START)
    words = [WORDS[code] for code in events.words]
    days = scene.history.observed(key, START).seconds / DAY
    return list(zip(events.times.tolist(), words, strict=True)), round(days, 1)


def download(first_day, last_day):
    """A door that opens at 23:00 on even days, and closes at 23:00 on odd ones."""
    rows = [line(DOOR, "on" if first_day % 2 else "off", START + first_day * DAY)]
    for day in range(first_day, last_day):
        rows.append(line(DOOR, "off" if day % 2 else "on", START + day * DAY + 23.5 * HOUR))
    return HEADER + "".join(rows)


@pytest.mark.parametrize("ranges", [[(0, 7), (3, 10)], [(5, 10), (0, 5)], [(0, 10), (2, 4)]])
def test_downloads_that_overlap_or_touch_give_what_one_would(read, ranges):
    whole = stored(read(download(0, 10)), DOOR)
    assert len(whole[0]) == 10
    assert stored(read(*(download(*days) for days in ranges)), DOOR) == whole


def test_time_between_two_downloads_is_not_observed_and_makes_no_event(read):
    recording = read(download(0, 3), download(8, 10))
    events, days = stored(recording, DOOR)
    assert (len(events), days) == (5, 5.0)
    assert noted(recording, "none of the files covers", DOOR)


def test_an_entity_that_a_later_download_lacks_is_not_taken_for_silent(read):
    later = HEADER + line("light.a", "on", START) + line("light.a", "off", START + 9 * DAY)
    assert stored(read(download(0, 3), later), DOOR)[1] == 3.0


def test_ragged_rows_under_repeated_names_keep_the_attribute_that_counts(read):
    recording = read(
        "entity_id,state,last_changed,current_temperature,hvac_action,temperature,"
        "current_temperature,operation_mode,temperature,current_position\n"
        "climate.hall,heat,2026-03-02T00:00:00Z,19,idle,21\n"
        "climate.hall,heat,2026-03-02T06:00:00Z,18,heating,21\n"
        "climate.hall,off,2026-03-02T07:00:00Z\n"
        "cover.blind,open,2026-03-02T06:00:00Z,,,,,,,40\n"
        "water_heater.tank,eco,2026-03-02T08:00:00Z,,,,50,eco,55\n"
        'person.resident,"Work, north",2026-03-02T06:00:00Z\n'
    )
    assert [word for _, word in stored(recording, "climate.hall")[0]] == ["heating", "idle"]
    assert recording.rows["cover.blind"].attributes == ["40"]
    assert recording.rows["person.resident"].states == ["work, north"]
    assert "water_heater.tank" in recording.entities
    assert recording.last_row_at == moment("2026-03-02T08:00Z")


def hourly_then_exact(entity_id, exact_from_day):
    hours = [line(entity_id, 30, START + hour * HOUR) for hour in range(exact_from_day * 24)]
    exact = range(exact_from_day * 48, 4 * 48)
    rows = [line(entity_id, 90 * (n % 2), START + n * HOUR / 2 + 7) for n in exact]
    return HEADER + "".join(hours + rows)


def test_hourly_means_of_a_slow_sensor_are_kept(read):
    recording = read(hourly_then_exact("sensor.hall_temperature", 2))
    assert stored(recording, "sensor.hall_temperature")[1] == 4.0
    assert noted(recording, "hourly means, and were read")


def test_hourly_means_of_an_appliance_are_not_taken_for_its_draw(read):
    recording = read(hourly_then_exact("sensor.fridge_power", 2))
    assert "30" not in recording.rows["sensor.fridge_power"].states
    assert noted(recording, "hourly means", "left out", "sensor.fridge_power")


def test_a_download_of_nothing_but_hourly_means_makes_no_runs(read):
    means = [line("sensor.kettle_power", 100 * (n % 6 == 2), START + n * HOUR) for n in range(72)]
    recording = read(HEADER + "".join(means))
    assert noted(recording, "hourly means", "left out", "sensor.kettle_power")
    assert replay.load(recording, recording.last_row_at, Settings()).store.timeline.extent() is None


def test_hourly_means_give_way_to_an_earlier_downloads_exact_rows(read):
    earlier, later = (hourly_then_exact("sensor.hall_temperature", day) for day in (1, 3))
    [both], [alone] = (content(read(*files)).values() for files in ([earlier, later], [earlier]))
    assert [row for row in both if row[0] != START + DAY] == alone


def entities(read, states, **options):
    rows = [line(name, state, START + i) for i, (name, state) in enumerate(states)]
    return read(HEADER + "".join(rows), **options)


@pytest.mark.parametrize(
    ("entity_id", "device_class"),
    [
        ("binary_sensor.hall_pir2", "motion"),
        ("binary_sensor.front_door_battery_low", "battery"),
        ("binary_sensor.garage_door_motion", "motion"),
        ("binary_sensor.outdoor_tap", None),
        ("sensor.washer_power", "power"),
        ("sensor.washer_power_factor", "power_factor"),
        ("sensor.office_co2", "carbon_dioxide"),
    ],
)
def test_a_class_is_guessed_from_the_last_telling_word_and_that_is_said(
    read, entity_id, device_class
):
    recording = entities(read, [(entity_id, "unknown")])
    assert recording.entities[entity_id].device_class == device_class
    assert noted(recording, entity_id, "guessed" if device_class else "No device class")


@pytest.mark.parametrize(
    ("options", "device_class"), [([], MONITOR_CLASS), (["up", "down"], "enum")]
)
def test_an_enum_that_goes_up_and_down_is_a_monitor_unless_it_can_do_no_more(options, device_class):
    given = {"device_class": "enum", "options": tuple(options)}
    assert describe("sensor.nas", given, {"up", "down"}, EntityNotes()).device_class == device_class


def test_a_status_sensor_that_goes_up_and_down_is_a_monitor(read):
    recording = entities(read, [("sensor.nas", state) for state in ("up", "pending", "down")])
    assert recording.entities["sensor.nas"].device_class == MONITOR_CLASS


@pytest.mark.parametrize(
    ("states", "note"),
    [
        ([("update.core", "off")], "has no events: update.core"),
        ([("sensor.mode", "eco")], "no numbers: sensor.mode"),
        ([("sensor.t", "1"), ("sensor.t", "#DIV/0!")], "not observed: sensor.t ('#div/0!')"),
        ([("switch.a", "on"), ("switch.a", "Aus")], "passed over: switch.a ('aus')"),
        ([("climate.a", "heat")], "only as on or off: climate.a"),
    ],
)
def test_what_cannot_be_used_is_named(read, states, note):
    assert noted(entities(read, [("light.a", "on"), *states]), note)


def test_the_homes_file_describes_entities_and_gaps(read):
    about = {"Device class": "Garage door", "area": " Hall ", "name": "Door", "colour": [1]}
    gap = {"start": "2026-03-04T10:00:00Z", "end": "2026-03-05"}
    home = {"time_zone": "america/new york", "entities": {DOOR: about}, "gaps": [gap], "x": 1}
    recording = read(CLEAN, home=home)
    assert recording.entities[DOOR] == Entity(DOOR, "Door", "garage_door", None, "Hall", "Hall")
    assert recording.entities["person.resident"].name == "resident"
    assert list(recording.gaps) == [(moment("2026-03-04T10:00Z"), moment("2026-03-05T05:00Z"))]


def test_a_class_given_as_null_is_not_guessed(read):
    recording = read(CLEAN, home={"time_zone": "UTC", "entities": {DOOR: {"device_class": None}}})
    assert recording.entities[DOOR].device_class is None


def test_a_known_entity_keeps_its_description(read):
    door = Entity(DOOR, "Porch", None, area="hall", area_name="Hall", aliases=("entrance",))
    recording = read(CLEAN, known={DOOR: door})
    assert recording.entities[DOOR] == door
    assert not noted(recording, DOOR)


def test_own_words_are_the_options_or_else_the_states_and_types_in_the_file(read):
    rows = [
        ("sensor.washer", "Running", ""),
        ("sensor.washer", "Broken", ""),
        ("sensor.lift", "up", ""),
        ("select.mode", "Eco", ""),
        ("select.mode", "Boost", ""),
        ("event.button", "t1", "single"),
        ("event.button", "t2", "double"),
    ]
    lines = (
        f"{e},{state},2026-03-02T00:0{n}:00Z,{kind}\n" for n, (e, state, kind) in enumerate(rows)
    )
    described = {
        "sensor.washer": {"device_class": "enum", "options": ["Idle", "Running"]},
        "sensor.lift": {"device_class": "enum"},
    }
    recording = read(
        "entity_id,state,last_changed,event_type\n" + "".join(lines),
        home={"time_zone": "UTC", "entities": described},
    )
    assert {name: entity.options for name, entity in recording.entities.items()} == {
        "sensor.washer": ("Idle", "Running"),
        "sensor.lift": ("up",),
        "select.mode": ("boost", "eco"),
        "event.button": ("double", "single"),
    }
    assert noted(recording, "passed over", "sensor.washer", "broken")

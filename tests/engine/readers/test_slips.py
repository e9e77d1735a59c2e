"""Slips in a file that could be read all the same, and would then mislead."""

import pytest

from tests.engine.readers.files import CLEAN, HEADER, content, line, moment, noted

DOOR = "binary_sensor.front_door"


@pytest.mark.parametrize("year", [2036, 2027, 2025, 2016])
def test_a_row_with_a_mistyped_year_is_left_out_and_named(read, year):
    recording = read(CLEAN + f"{DOOR},on,{year}-03-05T07:00:00Z\n")
    assert content(recording) == content(read(CLEAN))
    assert noted(recording, "mistyped", f"{DOOR} ({year}-03-05 08:00+01:00)")


def test_an_entity_whose_only_row_is_a_stray_goes_with_it(read):
    recording = read(CLEAN + "light.hall,on,2036-03-05T07:00:00Z\n")
    assert content(recording) == content(read(CLEAN))


def test_a_history_that_is_sparse_throughout_is_kept_and_its_pause_noted(read):
    starts = [moment(f"{year}-12-01T17:00:00Z") for year in range(2021, 2026)]
    rows = [row for at in starts for row in ((at, "on"), (at + 3600, "off"))]
    recording = read(HEADER + "".join(line("light.tree", state, at) for at, state in rows))
    assert content(recording) == {"light.tree": rows}
    assert noted(recording, "no row between 2021-12 and 2022-12")


@pytest.mark.parametrize(
    ("entity_id", "given", "said"),
    [
        (DOOR, "dorr", "('dorr', perhaps for door)"),
        (DOOR, "temperature", "('temperature'"),
        ("sensor.garden_temperature", "xyz", "('xyz')"),
    ],
)
def test_a_device_class_that_does_not_exist_is_named(read, entity_id, given, said):
    recording = read(CLEAN, home={"entities": {entity_id: {"device_class": given}}})
    assert noted(recording, "no such device class", f"{entity_id} {said}")


@pytest.mark.parametrize("entity_id", ["light.hall", "sensor.hall", "button.bell"])
@pytest.mark.parametrize("state", ["", "unavailable"])
def test_an_entity_that_never_has_a_state_is_named(read, entity_id, state):
    rows = line(entity_id, state, moment("2026-03-02T00:00:00Z"))
    assert noted(read(HEADER + rows), "Never observed", entity_id)
    assert noted(read(CLEAN + rows), "Never observed", entity_id)


def test_a_clean_file_has_none_of_these_notes(read):
    unpressed = line("button.bell", "unknown", moment("2026-03-02T00:00:00Z"))
    recording = read(CLEAN + unpressed, home={"entities": {DOOR: {"device_class": "Garage door"}}})
    for words in ("mistyped", "no row between", "no such device class", "Never observed"):
        assert not noted(recording, words)

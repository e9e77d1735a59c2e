"""Which rooms are bedrooms and bathrooms, and why."""

import json
from dataclasses import replace

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.cli import main
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.readers import read_recording
from home_rhythms_engine.report.days import room_rows

from .flats import Flat, Habit


def roles(scene):
    return [(row["area"], row["role"], row["reason"]) for row in room_rows(scene)]


def test_behaviour_alone_tells_the_roles():
    home = Flat(12)
    assert roles(home.lived().scene(home.until)) == [
        ("r1", "bedroom", "nights"),
        ("r2", "bathroom", "nights"),
    ]


def test_icons_and_names_are_hints_and_a_bedroom_must_be_slept_in():
    home = Flat(4)
    home.name_area("bathroom", area_icon="mdi:shower-head")
    home.name_area("kitchen", area_name="Badezimmer")
    home.name_area("lounge", area_name="Chambre d'amis", area_icon="mdi:bed")
    assert roles(home.lived().scene(home.until)) == [
        ("r1", "bedroom", "nights"),
        ("r2", "bathroom", "icon"),
        ("r4", "bathroom", "name"),
    ]


def test_a_correction_wins_and_holds_for_the_past_from_the_next_check():
    home = Flat(6)
    engine = home.lived(home.at(5, 12), bedrooms=("r1", "r2", "r3"))
    assert home.days_of(engine.scene(home.at(5, 12)))[2].night_trips == 0
    engine.settings = replace(engine.settings, bedrooms=("r1",), bathrooms=("r2",))
    engine.advance(home.at(5, 12.1))
    scene = engine.scene(home.at(5, 12.1))
    assert roles(scene) == [("r1", "bedroom", "chosen"), ("r2", "bathroom", "chosen")]
    assert home.is_right(2, home.days_of(scene)[2])


def test_a_long_holiday_does_not_lose_the_roles():
    away = {day: Habit(outings=()) for day in range(5, 41)}
    home = Flat(40, {4: Habit(outings=((10, 50 * 24),)), **away})
    assert roles(home.lived().scene(home.until))[0] == ("r1", "bedroom", "nights")


def files(tmp_path, **about):
    home = Flat(4)
    lines = [
        f"{entity_id},{state},{home.clock.iso(at)}"
        for entity_id, rows in home.rows.items()
        for at, state in rows
        if at < home.until
    ]
    entities = {
        name: {"device_class": row.device_class, "area": row.area}
        for name, row in home.entities.items()
    }
    history, described = tmp_path / "history.csv", tmp_path / "home.json"
    history.write_text("\n".join(["entity_id,state,last_changed", *lines]))
    described.write_text(json.dumps({"time_zone": home.zone, "entities": entities, **about}))
    return history, described


def test_the_homes_file_gives_roles_and_the_command_prints_the_days(tmp_path, capsys):
    history, described = files(tmp_path, bathrooms=["r2", "r9"], residents=2)
    assert main(["replay", str(history), "--home", str(described), "--only", "days"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "2026-01-07 22:30 07:00 1 " in said
    assert "r2: You said that it has a toilet." in said
    assert "these are the household's figures" in said
    assert "r9" in said.partition("Alerts")[0]
    recording = read_recording([history], described)
    assert replay.load(recording, recording.last_row_at, Settings()).settings.residents == 2


@pytest.mark.parametrize("about", [{"residents": "two"}, {"residents": -1}, {"bedrooms": "r1"}])
def test_a_bad_role_in_the_homes_file_is_refused_by_name(tmp_path, about):
    history, described = files(tmp_path, **about)
    with pytest.raises(RhythmsError, match=f"{next(iter(about))} must be"):
        read_recording([history], described)

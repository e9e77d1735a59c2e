"""Questions about own words, and about words that hold beside others."""

from functools import cache

import pytest

from home_rhythms_engine.memory.questions import ask
from tests.engine.homes import Home


@cache
def scene():
    home = Home(3)

    def daily(entity_id, states, device_class=None, **about):
        """States by hour, as in "0=off 20=on"; `state/attribute` gives an attribute."""
        changes = [change.split("=") for change in states.split()]
        rows = [
            (home.at(day, float(hour)), *state.replace("#", str(day)).split("/"))
            for day in range(3)
            for hour, state in changes
        ]
        home.add(entity_id, rows, device_class, **about)

    washer = ("idle", "running", "rinse", "finished", "delayed_start")
    states = "0=idle 7=delayed_start 8=running 9=rinse 9.5=finished 11=idle"
    daily("sensor.washing_machine_status", states, "enum", options=washer)
    daily("sensor.car_charger", "0=ready 1=charging 3=ready", "enum", options=("ready", "charging"))
    daily(
        "select.house_mode", "0=day 20=movie_night 22=day", options=("day", "movie_night", "night")
    )
    daily("media_player.tv", "0=off 20=on 22=off", name="TV")
    daily("media_player.projector", "0=off 19=idle 20=playing 21=paused 22=off")
    daily("media_player.speaker", "0=idle 8=playing 9=idle")
    daily("climate.study", "0=off 8=heat 12=off", name="Study thermostat")
    daily(
        "climate.hall",
        "0=off 8=heat/idle 9=heat/heating 10=heat/idle 12=off",
        name="Hall thermostat",
    )
    daily("vacuum.vacuum", "0=docked 10=cleaning 11=idle 15=docked")
    daily("lock.front_door", "0=locked 8=open 8.1=locked")
    daily("binary_sensor.front_door", "0=off 8.01=on 8.02=off 9=on 9.1=off", "door")
    daily("binary_sensor.shed_bolt", "0=off 8=on 9=off", "lock")
    daily("event.hall_button", "1=a#/press 2=b#/double_press", options=("press", "double_press"))
    daily("scene.dinner", "18=t#")
    daily("sun.sun", "0=below_horizon 8=above_horizon 16=below_horizon")
    return home.replay(only=(), until=home.at(2, 23))


@pytest.mark.parametrize(
    ("question", "value", "words"),
    [
        ("How many times did the washing machine run yesterday?", 1, "machine ran once"),
        ("Has the washing machine finished?", True, "“finished” today at 09:30"),
        ("When did the washing machine finish yesterday?", "09:30", "“finished”"),
        ("When did the washer start yesterday?", "08:00", "machine started"),
        ("How long was the washer in rinse yesterday?", 1800, "was “rinse” for"),
        ("How long was the washer in delayed start yesterday?", 3600, "“delayed_start”"),
        ("When did the car last charge?", "01:00", "“charging”"),
        ("How long was the car charging yesterday?", 7200, "“charging”"),
        ("Was the house mode movie night yesterday?", True, "“movie_night”"),
        ("Was the TV on yesterday?", True, "was on"),
        ("Was the TV playing last night?", True, "was on"),
        ("How long did we watch TV yesterday?", 7200, "was on"),
        ("How long was the projector on yesterday?", 10800, "was on"),
        ("How long did the projector play yesterday?", 3600, "was playing"),
        ("When did the projector stop yesterday?", "21:00", "stopped playing"),
        ("When did the projector turn off yesterday?", "22:00", "turned off"),
        ("How long was the speaker on yesterday?", 3600, "was playing"),
        ("How long was the study thermostat on yesterday?", 14400, "was on"),
        ("How long did the hall thermostat heat yesterday?", 3600, "was heating"),
        ("How long did the vacuum run yesterday?", 3600, "was running"),
        ("When did the vacuum stop yesterday?", "11:00", "vacuum stopped yesterday"),
        ("How often did the front door open yesterday?", 2, "opened"),
        ("How often did the front door lock open yesterday?", 1, "opened"),
        ("How often was the front door unlocked yesterday?", 1, "unlocked"),
        ("Was the shed bolt locked at 8:30 am yesterday?", False, "was unlocked"),
        ("How often was the hall button pressed yesterday?", 2, "was pressed"),
        ("How often was the hall button double pressed yesterday?", 1, "“double_press”"),
        ("When was the dinner scene last activated?", "18:00", "was last activated"),
        ("When did the sun set yesterday?", "16:00", "sun set"),
        ("When was sunrise today?", "08:00", "sun rose"),
    ],
)
def test_a_question_gets_the_word_that_it_means(question, value, words):
    answer = ask(scene(), question)
    said = answer["value"][11:16] if answer["kind"] == "time" else answer["value"]
    assert (said, words in answer["text"]) == (value, True), answer["text"]

"""Questions typed to Assist, in a real Home Assistant with the demo's household."""

import time
from datetime import datetime
from statistics import mode
from zoneinfo import ZoneInfo

from demo.__main__ import QUESTIONS
from demo.household import simulate
from demo.instance import Instance


def test_assist_answers_from_the_demo_home(tmp_path):
    now = time.time()
    recording = simulate(now, in_full=True)
    rows = recording.rows["binary_sensor.fridge_door"]
    opened = [
        datetime.fromtimestamp(at, ZoneInfo(recording.time_zone))
        for at, state in zip(rows.times, rows.states, strict=True)
        if state == "on"
    ]
    day = mode(at.date() for at in opened[-150:-40])
    that_day = [at for at in opened if at.date() == day]

    def say(text):
        result = instance.guest.call("conversation.process", response=True, text=text)
        return result["response"]["speech"]["plain"]["speech"]

    with Instance(tmp_path) as instance:
        instance.prepare(recording, now).add_statistics(recording, now).start().mine()
        first = f"When did the fridge first open on {day.day} {day:%B}?"
        instance.wait_for("answer in Assist", lambda: "first opened" in say(first))
        assert say(first).endswith(f"at {that_day[0]:%H:%M}.")
        assert f" {len(that_day)} times " in say(f"How often was the fridge door opened on {day}?")
        assert "usually" in say("When does the coffee machine usually turn on?")

        fact = {"subject": "filter", "predicate": "was", "value": "changed"}
        instance.admin.call("home_rhythms.record_fact", **fact)
        for question in (*QUESTIONS, "What has changed?", "When was the filter last changed?"):
            answer = instance.admin.call("home_rhythms.ask", response=True, question=question)
            assert say(question) == answer["text"]
            # Whether she is up may not be known at this hour.
            assert answer["reason"] is None or question == "Is she up yet?", answer
        assert "16:12" in say("Was anyone in while we were away?")
        assert not instance.errors()

"""Facts and conflicts are put into words when they are read."""

from dataclasses import replace

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.memory.facts.model import ToldFact
from home_rhythms_engine.report.facts import get_facts
from home_rhythms_engine.text import Style
from tests.engine.facts.test_recording import Diary
from tests.engine.facts.years import conflicts


def summaries(scene):
    return [row["summary"] for row in conflicts(scene)]


@pytest.mark.parametrize(
    ("subject", "predicate", "values", "fact", "present", "past"),
    [
        (
            "fan.hood:on",
            "usual_time",
            ("6:30", "8:00"),
            "Hood: usually turns on at 08:00.",
            "Hood: since 10 January 2026, usually turns on at 08:00 (before: 06:30).",
            "Hood: on 10 January 2026, the time at which it usually turns on moved from 06:30 "
            "to 08:00.",
        ),
        (
            "home",
            "usual_hours",
            ("7:00-22:00", "9:00-1:00"),
            "Home: usually in use from 09:00 to 01:00.",
            "Home: since 10 January 2026, usually in use from 09:00 to 01:00 "
            "(before: 07:00 to 22:00).",
            "Home: from 10 January 2026, it was usually in use from 09:00 to 01:00 "
            "(before: 07:00 to 22:00).",
        ),
        (
            "fan.hood",
            "usual_draw",
            ("40", "92.5"),
            "Hood: usually draws 92.5 W.",
            "Hood: since 10 January 2026, usually draws 92.5 W (before: 40 W).",
            "Hood: from 10 January 2026, it usually drew 92.5 W (before: 40 W).",
        ),
        (
            "ladder",
            "located_in",
            ("kitchen", "Loft"),
            "Ladder: in the area Loft.",
            "Ladder: since 10 January 2026, in the area Loft (before: Kitchen).",
            "Ladder: moved to the area Loft on 10 January 2026 (before: Kitchen).",
        ),
        (
            "the {filter}",
            "is_made_of",
            ("{0!r}", "carbon."),
            "The {filter} is made of carbon.",
            "Since 10 January 2026, the {filter} is made of carbon (before: {0!r}).",
            "For 10 January 2026, you recorded: the {filter} is made of carbon (before: {0!r}).",
        ),
    ],
)
def test_a_conflict_is_in_the_present_until_it_is_resolved(
    subject, predicate, values, fact, present, past
):
    diary = Diary()
    diary.record(1, subject, predicate, values[0])
    row = diary.record(5, subject, predicate, values[1])
    assert (row["text"], summaries(diary.scene(6))) == (fact, [present])
    diary.resolve(7, row["conflict"]["id"], "new")
    assert summaries(diary.scene(8)) == [past]


def test_a_stored_conflict_needs_no_fact_and_takes_today_s_name_and_the_reader_s_clock():
    diary = Diary()
    diary.record(1, "fan.hood:on", "usual_time", "18:30")
    diary.record(5, "fan.hood:on", "usual_time", "20:05")
    twelve = Style(hour12=True)
    (fact,) = get_facts(diary.scene(6).styled(twelve))["facts"]
    assert (fact["value"], fact["value_text"]) == ("20:05", "8:05 pm")
    with diary.engine.editing(diary.home.at(6)) as scene:
        diary.engine.store.entities.put(replace(scene.find("fan.hood"), name="Extractor"))
        scene.shelf(ToldFact).clear()
    diary.engine.store.reload()
    assert summaries(diary.scene(7).styled(twelve)) == [
        "Extractor: since 10 January 2026, usually turns on at 8:05 pm (before: 6:30 pm)."
    ]


def test_an_area_has_today_s_name_or_once_it_is_empty_the_one_that_it_had():
    diary = Diary()

    def after_a_change(day, **about):
        with diary.engine.editing(diary.home.at(day)) as scene:
            diary.engine.store.entities.put(replace(scene.find("fan.hood"), **about))
        replay.run(diary.engine, diary.home.at(day + 2))
        return diary.read(day + 2, "value_text", history=True)

    assert after_a_change(2, area="k1", area_name="Kitchen") == ["Kitchen"]
    assert after_a_change(4, area_name="Galley") == ["Galley"]
    assert sorted(after_a_change(6, area="s1", area_name="Shed")) == ["Kitchen", "Shed"]
    assert summaries(diary.scene(8))[0].endswith(", in the area Shed (before: Kitchen).")

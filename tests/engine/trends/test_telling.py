"""A trend that is read from sensors: in the week, as a fact, beside drift, and when forgotten."""

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.detectors import trends
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.findings import Kind, Observation, Subject
from home_rhythms_engine.model.messages import Message
from home_rhythms_engine.report.facts import get_facts, record_fact
from home_rhythms_engine.report.observations import observation_json
from home_rhythms_engine.report.pages import timeline_page
from home_rhythms_engine.report.week import weekly_summary
from home_rhythms_engine.upkeep.forget import forget_entities, forget_period
from home_rhythms_engine.upkeep.relearn import relearn

from .lives import flat

HOME = flat(days=35)


@pytest.fixture
def engine():
    engine = HOME.load(["days", "facts"])
    replay.run(engine, HOME.until)
    return engine


def trends_and_facts(engine):
    scene = engine.scene(HOME.until)
    facts = get_facts(scene, predicate="usual_day", history=True)["facts"]
    return [row.id for row in trends.on_record(scene)], sorted(row["id"] for row in facts)


def note_drift(scene, area, old, new):
    return scene.ledger.note(
        Observation(
            Kind.DRIFT,
            f"drift:occupancy:{area}:active_hours",
            Subject(area=area),
            scene.now,
            started_at=HOME.at(21),
            details={"baseline": {"measure": "active_hours"}, "from": old, "to": new},
            message=Message.of(
                "finding.drift.active_hours", area=area, old=old, new=new, seconds=9
            ),
        )
    )


def test_it_leads_the_week_the_timeline_and_what_has_changed(engine):
    with engine.editing(HOME.until) as scene:
        record_fact(scene, "boiler", "was serviced by", "Sam", valid_from=HOME.at(33))
    assert weekly_summary(scene)["message"].startswith("- Now: Night trips: more frequent since")
    first = timeline_page(scene, offset=0, limit=1)["rows"][0]
    assert (first["name"], len(first["versions"])) == ("Night trips", 2)
    answer = ask(scene, "What has changed since the summer?")
    assert [row["predicate"] for row in answer["evidence"]] == ["usual_day", "was serviced by"]
    assert "17 September, night trips average 3." in answer["text"]


def test_only_a_drift_of_the_same_change_is_told_in_its_words(engine):
    with engine.editing(HOME.until) as scene:
        same = note_drift(scene, "bedroom", 1, 2)
        others = note_drift(scene, "kitchen", 1, 2), note_drift(scene, "bathroom", 2, 1)
    told = observation_json(scene, same)
    assert told["kind"] == "drift"
    assert told["summary"].startswith("Night trips: more frequent")
    assert all("drifted from" in observation_json(scene, row)["summary"] for row in others)
    assert weekly_summary(scene)["total"] == 3


def test_it_keeps_its_id_and_its_facts_when_learned_anew(engine):
    before = trends_and_facts(engine)
    with engine.editing(HOME.until):
        relearn(engine.store)
    assert [row for row in engine.advance(HOME.until) if row.kind is Kind.TREND] == []
    assert trends_and_facts(engine) == before
    assert list(map(len, before)) == [1, 2]


def test_forgetting_its_days_removes_it_and_its_facts(engine):
    forget_period(engine.store, HOME.at(23), HOME.until)
    assert trends_and_facts(engine) == ([], [])
    engine.past_changed()
    engine.advance(HOME.until)
    assert trends_and_facts(engine) == ([], [])


def test_forgetting_a_sensor_removes_it_and_its_facts(engine):
    forget_entities(
        engine.store, [engine.store.entities.find("binary_sensor.bathroom")], HOME.until
    )
    assert trends_and_facts(engine) == ([], [])


def test_dismissing_it_takes_its_facts_away_until_it_is_restored(engine):
    (trend_id,), facts = trends_and_facts(engine)
    with engine.editing(HOME.until) as scene:
        scene.ledger.dismiss(trend_id, scene.now)
    engine.mine(HOME.until)
    assert trends_and_facts(engine) == ([trend_id], [])
    with engine.editing(HOME.until) as scene:
        scene.ledger.restore(trend_id)
    engine.mine(HOME.until)
    assert trends_and_facts(engine) == ([trend_id], facts)

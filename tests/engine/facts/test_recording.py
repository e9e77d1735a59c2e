"""The user's own facts, and the decay of all."""

from itertools import pairwise

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.facts import (
    correct_fact,
    delete_fact,
    get_facts,
    record_fact,
    resolve_conflict,
)
from home_rhythms_engine.upkeep.relearn import relearn
from tests.engine.facts.years import conflicts
from tests.engine.homes import Home


class Diary:
    """Records and reads on numbered days."""

    def __init__(self, **settings):
        self.home = Home(30)
        self.home.pulses("fan.hood", [self.home.at(1)], area="Kitchen")
        self.engine = self.home.load(["facts"], **settings)

    def _moments(self, options):
        timed = ("valid_from", "valid_to", "valid_at", "known_at", "changed_from", "changed_to")
        return {name: self.home.at(it) if name in timed else it for name, it in options.items()}

    def record(self, day, *edge, **options):
        with self.engine.editing(self.home.at(day)) as scene:
            return record_fact(scene, *edge, **self._moments(options))

    def correct(self, day, fact, **changes):
        with self.engine.editing(self.home.at(day)) as scene:
            return correct_fact(scene, fact["id"], **self._moments(changes))

    def delete(self, day, fact):
        with self.engine.editing(self.home.at(day)) as scene:
            delete_fact(scene, fact["id"])

    def resolve(self, day, conflict_id, keep):
        with self.engine.editing(self.home.at(day)) as scene:
            return resolve_conflict(scene, conflict_id, keep)

    def scene(self, day):
        return self.engine.scene(self.home.at(day))

    def read(self, day, field="value", **options):
        return [row[field] for row in get_facts(self.scene(day), **self._moments(options))["facts"]]


def test_a_backdated_fact_was_true_before_it_was_known():
    diary = Diary()
    assert (
        diary.record(10, "The filter", "was", "changed", valid_from=3)["text"]
        == "The filter was changed."
    )
    assert diary.read(20, subject="the FILTER", valid_at=5) == ["changed"]
    assert diary.read(20, valid_at=2) == diary.read(20, known_at=5) == []
    assert diary.read(20, valid_at=5, known_at=11) == ["changed"]


def test_a_contradiction_ends_the_old_fact_and_either_can_be_kept():
    diary = Diary()
    diary.record(1, "fan.hood", "filter", "paper")
    conflict = diary.record(10, "fan.hood", "filter", "carbon", valid_from=6)["conflict"]
    assert diary.read(11, valid_at=5) + diary.read(11, valid_at=7) == ["paper", "carbon"]
    assert diary.read(11, valid_at=7, known_at=9) == ["paper"]
    assert diary.read(11, conflicts_only=True) == ["carbon"]

    old, new = diary.resolve(12, conflict["id"], "old")["facts"]
    assert (old["valid_to"], new["rejected"]) == (None, True)
    assert diary.read(13) == ["paper"]
    assert diary.read(13, known_at=11) == ["carbon"]
    assert diary.read(13, conflicts_only=True) == []
    diary.resolve(14, conflict["id"], "new")
    assert diary.read(15) == ["carbon"]


def test_a_decision_that_is_taken_back_is_open_again_even_after_relearning():
    diary = Diary()
    diary.record(1, "filter", "type", "paper")
    conflict = diary.record(2, "filter", "type", "carbon")["conflict"]
    diary.resolve(3, conflict["id"], "old")
    assert diary.resolve(5, conflict["id"], "undecided")["resolution"] is None
    assert diary.read(6) == diary.read(6, conflicts_only=True) == ["carbon"]
    assert diary.read(6, known_at=4) == ["paper"]
    with diary.engine.editing(diary.home.at(6)):
        relearn(diary.engine.store)
    replay.run(diary.engine, diary.home.at(8))
    assert diary.read(8, conflicts_only=True) == ["carbon"]


@pytest.mark.parametrize(
    ("predicate", "values", "options", "both_hold"),
    [
        ("was", ("changed", "cleaned"), {}, True),
        ("was", ("cut", "fed"), {}, True),
        ("filter", ("changed", "cleaned by Ana"), {}, True),
        ("Filter", ("gewechselt", "gereinigt"), {"occasion": True}, True),
        ("colour", ("red", "tweed"), {}, False),
        ("is", ("locked", "unlocked"), {}, False),
        ("plan", ("limited", "advanced"), {"occasion": False}, False),
    ],
)
def test_occasions_stand_side_by_side_and_states_contradict(predicate, values, options, both_hold):
    diary = Diary()
    diary.record(1, "dishwasher", predicate, values[0], **options)
    later = diary.record(5, "dishwasher", predicate, values[1], **options)
    assert (later["occasion"], later["conflict"] is None) == (both_hold, both_hold)
    assert (values[0] in diary.read(6)) == both_hold


def test_what_is_said_to_have_happened_again_is_a_new_occasion():
    diary = Diary()
    first, second = (diary.record(day, "tank", "was", "filled", occasion=True) for day in (1, 9))
    assert second["previous"]["id"] == first["id"]


def test_a_correction_changes_only_what_is_given_and_leaves_no_trace_of_the_mistake():
    diary = Diary()
    typed = diary.record(9, "fliter", "was", "changed", valid_from=3, confidence=0.8)
    fixed = diary.correct(10, typed, subject="filter")
    assert fixed["text"] == "Filter was changed."
    for field in ("valid_from", "confidence", "occasion"):
        assert fixed[field] == typed[field]
    with pytest.raises(RhythmsError, match="future"):
        diary.correct(11, fixed, valid_from=12)
    assert diary.read(11, "id", history=True) == [fixed["id"]]
    draw = diary.record(11, "fan.hood", "usual_draw", "1.5 kW")
    assert diary.correct(12, draw, valid_from=2)["value_text"] == "1.5 kW"


def test_a_sensors_only_usual_time_can_be_corrected():
    diary = Diary()
    diary.correct(3, diary.record(2, "fan.hood", "usual_time", "08:30"), value="06:00")
    assert diary.read(4, source="user", history=True) == ["06:00"]


def test_a_fact_that_is_corrected_to_the_one_that_contradicted_it_becomes_that_one():
    diary = Diary()
    old = diary.record(5, "filter", "type", "paper", valid_from=2)
    new = diary.record(6, "filter", "type", "carbon", valid_from=2)
    assert diary.correct(7, old, value="carbon")["id"] == new["id"]
    assert diary.read(8, "id", source="user", history=True) == [new["id"]]
    assert conflicts(diary.scene(8)) == []


def test_a_corrected_fact_keeps_the_decision_that_was_made_for_it():
    diary = Diary()
    old = diary.record(1, "filter", "type", "papr")
    diary.resolve(3, diary.record(2, "filter", "type", "carbon")["conflict"]["id"], "old")
    diary.correct(4, old, value="paper")
    assert diary.read(5) == ["paper"]
    (conflict,) = conflicts(diary.scene(5))
    assert (conflict["open"], "(before: paper)" in conflict["summary"]) == (False, True)


@pytest.mark.parametrize("keep", ["old", "new", "undecided"])
@pytest.mark.parametrize("side", [0, 1])
def test_deleting_either_side_of_a_conflict_leaves_the_other_and_no_conflict(side, keep):
    diary, values = Diary(), ["paper", "carbon"]
    facts = [diary.record(day, "filter", "type", value) for day, value in enumerate(values, 1)]
    diary.resolve(3, facts[1]["conflict"]["id"], keep)
    diary.delete(4, facts[side])
    replay.run(diary.engine, diary.home.at(6))
    diary.engine.store.reload()
    assert diary.read(6, subject="filter") == [values[1 - side]]
    assert diary.read(6, "id", subject="filter", history=True) == [facts[1 - side]["id"]]
    assert conflicts(diary.scene(6)) == []


def test_only_a_recorded_fact_can_be_deleted():
    diary = Diary()
    replay.run(diary.engine, diary.home.at(3))
    (area,) = get_facts(diary.scene(3), source="registry")["facts"]
    with pytest.raises(RhythmsError, match="that you recorded"):
        diary.delete(3, area)
    with pytest.raises(RhythmsError, match="no fact has"):
        diary.delete(3, {"id": "nothing"})


def test_facts_are_searched_by_their_words_and_their_entity():
    diary = Diary()
    diary.record(1, "fan.hood", "filter", "cleaned")
    diary.record(2, "Water filter", "was", "changed")
    assert diary.read(3, text="FILTER") == ["changed", "cleaned"]
    assert diary.read(3, text="kitchen filter") == ["cleaned"]
    assert diary.read(3, text="filter", source="learned") == []


def test_contradicting_an_unsure_fact_needs_no_review():
    diary = Diary()
    diary.record(1, "boiler", "serviced by", "Ana", confidence=0.3)
    assert diary.record(2, "boiler", "serviced by", "Bo")["conflict"] is None
    assert sorted(diary.read(3, history=True)) == ["Ana", "Bo"]


def test_a_fact_for_a_closed_period_interrupts_the_old_one():
    diary = Diary()
    diary.record(1, "Kitchen", "usual_hours", "07:00-22:00")
    diary.record(9, "kitchen", "usual_hours", "9:00 to 1:00", valid_from=4, valid_to=6)
    read = [diary.read(10, valid_at=day)[0] for day in (3, 5, 7)]
    assert read == ["07:00-22:00", "09:00-01:00", "07:00-22:00"]


def test_a_fact_that_is_told_again_is_reinforced_and_a_new_date_is_a_new_occasion():
    diary = Diary()
    diary.record(0, "filter", "was", "changed")
    assert diary.read(20, "weight") == [0.5]
    assert diary.record(20, "Filter", "was", "Changed")["weight"] == 1
    assert len(diary.read(20, history=True)) == 1
    assert diary.record(22, "filter", "was", "changed", valid_from=21)["conflict"] is None
    assert len(diary.read(22, history=True)) == 2


def test_decay_ranks_by_kind_and_deletes_nothing():
    diary = Diary(decay_rates={"recorded": 1.0, "usual_draw": 0.0})
    diary.record(0, "fan.hood", "usual_draw", "40")
    diary.record(0, "fan.hood:on", "usual_time", "18:00")
    diary.record(1, "fan.hood", "colour", "white")
    assert diary.read(1) == ["white", 40, "18:00"]
    assert diary.read(20, "weight") == [1, 0.5, 0.05]
    assert diary.read(9000) == [40, "18:00", "white"]


def test_own_facts_and_their_conflict_outlive_relearning():
    diary = Diary()
    diary.record(1, "filter", "type", "paper")
    diary.record(5, "filter", "type", "carbon")
    with diary.engine.editing(diary.home.at(6)):
        relearn(diary.engine.store)
    replay.run(diary.engine, diary.home.at(8))
    diary.engine.store.reload()
    assert diary.read(8, subject="filter") == ["carbon"]
    assert [row["open"] for row in conflicts(diary.scene(8))] == [True]


@pytest.mark.parametrize(
    ("edge", "options", "code"),
    [
        ((" ", "is", "on"), {}, "bad_fact_text"),
        (("filter", "is", "x" * 1001), {}, "bad_fact_text"),
        (("filter", "is", "new"), {"confidence": float("nan")}, "bad_confidence"),
        (("filter", "is", "new"), {"valid_from": 3, "valid_to": 2}, "empty_period"),
        (("filter", "is", "new"), {"valid_from": 6}, "future_fact"),
        (("fan.hood:on", "usual_time", "25:00"), {}, "bad_fact_value"),
        (("fan.hood:opened", "is", "loud"), {}, "unknown_event"),
    ],
)
def test_a_bad_fact_is_refused_with_its_cause(edge, options, code):
    diary = Diary()
    with pytest.raises(RhythmsError) as refusal:
        diary.record(5, *edge, **options)
    assert refusal.value.code == code
    assert diary.read(6, history=True) == []


def test_only_a_conflict_can_be_resolved_and_only_in_the_known_ways():
    diary = Diary()
    diary.record(1, "filter", "type", "paper")
    conflict = diary.record(2, "filter", "type", "carbon")["conflict"]
    with pytest.raises(RhythmsError, match="no conflict"):
        diary.resolve(3, "nothing", "old")
    with pytest.raises(RhythmsError, match="old, new or undecided"):
        diary.resolve(3, conflict["id"], "both")


@pytest.mark.parametrize("seed", range(10))
def test_one_fact_holds_at_a_time_and_past_beliefs_never_change(seed):
    diary, random, believed = Diary(), np.random.default_rng(seed), {}
    for day in range(1, 13):
        start = int(random.integers(0, day + 1))
        end = {"valid_to": start + int(random.integers(1, 5))} if random.random() < 0.4 else {}
        row = diary.record(day, "filter", "type", f"type {day}", valid_from=start, **end)
        assert diary.read(day, valid_at=start) == [f"type {day}"]
        if row["conflict"] and random.random() < 0.3:
            diary.resolve(day, row["conflict"]["id"], "old")
        believed[day] = [diary.read(day, valid_at=at) for at in range(16)]
    for day, values in believed.items():
        assert [diary.read(20, valid_at=at, known_at=day) for at in range(16)] == values
    rows = get_facts(diary.scene(20), history=True)["facts"]
    assert len({row["id"] for row in rows}) == 12
    spans = sorted((row["valid_from"], row["valid_to"] or "9") for row in rows)
    spans = [span for span in spans if span[0] != span[1]]
    assert all(one[1] <= other[0] for one, other in pairwise(spans))

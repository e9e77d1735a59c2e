"""The scorer, fed with scores directly."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from home_rhythms_engine import scoring
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.findings import Kind, Subject
from home_rhythms_engine.model.messages import Message
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.observations import observation_json
from home_rhythms_engine.scoring import Drifting, Evidence, Trace
from tests.engine.homes import Home, observations

NAN = float("nan")


class Bench:
    """Sensors `a`, `b` and `c`, scored once an hour. Two calm hours close an episode."""

    def __init__(self, gaps=()):
        self.home = Home(60, zone="UTC")
        for name in "abc":
            self.home.add(f"sensor.{name}", [(self.home.start, 1)], area=name)
        self.home.gaps = [(self.home.at(a), self.home.at(b)) for a, b in gaps]
        self.engine = self.home.load(only=())
        self.hour = 0

    def at(self, hour):
        return self.home.start + hour * HOUR

    @property
    def scene(self):
        return self.engine.scene(self.at(self.hour))

    @property
    def observations(self):
        return observations(self.scene)

    @property
    def periods(self):
        return [
            tuple(at and (at - self.home.start) / HOUR for at in (row.detected_at, row.closed_at))
            for row in self.observations
        ]

    def feed(self, options=None, **scores):
        count = len(next(iter(scores.values())))
        times = self.at(self.hour + 1 + np.arange(count, dtype=float))
        self.hour += count
        with self.engine.editing(self.at(self.hour)) as scene:
            traces = [self.trace(scene, name, times, row) for name, row in scores.items()]
            scoring.judge(scene, [replace(t, **(options or {}).get(t.source, {})) for t in traces])

    def trace(self, scene, name, times, scores):
        key = scene.find(f"sensor.{name}").key

        def explain(at):
            seen = 2.5 * scores[times.searchsorted(at)]
            message = Message.of(
                "finding.signature.running_level", entity=key, seen=seen, usual=(1, 2), unit="W"
            )
            return Evidence(
                message, "test", "level", "W", (1, 2), seen, at - 3 * HOUR,
                self.home.start, 9, self.home.first_day,
            )  # fmt: skip

        return Trace(
            name, Kind.SIGNATURE_CHANGED, "room", Subject(key), (key,), times,
            np.array(scores, dtype=float), explain, self.home.start, areas=(name,),
            step_seconds=HOUR, calm_seconds=2 * HOUR,
        )  # fmt: skip

    def edit(self, action, *arguments):
        with self.engine.editing(self.at(self.hour)) as scene:
            return action(scene, *arguments)


def test_an_episode_opens_at_one_and_closes_after_enough_calm_in_a_row():
    bench = Bench()
    bench.feed(a=[0.9, 1.2, 0.1, 0.8, 3, 0.1, 0.1, 0.9, 1])
    assert bench.periods == [(2, 7), (9, None)]
    assert bench.observations[0].resolution == "ended"


def test_a_deviation_carries_its_evidence():
    bench = Bench()
    bench.feed(a=[0, 0, 0, 1.2, 3])
    (observation,) = bench.observations
    assert observation.evidence_level == "L1"
    assert observation.details == {
        "baseline": {
            "kind": "test",
            "measure": "level",
            "learned_from": "2026-01-05T00:00:00+00:00",
            "learned_at": "2026-01-05T00:00:00+00:00",
            "sample_days": 9,
        },
        "unit": "W",
        "expected": {"low": 1, "high": 2},
        "seen": 7.5,
        "magnitude": 1.2,
        "peak_magnitude": 3,
        "most_similar_day": "2026-01-05",
        "also": [],
    }


def test_time_not_observed_neither_opens_nor_closes():
    bench = Bench()
    bench.feed(a=[NAN, NAN, 2, 0, NAN, NAN, NAN, NAN, 0])
    assert bench.periods == [(3, 9)]


def test_baselines_that_deviate_together_are_one_observation_until_the_last_is_calm():
    bench = Bench()
    bench.feed(a=[2, 0, 0, 0, 0, 0], b=[0, 0, 2, 2, 0, 0], c=[0] * 6)
    (observation,) = bench.observations
    assert bench.periods == [(1, 6)]
    assert observation.areas == ("a", "b")
    (also,) = observation_json(bench.scene, observation)["details"]["also"]
    assert also.startswith("B: ")


def test_a_leading_baseline_takes_over_the_same_change():
    bench = Bench()
    bench.feed({"b": {"leads": True}}, a=[2, 2], b=[0, 2])
    (observation,) = bench.observations
    assert observation.summary == "B: reads 5 W while running; usually 1 to 2 W."
    also = observation_json(bench.scene, observation)["details"]["also"]
    assert also == ["A: reads 5 W while running; usually 1 to 2 W."]


def test_an_episode_tells_of_the_present_while_it_deviates_and_then_of_its_worst():
    bench, told = Bench(), []
    for score in (2, 8, 4, NAN, 0, 3, 0, 0):
        bench.feed(a=[score])
        row = observation_json(bench.scene, bench.observations[0])
        assert row["evidence"]["seen"] == f"{row['details']['seen']:g} W while running"
        told.append(row["summary"].removesuffix(" W while running; usually 1 to 2 W."))
    assert told == [
        *("A: reads 5", "A: reads 20", "A: reads 10", "A: reads 10"),
        *("A: reached 20", "A: reads 7.5", "A: reached 20", "A: reached 20"),
    ]


def test_an_old_small_deviation_does_not_hide_a_new_large_one():
    bench = Bench()
    bench.feed({"b": {"leads": True}}, a=[2] * 8, b=[0] * 7 + [2])
    assert bench.periods == [(1, 8), (8, None)]
    assert bench.observations[0].resolution == "superseded"
    assert set(scoring.deviating(bench.scene)) == {"a", "b"}


@pytest.mark.parametrize("seed", range(12))
def test_the_result_does_not_depend_on_how_often_scores_are_handed_over(seed):
    random = np.random.default_rng(seed)
    scores = random.choice([0, 0, 0, 0, 0, 0, 0, 0.8, NAN, 1.5, 2.5], (3, 90))
    options = {"c": {"leads": True}}
    whole, pieces = Bench(), Bench()
    whole.feed(options, **dict(zip("abc", scores, strict=True)))
    for start, end in pairwise([0, *np.flatnonzero(random.random(89) < 0.6) + 1, 90]):
        pieces.feed(options, **dict(zip("abc", scores[:, start:end], strict=True)))
    assert len(whole.observations) > 1
    assert pieces.observations == whole.observations


def test_an_episode_is_withheld_from_learning():
    bench = Bench()
    bench.feed(a=[0, 0, 0, 0, 2, 0, 0, 0], b=[0] * 8)
    pasts = scoring.pasts(bench.scene)
    assert list(pasts["a"].unusual) == [(bench.at(2), bench.at(7))]
    assert not pasts["b"].unusual


def test_accepting_closes_and_mutes_until_the_baseline_is_learned_again():
    bench = Bench()
    bench.feed(a=[0, 0, 0, 2, 2])
    accepted = bench.edit(scoring.accept_new_normal, bench.observations[0].id)
    assert (accepted.resolution, accepted.closed_at) == ("accepted", bench.at(5))
    past = scoring.pasts(bench.scene)["a"]
    assert (past.normal_since, len(past.unusual)) == (bench.at(1), 0)
    bench.feed(a=[2, 2])
    bench.feed({"a": {"learned_at": bench.at(7)}}, a=[2])
    assert bench.periods == [(4, 5), (8, None)]


def test_only_a_known_deviation_can_be_accepted():
    bench = Bench()
    drift = [bench.edit(scoring.track_drift, measure(bench, value)) for value in (10, 20)][1]
    for name, code in (("nothing", "unknown_observation"), (drift.id, "not_a_deviation")):
        with pytest.raises(RhythmsError) as raised:
            bench.edit(scoring.accept_new_normal, name)
        assert raised.value.code == code


@pytest.mark.parametrize(
    ("days", "options", "gaps", "resolution"),
    [
        (13, {}, (), None),
        (15, {}, (), "became_normal"),
        (15, {}, [(3, 9)], None),
        (40, {"becomes_normal": False}, (), None),
    ],
)
def test_a_change_becomes_the_normal_after_fourteen_observed_days(days, options, gaps, resolution):
    bench = Bench(gaps)
    bench.feed({"a": options}, a=[2] * 24 * days)
    bench.edit(scoring.settle)
    assert [row.resolution for row in bench.observations] == [resolution]


@pytest.mark.parametrize(
    ("days_apart", "habit", "resolution"),
    [(4, True, "became_normal"), (1, True, "ended"), (4, False, "ended")],
)
def test_short_episodes_that_recur_for_over_a_week_are_a_habit(days_apart, habit, resolution):
    bench = Bench()
    bench.feed({"a": {"repeats_become_normal": habit}}, a=([2] + [0] * (24 * days_apart - 1)) * 3)
    bench.edit(scoring.settle)
    assert [row.resolution for row in bench.observations] == [resolution] * 3


def test_an_episode_closes_when_its_sensor_is_no_longer_followed():
    bench = Bench()
    bench.feed(a=[2])
    with bench.engine.store.transaction():
        bench.engine.store.entities.put(replace(bench.scene.find("sensor.a"), followed=False))
    bench.feed(b=[0])
    assert bench.observations[0].resolution == "not_followed"


def measure(bench, value):
    message = Message.of("finding.drift.daily_mean", entity=bench.scene.find("sensor.a").key)
    return Drifting("a", "test", "level", message, Subject(), (), value, 3, "W", bench.at(0))


def test_drift_is_recorded_once_with_what_changed_when_and_from_what():
    bench = Bench()
    for value in (80, 81.5, 82.9, 84.2, 84.2, 85):
        bench.hour += 24
        bench.edit(scoring.track_drift, measure(bench, value))
    (drift,) = bench.observations
    assert drift.summary == "A: its average drifted from 80 W to 84.2 W over 3 days."
    assert (drift.kind, drift.detected_at - drift.started_at) == (Kind.DRIFT, 3 * DAY)
    assert (drift.details["from"], drift.details["to"]) == (80, 84.2)


def test_a_restart_is_no_drift():
    bench = Bench()
    bench.edit(scoring.track_drift, measure(bench, 80))
    bench.hour += 24
    bench.edit(scoring.track_drift, measure(bench, 200), bench.at(12))
    assert not bench.observations


@pytest.mark.parametrize("per_month", [0.5, 2, 6])
def test_surprise_with_an_exponential_tail_raises_the_false_alarms_asked_for(per_month):
    past, future = np.random.default_rng(0).exponential(7, (2, 60_000))
    settings = Settings(false_alarms_per_month=per_month)
    threshold = scoring.threshold(scoring.yardstick(past, least=0), settings, share=0.5)
    assert 30 * (future > threshold).mean() == pytest.approx(per_month / 2, rel=0.15)


def test_a_day_that_was_hardly_observed_is_not_the_most_similar():
    normal = np.array([[1, NAN, NAN, NAN], [1, 2, 3, 5], [9, 9, 9, 9]])
    assert scoring.most_similar_day(np.array([1.0, 2, 3, 4]), normal, np.array([7, 8, 9])) == 8


def test_a_drift_is_not_told_back_and_forth():
    bench = Bench()
    for days, value in ((1, 80), (1, 90), (1, 80), (1, 90), (1, 80), (30, 80)):
        bench.hour += 24 * days
        bench.edit(scoring.track_drift, measure(bench, value))
    told = [(row.details["to"], row.detected_at - row.started_at) for row in bench.observations]
    assert sorted(told) == [(80, 33 * DAY), (90, DAY)]

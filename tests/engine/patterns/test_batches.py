"""Trials that are run together, against each window looked at on its own."""

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.patterns import batch, nulls
from home_rhythms_engine.detectors.patterns.model import Pattern, Purpose, Status
from home_rhythms_engine.detectors.patterns.series import Series
from home_rhythms_engine.detectors.patterns.trial import Trial
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.spans import Spans
from tests.engine.homes import Home
from tests.engine.patterns.habits import DOOR, LIGHT, ONLY, copy, door_and_light, patterns


@pytest.mark.parametrize("lag", [15.0, 300.0, 1800.0])
@pytest.mark.parametrize("count", [300, 20_000])
def test_the_nulls_list_just_the_windows_that_are_hit_or_unseen(lag, count):
    home, random = Home(5), np.random.default_rng(0)
    for name, times in (("a", 40), ("b", count), ("c", count)):
        home.pulses(f"switch.{name}", random.uniform(home.start, home.until, times).round())
    home.rows["switch.c"] = [row for row in home.rows["switch.c"] if row[0] > home.at(1)]
    scene = home.load().scene(home.until)
    series = Series(scene, Spans.of([(home.at(2, 9), home.at(2, 11))]), home.start)
    a, *others = (scene.find_event(f"switch.{name}:on") for name in "abc")
    trials = [Trial(series, Purpose.DISCOVERY, a, b, lag, home.start, 0.05) for b in others]
    (both,) = batch.batches(scene, trials)
    for null, step in ((nulls.slid(both), lag), (nulls.other_days(both, scene.now), DAY)):
        hit, unseen = set(), set()
        for number, anchor in enumerate(both.anchors):
            b = trials[both.owners[number]].follower
            for shift in range(null.shifts):
                start = anchor + (shift - null.own[number]) * step
                if b.seen.clip(start, start + lag).seconds < lag:
                    unseen.add((number, shift))
                elif ((b.times > start) & (b.times <= start + lag)).any():
                    hit.add((number, shift))
        assert sorted(zip(*null.hit, strict=True)) == sorted(hit)
        assert sorted(zip(*null.unseen, strict=True)) == sorted(unseen)


def test_findings_do_not_depend_on_how_trials_are_batched(monkeypatch):
    home = copy(copy(door_and_light(days=20), DOOR, "switch.fan", 40), LIGHT, "light.stairs", 200)
    together = patterns(home.replay(ONLY))
    monkeypatch.setattr(batch, "ANCHORS_AT_ONCE", 1)
    assert patterns(home.replay(ONLY)) == together != []


def test_a_pattern_that_holds_is_rewritten_once_a_week():
    home = door_and_light(days=70, hours=(8, 11, 14, 17, 20))
    engine = home.load(ONLY)
    replay.run(engine, home.at(42))
    stored = [next(iter(engine.store.shelf(Pattern).values())) for _ in engine.steps(home.until)]
    assert sum(variant.status is Status.CONFIRMED for variant in stored[0].variants) > 1
    assert len(set(stored)) <= 5

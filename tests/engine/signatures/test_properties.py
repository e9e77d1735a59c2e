"""What holds for any readings."""

import json

import numpy as np
import pytest

from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.report import signatures as report
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.stats.quantiles import majority, quantiles
from home_rhythms_engine.stats.windows import streak, trailing_mean
from tests.engine.homes import Home

from .readings import ONLY, deviations, fridge, hours_after


def holey(random, shape):
    return np.where(random.random(shape) < 0.2, np.nan, random.normal(size=shape))


@pytest.mark.parametrize("seed", range(3))
def test_window_statistics_agree_with_their_definitions(seed):
    random = np.random.default_rng(seed)
    rows, values, ends = holey(random, (20, 15)), holey(random, 60), np.arange(11, 60)
    shares = (0, 0.1, 0.5, 1)
    np.testing.assert_allclose(quantiles(rows, shares), np.nanquantile(rows, shares, axis=1))
    np.testing.assert_allclose(majority(rows), np.nanquantile(rows, 0.5, axis=1, method="lower"))
    windows = [values[end - 11 : end + 1] for end in ends]
    means = [np.nanmean(w) if np.isfinite(w).sum() >= 9 else np.nan for w in windows]
    np.testing.assert_allclose(trailing_mean(values, 2, ends), means)
    marks = ["".join("+" if x > -1 else "-" if x <= -1 else "" for x in w) for w in windows]
    counts = [len(text.rpartition("-")[2]) for text in marks]
    assert streak(values > -1, values <= -1, 12, ends).tolist() == counts


@pytest.mark.parametrize("seed", range(6))
def test_any_fridge_is_left_alone_until_it_dies(seed):
    random = np.random.default_rng(seed)
    run, rest, dies = *random.uniform(300, 5000, 2), random.uniform(12, 14)
    home = fridge(Home(15), lambda day, watts: watts * (day < dies), run=run, rest=rest, seed=seed)
    (deviation,) = deviations(home)
    assert 0 < hours_after(home, deviation, dies) < 6


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(4))
def test_erratic_sensors_break_neither_the_detector_nor_its_reports(seed):
    random, home = np.random.default_rng(seed), Home(15)
    classes = [None, "power", "temperature", "energy", "distance", "signal_strength"]
    for number, device_class in enumerate(classes * 3):
        count = random.choice([1, 5, 300])
        times = np.append(0, np.sort(random.uniform(0, 15 * DAY, count)))
        values = random.choice([0, 1, -1, 1e-9, 1e25]) * random.integers(
            0, random.choice([1, 2, 50]), count + 1
        )
        values = np.where(times > 13 * DAY, 3 * values + 40, values)
        states = np.where(
            random.random(count + 1) < random.choice([0, 0.3]), "unknown", values.astype(str)
        )
        rows = zip((home.start + times).tolist(), states.tolist(), strict=True)
        home.add(f"sensor.s{number}", rows, device_class, area=f"room {number // 12}")
    scene = home.replay(ONLY)
    answers = [list_observations(scene), report.area_baselines(scene, "room 0")]
    for row in report.list_signatures(scene)["signatures"]:
        answers += [
            report.signature_baseline(scene, row["entity_id"]),
            report.signature_chart(scene, row["entity_id"], 2),
            report.compare_signature(
                scene, row["entity_id"], [{"from": 0, "to": HOUR, "value": 1}]
            ),
        ]
    assert answers[0]["total"]
    json.dumps([*answers, report.signature_scores(scene)], allow_nan=False)

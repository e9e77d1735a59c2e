"""Hourly statistics beside observed readings."""

import numpy as np

from home_rhythms_engine.detectors.signatures import seeds
from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.upkeep.forget import forget_period
from tests.engine.homes import Home

from .readings import ONLY, daily, run_until, sample


def seeded(**settings):
    """Three observed days, and statistics of those and of the 40 before."""
    home = sample(Home(3), "sensor.hall", daily, "temperature", unit="°C")
    engine = home.load(ONLY, **settings)
    entity, hours = (
        engine.store.entities.find("sensor.hall"),
        np.arange(home.at(-40), home.until, HOUR),
    )
    slots = seeds(entity, hours, daily((hours - home.start) / 24 / HOUR), np.zeros(len(hours)))
    with engine.store.transaction():
        engine.store.readings.seed(entity.key, slots)
    return home, engine, entity.key


def seeded_days(scene, home, key):
    return round(scene.history.slots(key, home.at(-50), seeded=True).seeded.sum() / 144)


def test_seeds_fill_only_unobserved_time_and_cause_no_cycle_or_finding():
    home, engine, key = seeded()
    scene = run_until(engine, home.until)
    assert (seeded_days(scene, home, key), engine.progress.cycles) == (40, 3)
    assert not scene.ledger.observations


def test_seeds_are_subject_to_retention_and_forgetting():
    home, engine, key = seeded(retention_days=30)
    assert seeded_days(run_until(engine, home.until), home, key) == 28
    forget_period(engine.store, home.at(-10), home.at(0))
    assert seeded_days(engine.scene(home.until), home, key) == 18

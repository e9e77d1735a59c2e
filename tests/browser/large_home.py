"""A home of 550 entities with 2,000 patterns."""

from itertools import combinations, islice
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.detectors.patterns import model
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, Clock
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store

ZONE = "Europe/Berlin"
AREAS = 50
MOTION_SENSORS_AN_AREA = 10
PATTERNS = 2000
DAYS = 6


def large_home(now):
    """Each area has a thermometer, and motion sensors that fire daily at times of their own."""
    random, start = np.random.default_rng(1), now - DAYS * DAY
    entities, rows = {}, {}

    def add(name, area, times, states, device_class, unit=None):
        entity_id = f"{'sensor' if unit else 'binary_sensor'}.{name.lower().replace(' ', '_')}"
        where = f"room_{area}", f"Room {area}"
        entities[entity_id] = Entity(entity_id, name, device_class, unit, *where)
        rows[entity_id] = Rows(np.asarray(times, float), states)

    for area in range(AREAS):
        for place in range(MOTION_SENSORS_AN_AREA):
            ons = start + (np.arange(DAYS) + random.uniform(0.01, 0.9)) * DAY
            times = [start, *np.column_stack([ons, ons + 2]).ravel()]
            add(f"Motion {area} {place}", area, times, ["off", *["on", "off"] * DAYS], "motion")
        hours = np.arange(start, now, HOUR)
        degrees = [f"{value:.1f}" for value in 20 + np.sin(hours * 2 * np.pi / DAY)]
        add(f"Temperature {area}", area, hours, degrees, "temperature", "°C")
    return Recording(ZONE, entities, rows, level=Level.SIMULATED)


def learn(path, now):
    """Run the cycles over a store. The patterns are written, since mining so many takes minutes."""
    store = Store(path)
    engine = Engine(store, Settings(), Clock(ZoneInfo(ZONE)), only=("rhythms", "facts"))
    engine.advance(now)
    windows = tuple(
        model.Window(
            purpose, model.Outcome.PASSED, start, start + 2 * DAY, lag_seconds=300, raw_count=15,
            anchors=15, hits=15, expected=0.1, p_value=1e-12, threshold=1e-8, automated_hits=0,
            typical_delay_seconds=120, nearest_seconds=120, delays=(1,) * model.DELAY_BINS,
            level=Level.SIMULATED,
        )
        for purpose, start in (
            (model.Purpose.DISCOVERY, now - 4 * DAY),
            (model.Purpose.VALIDATION, now - 2 * DAY),
        )
    )  # fmt: skip
    words = "motion_detected", "motion_detected"
    variant = model.Variant(*words, model.Status.CONFIRMED, windows[0], windows, now)
    with engine.editing(now) as scene:
        keys = [key for key, row in scene.history.entities.items() if row.device_class == "motion"]
        for pair in islice(combinations(keys, 2), 0, 60 * PATTERNS, 60):
            pattern = model.Pattern(pair, now - 2 * DAY, (variant,))
            scene.shelf(model.Pattern)[pattern.id] = pattern
    engine.mine(now)
    store.close()

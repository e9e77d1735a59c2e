"""A light's brightness and the automation behind a change: read, kept, moved and forgotten."""

from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.history.details import usual_brightness
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.entities import Detail
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.store import Store
from home_rhythms_engine.store.retention import DETAIL_DAYS, prune
from home_rhythms_engine.upkeep import forget
from home_rhythms_engine.upkeep.merge import copy_histories, replace_entity
from tests.engine.homes import Home

LAMP, OTHER = "light.lamp", "light.other"


def lit(levels):
    """A lamp that comes on in full each evening, and is then dimmed to that day's level."""
    home = Home(len(levels))
    moments = np.array([home.at(day, 19) for day in range(home.days)])
    home.pulses(LAMP, moments, seconds=3600).add(OTHER, [(home.until - 60, "off")])
    recording = home.recording()
    details = [
        Detail(at + later, None, percent)
        for at, level in zip(moments.tolist(), levels, strict=True)
        for later, percent in ((0, 100), (8, level), (900, 5))
    ]
    recording.rows[LAMP] = replace(recording.rows[LAMP], details=details)
    return replay.load(recording, home.until, Settings()).scene(home.until), moments


def days_kept(store, entity_id=LAMP):
    return len(store.details.between(store.entities.find(entity_id).key, 0, np.inf)) / 3


@pytest.mark.parametrize(
    ("levels", "usual"),
    [
        ([40, 42, 40, 90, 38, 40], 40),
        ([90] * 30 + [30] * 15, 30),
        ([10, 30, 50, 70, 90] * 3, None),
        ([40] * 4, None),
    ],
)
def test_the_usual_brightness_is_where_people_have_lately_left_it(levels, usual):
    scene, moments = lit(levels)
    assert usual_brightness(scene.history, scene.find(LAMP).key, moments) == usual
    assert usual_brightness(scene.history, scene.find(OTHER).key, moments) is None


def test_details_go_with_what_is_forgotten():
    scene, moments = lit([40] * 10)
    store = scene.history.store
    forget.forget_period(store, moments[2] - 1, moments[5] - 1)
    assert days_kept(store) == 7
    forget.forget_entities(store, [scene.find(LAMP)], scene.now)
    assert store.connection.execute("SELECT count(*) FROM event_details").fetchone() == (0,)


def test_details_travel_with_their_history_and_do_not_outlast_their_use():
    scene, _ = lit([40] * 10)
    store, copy = scene.history.store, Store()
    with copy.transaction():
        sum(copy_histories(store, copy, {}))
    replace_entity(store, scene.find(OTHER), scene.find(LAMP), scene.now)
    assert days_kept(copy) == days_kept(store) == 10
    prune(copy, scene.now + (DETAIL_DAYS - 2) * DAY, 400, lambda: None)
    assert days_kept(copy) == 3
    copy.close()

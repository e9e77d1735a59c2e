"""Documents, transactions and retention, on a real file."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import pytest

from home_rhythms_engine.model.arrays import Floats
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.entities import Entity, EventType, Level
from home_rhythms_engine.store import Store
from home_rhythms_engine.store.codec import decode
from home_rhythms_engine.store.retention import ARCHIVED_DAYS_PER_EVENT_TYPE
from tests.engine.homes import Home


@dataclass(frozen=True)
class Sample:
    SHELF: ClassVar[str] = "sample"

    text: str
    level: Level = Level.LIVE
    by_key: dict[int, tuple[EventType, ...]] = field(default_factory=dict)
    numbers: Floats | None = None


def test_a_document_comes_back_as_it_was_stored(tmp_path):
    stored = Sample("'); DROP <b>é", Level.SIMULATED, {7: (EventType(7, "on"),)}, np.eye(2))
    store = Store(tmp_path / "store.db")
    with store.transaction():
        store.shelf(Sample)["one"] = stored
    store.close()

    store = Store(tmp_path / "store.db")
    read = store.shelf(Sample)["one"]
    store.close()
    assert (read.text, read.level, read.by_key) == (stored.text, stored.level, stored.by_key)
    assert read.by_key[7][0].word == "on"
    assert read.numbers.tolist() == [[1, 0], [0, 1]]


def test_a_field_that_was_added_later_takes_its_default():
    assert decode(Sample, '{"text": "old"}') == Sample("old")


def test_a_failed_transaction_leaves_nothing_behind():
    store = Store()
    with pytest.raises(ZeroDivisionError), store.transaction():
        store.entities.register(Entity("light.hall", "hall"))
        store.shelf(Sample)["one"] = Sample("lost")
        raise ZeroDivisionError
    assert not store.entities
    assert not store.shelf(Sample)


def test_old_events_are_summarised_and_the_summary_is_bounded():
    home = Home(120, zone="UTC")
    home.pulses("light.hall", [home.at(day, hour) for day in range(120) for hour in (7, 19)])
    scene = home.replay(only=(), retention_days=30)
    history, on = scene.history, EventType(scene.find("light.hall").key, "on")
    times, counts = history.archived(on)
    assert history.kept_since == home.at(89)
    assert len(history.times(on, 0)) == 2 * 31
    assert times.tolist() == [home.at(d, 7) for d in range(89 - ARCHIVED_DAYS_PER_EVENT_TYPE, 89)]
    assert set(counts) == {2}


def test_a_state_that_was_set_before_the_oldest_kept_event_still_holds():
    home = Home(60, zone="UTC")
    home.add("binary_sensor.vent", [(home.start, "off"), (home.at(1), "on")], "window")
    scene = home.replay(only=(), retention_days=30)
    key = scene.find("binary_sensor.vent").key
    assert scene.history.time_in(key, "opened", home.at(50)).seconds == 10 * DAY


def test_old_readings_keep_their_hourly_level_and_range_until_retention_ends():
    home = Home(100, zone="UTC")
    rows = [(home.start + n * 1800, 10 + 10 * (n % 2)) for n in range(100 * 48)]
    scene = home.add("sensor.room", rows).replay(only=(), retention_days=90)
    key = scene.find("sensor.room").key
    gone, old, recent = (scene.history.slots(key, home.at(d), home.at(d + 1)) for d in (2, 15, 95))
    assert not gone.seconds.any()
    assert [set(column) for column in old.columns] == [{15}, {10}, {20}, {600}]
    assert set(recent.mean) == {10, 20}

"""Imports and forgetting let urgent work in, and can be cut short anywhere."""

import sqlite3
from contextlib import closing, suppress
from itertools import count

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.intake import Intake, take_recording
from home_rhythms_engine.model.entities import Level, Rows
from home_rhythms_engine.model.errors import InterruptedWork, RhythmsError
from home_rhythms_engine.model.readings import SLOTS_PER_DAY
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.outbox import Outbox
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store
from home_rhythms_engine.upkeep import forget, imports, merge
from home_rhythms_engine.upkeep.imports import adopt_export, import_export, import_recording
from home_rhythms_engine.upkeep.traces import Obstacle
from tests.engine.homes import Home

DOOR, WASHER = "binary_sensor.door", "sensor.washer"


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    for module in (imports, merge):
        monkeypatch.setattr(module, "ROWS_PER_PIECE", 3)
        monkeypatch.setattr(module, "DAYS_PER_PIECE", 2)


def home_of(days, first_day):
    """A door that opens and closes within one moment, and a washer whose draw must settle."""
    home = Home(days, first_day)
    for day in range(days):
        at = home.at(day, 7)
        home.add(DOOR, [(home.at(day), "off"), (at, "on"), (at, "off")], "door")
        draws = [(-3600, 1), (0, 500), (30, 520), (900, 2), (1000, 1), (1200, 2)]
        home.add(WASHER, [(at + after, watts) for after, watts in draws], "power", unit="W")
    return home


def history(store):
    found = {}
    for key, entity in store.entities.items():
        events = store.timeline.events(key, -np.inf, np.inf)
        days = store.readings.days(key)
        slots = [store.readings.slots(key, day * SLOTS_PER_DAY, SLOTS_PER_DAY) for day in days]
        found[entity.entity_id] = (
            sorted(zip(events.times.tolist(), events.words.tolist(), strict=True)),
            [seen[:2] for seen, _ in store.timeline.seen(key, -np.inf, np.inf)],
            [np.nan_to_num(day.columns).round(1).tolist() for day in slots],
        )
    return found


def stopping_at(store, stop):
    """A `should_stop` that says yes at that call, and checks that nothing is uncommitted at any."""
    calls = count()

    def should_stop():
        assert store.can_be_interrupted
        return next(calls) == stop

    return should_stop


def scene(store, home, should_stop=lambda: False):
    return Engine(store, Settings(), home.clock, should_stop=should_stop).scene(home.until)


def test_an_import_that_is_cut_short_anywhere_is_finished_by_running_it_again():
    home, older = home_of(2, "2026-01-20"), home_of(4, "2026-01-05").recording()
    whole = home.load().store
    with whole.transaction():
        take_recording(whole, Settings(), older, older.last_row_at)
    for stop in count():
        store = home.load().store
        with suppress(InterruptedWork):
            import_recording(scene(store, home, stopping_at(store, stop)), older)
            break
        assert import_recording(scene(store, home), older).relearned
        assert history(store) == history(whole)
        assert not import_recording(scene(store, home), older).relearned
    assert history(store) == history(whole)
    assert stop > 8


@pytest.mark.parametrize("first_day", ["2026-01-05", "2026-01-15"], ids=["restored", "merged"])
def test_so_is_the_import_of_an_export(first_day):
    home, other, now = home_of(2, "2026-01-12"), home_of(3, first_day), Home(30)
    import_export(scene(whole := home.load().store, now), other.load().store)
    for stop in count():
        store = home.load().store
        with suppress(InterruptedWork):
            import_export(scene(store, now, stopping_at(store, stop)), other.load().store)
            break
        import_export(scene(store, now), other.load().store)
        assert history(store) == history(whole)
    assert len(history(whole)[DOOR][0]) == 2 * 5
    assert stop > 4


def test_what_is_heard_while_an_export_is_restored_is_kept():
    home = home_of(2, "2026-01-12")
    store, heard = home.load().store, []
    key, intake = store.entities.find(DOOR).key, Intake(store, Settings(), Level.LIVE)

    def hear():
        heard.append(at := home.until + 10 * len(heard))
        with store.interrupted(), store.transaction():
            intake.feed(key, Rows(np.array([at, at + 1, at + 2]), ["off", "on", "off"]), at + 3)
        return False

    imported = import_export(scene(store, home, hear), home_of(3, "2026-01-05").load().store)
    opened = store.timeline.events(key, home.until, np.inf).of("opened")
    assert opened.times.tolist() == [at + 1 for at in heard]
    assert (imported.restored, imported.events_added) == (True, 3 * 4)


def test_an_exports_unsent_announcements_are_not_sent_here():
    other = home_of(21, "2026-01-05")
    exported = other.load(until=other.at(40)).store
    Engine(exported, Settings(), other.clock, announces=True).advance(other.at(40))
    assert Outbox(exported).pending()
    adopt_export(exported, ())
    home = home_of(2, "2026-03-02")
    import_export(scene(store := home.load().store, home), exported)
    assert Outbox(store).pending() == []


@pytest.mark.parametrize("what", ["period", "entities"])
def test_forgetting_that_is_cut_short_anywhere_says_so_and_can_be_finished(what):
    home = home_of(4, "2026-01-05")

    def run(stop):
        replay.run(engine := home.load(), home.until)
        stores.append(store := engine.store)
        allow_stop = scene(store, home, stopping_at(store, stop)).allow_stop
        if what == "period":
            forget.forget_period(store, home.at(1), home.at(3), None, allow_stop)
        else:
            forget.forget_entities(store, list(store.entities.values()), home.until, allow_stop)

    stores = []
    run(None)
    for stop in range(3):
        with pytest.raises(RhythmsError) as error:
            run(stop)
        assert error.value.code == "forget_unfinished"
        assert forget.finish_forgetting(stores[-1]) is None
        assert history(stores[-1]) == history(stores[0]) != history(home.load().store)


def test_the_file_is_rewritten_only_once_while_a_reader_holds_its_log(tmp_path):
    with closing(Store(tmp_path / "db")) as store, closing(sqlite3.connect(store.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        assert forget.forget_everything(store, 0) is Obstacle.IN_USE
        size = (tmp_path / "db-wal").stat().st_size
        assert forget.finish_forgetting(store) is Obstacle.IN_USE
        assert (tmp_path / "db-wal").stat().st_size == size

"""Live rows read back the same, however they are batched, folded, interrupted and reopened."""

import shutil
from contextlib import closing, suppress
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from home_rhythms_engine.intake import Intake, register
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE, Clock
from home_rhythms_engine.model.entities import Entity, Level, Origin, Rows
from home_rhythms_engine.model.errors import InterruptedWork
from home_rhythms_engine.model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store, folding, readings
from home_rhythms_engine.store.retention import prune
from home_rhythms_engine.store.timeline import Timeline
from home_rhythms_engine.upkeep.forget import forget_entities, forget_everything, forget_period
from home_rhythms_engine.upkeep.merge import copy_histories, replace_entity

START = 20_000 * DAY + 13 * HOUR
END = START + 2 * DAY
SWITCHED, MEASURED = ("on", "off"), ("0", "3.3", "41.7", "900")
HOME = {
    Entity("binary_sensor.door", "door", "door"): SWITCHED,
    Entity("binary_sensor.new_door", "new door", "door"): SWITCHED,
    Entity("light.hall", "hall"): SWITCHED,
    Entity("sensor.washer", "washer", "power", unit="W"): MEASURED,
    Entity("sensor.cellar", "cellar", "temperature", unit="°C"): MEASURED,
    Entity("sensor.new_cellar", "new cellar", "temperature", unit="°C"): MEASURED,
}


def carry_on():
    """An `allow_stop` that never stops."""


def random_rows(random):
    rows = {}
    for entity, states in HOME.items():
        times = np.append(START, np.sort(random.uniform(START, END, 150)).round(3))
        chosen = random.choice([*states * 9, "unavailable"], len(times)).tolist()
        rows[entity] = Rows(times, chosen, None, [Origin(n) for n in random.integers(3, size=151)])
    return rows


def random_batches(random):
    """Most last some minutes, and a few last hours."""
    ends = START + np.cumsum(random.choice([7, 300, 1500, 9000], 400, p=[0.2, 0.3, 0.4, 0.1]))
    return list(pairwise([START - 1, *ends[ends < END].tolist(), END]))


def write(store, intake, rows, after, until):
    with store.transaction():
        return sum(
            intake.feed(register(store, entity).key, its.between(after, until), until)
            for entity, its in rows.items()
        )


def live(store, rows, batches):
    intake = Intake(store, Settings(), Level.LIVE)
    return [write(store, intake, rows, *batch) for batch in batches]


def contents(store):
    """What every way of reading returns, over periods that begin and end all over the history."""
    timeline = store.timeline
    found = {"all": (timeline.extent(), timeline.event_count())}
    moments = [-np.inf, *np.arange(START - HOUR, END + DAY, 5.3 * HOUR).tolist(), np.inf]
    for key in store.entities:
        found[key] = its = [store.readings.days(key), timeline.first_seen(key)]
        for start, end in [*pairwise(moments), (-np.inf, np.inf)]:
            events = timeline.events(key, start, end)
            its += [events.times.tolist(), events.words.tolist(), events.origins.tolist()]
            its += [timeline.seen(key, start, end), timeline.last_seen(key, end)]
            its += [timeline.last_word(key, end), timeline.last_event(key, end)]
            for word in ("on", "opened", "started"):
                its += [timeline.count(key, word, start, end), timeline.last_event(key, end, word)]
                its += [column.tolist() for column in timeline.archived(key, word)]
        for skipped, count in ((0, 3 * SLOTS_PER_DAY), (100, 1), (200, 50)):
            slots = store.readings.slots(key, START // SLOT_SECONDS + skipped, count)
            its.append(np.nan_to_num(slots.columns, nan=-1).tolist())
    return found


def written_directly(rows, batches):
    """A store that took the same batches without using the recent tables, and its new events."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Timeline, "add_live_events", Timeline.add_events)
        patch.setattr(Timeline, "add_live_seen", lambda t, k, s: t.add_seen(k, s, Level.LIVE))
        patch.setattr(readings, "_MOST_RECENT_SLOTS", 0)
        added = live(store := Store(), rows, batches)
    assert folding.recent_extent(store) is None
    return store, added


def stop_after(pieces):
    calls = iter(range(pieces))

    def allow_stop():
        if next(calls, None) is None:
            raise InterruptedWork

    return allow_stop


def left_by_a_kill(store, folder):
    """The store that a restart would find, if the process were killed at this moment."""
    folder.mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(f"{store.path}{suffix}", folder)
    return closing(Store(folder / store.path.name))


@pytest.mark.parametrize("seed", range(6))
def test_batches_read_back_the_same_however_they_are_folded_and_killed(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(folding, "ENTITIES_PER_PIECE", 2)
    random = np.random.default_rng(seed)
    rows, batches = random_rows(random), random_batches(random)
    kills = random.choice(len(batches), 2).tolist()
    with closing(Store(tmp_path / "store.db")) as store:
        intake, added = Intake(store, Settings(), Level.LIVE), []
        for number, batch in enumerate(batches):
            added.append(write(store, intake, rows, *batch))
            if random.random() < 0.1:
                with suppress(InterruptedWork):
                    folding.fold(store, stop_after(random.integers(4)))
            if number in kills:
                expected = contents(written_directly(rows, batches[: number + 1])[0])
                store.connection.execute("PRAGMA cache_size = 1")  # Spills to the log.
                with suppress(InterruptedWork), store.transaction():
                    for key in store.entities:
                        store.timeline.fold(key)
                        store.readings.fold(key)
                    with left_by_a_kill(store, tmp_path / str(number)) as restarted:
                        assert contents(restarted) == expected
                    raise InterruptedWork
        direct, directly_added = written_directly(rows, batches)
        assert (contents(store), added) == (contents(direct), directly_added)
        folding.fold(store, carry_on)
        assert folding.recent_extent(store) is None
        assert contents(store) == contents(direct)


def test_batches_may_be_stored_between_the_pieces_of_a_fold(monkeypatch):
    monkeypatch.setattr(folding, "ENTITIES_PER_PIECE", 1)
    random = np.random.default_rng(0)
    rows, batches, store = random_rows(random), random_batches(random), Store()
    intake, waiting = Intake(store, Settings(), Level.LIVE), iter(batches)
    for _ in batches[: -len(HOME)]:
        write(store, intake, rows, *next(waiting))

    def store_a_batch():
        assert not store.connection.in_transaction
        write(store, intake, rows, *next(waiting))

    folding.fold(store, store_a_batch)
    assert contents(store) == contents(written_directly(rows, batches)[0])


def merged_into_another(store, rows):
    sum(copy_histories(store, other := Store(), {}))
    return other


def fed_again(store, rows, level):
    """As after the clock was set back, or by an import of the same time."""
    assert write(store, Intake(store, Settings(), level), rows, START - 1, END) == 0


def replaced(store, rows):
    for old in ("binary_sensor.door", "sensor.cellar"):
        new = old.replace(".", ".new_")
        replace_entity(store, store.entities.find(old), store.entities.find(new), END)


def reclassified(store, rows):
    assert register(store, Entity("binary_sensor.door", "door", "motion"))


CHANGES = {
    "forget a period": lambda store, _: forget_period(store, START + DAY, END - 10 * MINUTE),
    "forget the end": lambda store, _: forget_period(store, END - MINUTE, END + HOUR),
    "retention": lambda store, _: prune(store, END + 30 * DAY, 30, carry_on),
    "retention of all": lambda store, _: prune(store, END + 40 * DAY, 30, carry_on),
    "hourly readings": lambda store, _: prune(store, END + 70 * DAY, 400, carry_on),
    "merge": merged_into_another,
    "replace": replaced,
    "reclassify": reclassified,
    "import again": lambda store, rows: fed_again(store, rows, Level.IMPORTED),
    "hear again": lambda store, rows: fed_again(store, rows, Level.LIVE),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_of_the_past_reaches_rows_that_are_not_yet_folded(change, seed):
    random = np.random.default_rng(seed)
    rows, batches, store = random_rows(random), random_batches(random), Store()
    live(store, rows, batches)
    with store.transaction():
        store.timeline.fold(store.entities.find("light.hall").key)
    direct, _ = written_directly(rows, batches)
    assert contents(change(store, rows) or store) == contents(change(direct, rows) or direct)


def test_an_interrupted_retention_is_finished_by_the_next():
    random = np.random.default_rng(0)
    rows, batches, store = random_rows(random), random_batches(random), Store()
    live(store, rows, batches)
    direct, _ = written_directly(rows, batches)
    for _ in range(2):
        with pytest.raises(InterruptedWork):
            prune(store, END + 80 * DAY, 80, stop_after(1))
    for each in (store, direct):
        prune(each, END + 80 * DAY, 80, carry_on)
    assert contents(store) == contents(direct)


def test_forgetting_leaves_no_row_in_any_table():
    random, store = np.random.default_rng(0), Store()
    live(store, random_rows(random), [*random_batches(random)[:-1], (END - MINUTE, END)])
    tables = store.connection.execute(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = 'entity'"
    ).fetchall()

    def keys():
        query = " UNION ".join(f"SELECT entity FROM {table}" for (table,) in tables)
        return {key for (key,) in store.connection.execute(query)}

    washer = store.entities.find("sensor.washer")
    forget_entities(store, [washer], END)
    assert keys() == set(store.entities) and washer.key not in keys()
    forget_everything(store, END)
    assert not keys()


@pytest.mark.parametrize("enabled", [True, False])
def test_the_engine_folds_about_once_a_day(enabled):
    random, store = np.random.default_rng(0), Store()
    engine = Engine(store, Settings(enabled=enabled), Clock(ZoneInfo("UTC")), only=())
    rows, intake, folds = random_rows(random), Intake(store, engine.settings, Level.LIVE), 0
    for after, until in pairwise(np.arange(START - 1, END + 3 * HOUR, 20 * MINUTE).tolist()):
        write(store, intake, rows, after, until)
        engine.advance(until)
        folds += folding.recent_extent(store) is None
    assert folds == 2


def test_a_batch_writes_a_few_pages_however_many_entities_it_holds(tmp_path):
    random, times = np.random.default_rng(0), np.arange(START - 10 * DAY, START + HOUR, 300.0)
    rows = {}
    for number in range(30):
        lamp = Entity(f"light.lamp_{number}", "lamp")
        sensor = Entity(f"sensor.room_{number}", "room", "temperature", unit="°C")
        rows[lamp] = Rows(times, [SWITCHED[n % 2] for n in range(len(times))])
        rows[sensor] = Rows(times, random.normal(20, 1, len(times)).astype(str).tolist())
    with closing(Store(tmp_path / "store.db")) as store:
        write(store, Intake(store, Settings(), Level.IMPORTED), rows, 0, START)
        intake = Intake(store, Settings(), Level.LIVE)
        for after in (START, START + 300, START + 600):
            store.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            added = write(store, intake, rows, after, after + 300)
        _, pages, _ = store.connection.execute("PRAGMA wal_checkpoint").fetchone()
    assert added == 30
    assert pages <= 3

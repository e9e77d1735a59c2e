"""What a store holds is found by name and by id, so neither may change with the code."""

import json
import lzma
import pkgutil
import sqlite3
from contextlib import closing
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from typing import get_args, get_type_hints

import pytest

import home_rhythms_engine
from home_rhythms_engine.detectors.watches import watch_version
from home_rhythms_engine.memory.facts.model import Fact, Source, ToldFact, Value
from home_rhythms_engine.model.entities import Entity, EventType
from home_rhythms_engine.model.findings import Subject
from home_rhythms_engine.model.settings import Watch, WatchKind
from home_rhythms_engine.store.codec import decode, encode, inflated
from home_rhythms_engine.store.schema import FORMAT_VERSION
from tests.promises import FOLDER, assert_names_kept


@pytest.fixture(scope="module")
def shelves():
    names = pkgutil.walk_packages(home_rhythms_engine.__path__, "home_rhythms_engine.")
    modules = [import_module(row.name) for row in names if "__main__" not in row.name]
    found = (kind for module in modules for kind in vars(module).values())
    return {kind.SHELF: kind for kind in found if is_dataclass(kind) and hasattr(kind, "SHELF")}


def stored_names(path, hint):
    """Each field by the name that it is stored under, and each value of an enum."""
    if is_dataclass(hint):
        hints = get_type_hints(hint)
        for field in fields(hint):
            yield (inner := f"{path}.{field.metadata.get('alias', field.name)}")
            yield from stored_names(inner, hints[field.name])
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield from (f"{path} is {member.value}" for member in hint)
    elif hasattr(hint, "_fields"):  # A named tuple is stored by position.
        yield from (f"{path}[{place}] {name}" for place, name in enumerate(hint._fields))
    else:
        for argument in get_args(hint):
            yield from stored_names(path, argument)


def test_released_shelves_and_their_fields_are_kept(shelves):
    kinds = {"entity": Entity, **shelves}
    assert_names_kept("stored", (n for name in kinds for n in stored_names(name, kinds[name])))


def holds(new, old):
    """Whether nothing of the old JSON is lost or changed. Arrays may be compressed anew."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], old[name]) for name in old if name != "data")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return repr(new) == repr(old)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_document_loses_nothing_when_it_is_written_again(shelves, version, tmp_path):
    sample = (FOLDER / f"stores/format_{version}.db.xz").read_bytes()
    (tmp_path / "store.db").write_bytes(lzma.decompress(sample))
    with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
        rows = connection.execute("SELECT shelf, body FROM documents").fetchall()
    assert rows
    for shelf, body in ((shelf, inflated(body)) for shelf, body in rows):
        assert holds(json.loads(encode(decode(shelves[shelf], body))), json.loads(body)), shelf


def test_ids_are_the_released_ones_even_after_storing():
    learned = Fact(Subject(7, "on"), "usual_time", (Value(9.0, 0.9, (23400.0,)),), 5.0, 9.0)
    # Whole numbers, as a time that the user typed is stored.
    value = Value(9, 1.0, (23400,))
    told = ToldFact(Subject(area="küche"), "usual_time", (value,), 5, 9, source=Source.USER)
    assert [decode(type(fact), encode(fact)).id for fact in (learned, told)] == [
        "89438c5df1a0",
        "258da0a825c2",
    ]
    watch = Watch("w", "Pills", WatchKind.FOLLOWS, ("a.b:on",), ("c.d",), 30.0, presence=("e.f",))
    assert (
        watch_version(watch, (EventType(1, "on"),), (EventType(2, "off"),), (3,)) == "446b64c6d5a6"
    )

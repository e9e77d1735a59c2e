"""Fills a new recorder database, as if Home Assistant had been there all along."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import repeat
from pathlib import Path

from homeassistant.components.recorder import db_schema as schema
from sqlalchemy import create_engine, insert
from sqlalchemy.orm import Session

from home_rhythms_engine.intake import Recording, with_gaps
from home_rhythms_engine.model.entities import Entity

from .files import attributes_of


@contextmanager
def new_recorder(path: Path, since: float, until: float) -> Iterator[Session]:
    """A database whose recorder ran for this time."""
    engine = create_engine(f"sqlite:///{path}")
    schema.Base.metadata.create_all(engine)
    start, end = (datetime.fromtimestamp(moment, UTC) for moment in (since - 1, until))
    with Session(engine) as session, session.begin():
        session.add(schema.SchemaChanges(schema_version=schema.SCHEMA_VERSION))
        session.add(schema.RecorderRuns(start=start, end=end, created=start))
        # Or the recorder would first spend minutes on statistics for every past five minutes.
        session.add(schema.StatisticsRuns(start=end))
        yield session
    engine.dispose()


def fill_recorder(path: Path, recording: Recording, until: float) -> None:
    first = min(float(rows.times[0]) for rows in recording.rows.values())
    with new_recorder(path, first, until) as session:
        for entity_id, all_rows in recording.rows.items():
            rows = with_gaps(all_rows, recording.gaps, until)
            values = rows.attributes or repeat(None)
            meta = schema.StatesMeta(entity_id=entity_id)
            shared = {
                value: _attributes(recording.entities[entity_id], value)
                for value in {None, *(rows.attributes or ())}
            }
            session.add_all([meta, *shared.values()])
            session.flush()
            states = [
                {
                    "metadata_id": meta.metadata_id,
                    "state": state,
                    "last_updated_ts": at,
                    "attributes_id": shared[value].attributes_id,
                    "origin_idx": 0,
                }
                for at, state, value in zip(rows.times.tolist(), rows.states, values, strict=False)
            ]
            if states:
                session.execute(insert(schema.States), states)


def _attributes(entity: Entity, value: str | None) -> schema.StateAttributes:
    described = {
        "friendly_name": entity.name,
        "device_class": entity.device_class,
        "unit_of_measurement": entity.unit,
        "options": entity.options,
    }
    text = json.dumps({k: v for k, v in described.items() if v} | attributes_of(entity, value))
    digest = schema.StateAttributes.hash_shared_attrs_bytes(text.encode())
    return schema.StateAttributes(shared_attrs=text, hash=digest)

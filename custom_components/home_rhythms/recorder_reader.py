"""Reads the recorder's tables, on any database that it supports. Everything here blocks.

The history API would lose each state's context, and holds the event loop for longer.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import batched
from typing import Any

from homeassistant.components.recorder import Recorder
from homeassistant.components.recorder.db_schema import (
    Events,
    EventTypes,
    RecorderRuns,
    StateAttributes,
    States,
    StatesMeta,
)
from homeassistant.components.recorder.models import process_timestamp
from homeassistant.helpers.recorder import session_scope
from homeassistant.util.json import json_loads_object
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from .engine.extract.taxonomy import source_of
from .engine.model.clock import DAY
from .engine.model.entities import Entity, Origin
from .origins import RUN_EVENTS
from .rows import Row, attribute_and_unit

# Below every database's limit on bound values.
_IDS_PER_QUERY = 900
# Rows are fetched this many at a time, so that no single call holds the interpreter for long.
_ROWS_PER_FETCH = 2000


@dataclass(frozen=True, slots=True)
class Wanted:
    """One entity's states from `start` up to, but not including, `end`."""

    entity: Entity
    start: float
    end: float


class RecorderReader:
    """Reads some entities' history, one period after another."""

    def __init__(self, recorder: Recorder, wanted: Iterable[Wanted]) -> None:
        self._recorder = recorder
        self._by_entity_id = {row.entity.entity_id: row for row in wanted}
        self._wanted: dict[int, Wanted] = {}
        self._stops: list[float] = []
        self._begun: set[int] = set()

    def survey(self) -> tuple[float, float]:
        """Find the entities and the downtime, and return the period that is worth reading."""
        with session_scope(session=self._recorder.get_session(), read_only=True) as session:
            names = session.execute(select(StatesMeta.metadata_id, StatesMeta.entity_id))
            known = self._by_entity_id
            self._wanted = {number: known[name] for number, name in names if name in known}
            self._stops = _stops(session)
            firsts = {number: session.scalar(_first_at(number)) for number in self._wanted}
        periods = [
            (max(first, row.start), row.end)
            for number, row in self._wanted.items()
            if (first := firsts[number]) is not None
        ]
        return min((p[0] for p in periods), default=0), max((p[1] for p in periods), default=0)

    def read(self, start: float, end: float) -> list[tuple[Wanted, list[Row]]]:
        """The rows in a period. An entity's first is its state when its wanted time began."""
        wanted = {n: row for n, row in self._wanted.items() if row.start < end and row.end > start}
        found: dict[int, list[Any]] = {number: [] for number in wanted}
        with session_scope(session=self._recorder.get_session(), read_only=True) as session:
            connection = session.connection()
            for number in wanted.keys() - self._begun:
                found[number] += connection.execute(_last_before(number, start))
            self._begun.update(wanted)
            for numbers in batched(wanted, _IDS_PER_QUERY, strict=False):
                result = connection.execute(_between(numbers, start, end))
                for part in result.partitions(_ROWS_PER_FETCH):
                    for state in part:
                        found[state[0]].append(state)
            runs = _run_contexts(session, start - DAY, end)
            attributes = _attributes(session, wanted, found)
        return [
            (row, self._within(row, _rows(row.entity, found[number], attributes, runs), start, end))
            for number, row in wanted.items()
        ]

    def _within(self, wanted: Wanted, rows: list[Row], start: float, end: float) -> list[Row]:
        """Cut rows to the wanted time, and make the entity unavailable at every stop.

        It stays so until its next row: what it then says is a restored state, and no event.
        """
        since = min(start, rows[0].at) if rows else start
        if stops := [Row(at) for at in self._stops if since <= at < end]:
            rows = sorted([*rows, *stops], key=lambda row: row.at)
        start = max(start, wanted.start)
        earlier = [row for row in rows if row.at < start]
        inside = [row for row in rows[len(earlier) :] if row.at < wanted.end]
        return [earlier[-1]._replace(at=start), *inside] if earlier else inside


def _stops(session: Session) -> list[float]:
    """The moments at which Home Assistant stopped recording."""
    stops = []
    runs = select(RecorderRuns.end, RecorderRuns.closed_incorrect)
    for ended, crashed in session.execute(runs.where(RecorderRuns.end.is_not(None))).all():
        end = process_timestamp(ended).timestamp()
        if crashed:  # The end on record is the next start. The last state is the last sign of life.
            last = select(func.max(States.last_updated_ts)).where(States.last_updated_ts < end)
            end = session.scalar(last) or end
        stops.append(end)
    return stops


def _states() -> Select[Any]:
    return select(
        States.metadata_id,
        States.last_updated_ts,
        States.state,
        States.attributes_id,
        States.context_id_bin,
        States.context_parent_id_bin,
        States.context_user_id_bin,
    )


def _first_at(number: int) -> Select[Any]:
    return select(func.min(States.last_updated_ts)).where(States.metadata_id == number)


def _last_before(number: int, moment: float) -> Select[Any]:
    query = _states().where(States.metadata_id == number, States.last_updated_ts < moment)
    return query.order_by(States.last_updated_ts.desc()).limit(1)


def _between(numbers: Iterable[int], start: float, end: float) -> Select[Any]:
    return (
        _states()
        .where(States.metadata_id.in_(numbers))
        .where(States.last_updated_ts >= start, States.last_updated_ts < end)
        .order_by(States.metadata_id, States.last_updated_ts, States.state_id)
    )


def _run_contexts(session: Session, start: float, end: float) -> set[bytes]:
    """The contexts of the automations and scripts that began in a period."""
    contexts = session.scalars(
        select(Events.context_id_bin)
        .join(EventTypes, Events.event_type_id == EventTypes.event_type_id)
        .where(EventTypes.event_type.in_(RUN_EVENTS))
        .where(Events.time_fired_ts >= start, Events.time_fired_ts < end)
    )
    return {context for context in contexts if context}


def _attributes(
    session: Session, wanted: Mapping[int, Wanted], found: Mapping[int, list[Any]]
) -> dict[int, str]:
    """The attributes, as JSON, of the states whose unit or named attribute matters."""
    needed = {
        state[3]
        for number, row in wanted.items()
        if row.entity.domain == "sensor" or source_of(row.entity).attribute
        for state in found[number]
    } - {None}
    query = select(StateAttributes.attributes_id, StateAttributes.shared_attrs)
    return {
        number: text
        for some in batched(needed, _IDS_PER_QUERY, strict=False)
        for number, text in session.execute(query.where(StateAttributes.attributes_id.in_(some)))
    }


def _rows(
    entity: Entity, states: list[Any], attributes: Mapping[int, str], runs: set[bytes]
) -> list[Row]:
    name = source_of(entity).attribute
    kept = {
        number: attribute_and_unit(json_loads_object(attributes.get(number) or "{}"), name)
        for number in {state[3] for state in states}
    }
    rows = []
    for _, at, state, number, context, parent, user in states:
        origin = Origin.DEVICE_OR_PERSON if user else Origin.UNKNOWN
        if context in runs or parent in runs:
            origin = Origin.AUTOMATION
        rows.append(Row(at, state, *kept[number], origin) if state else Row(at))
    return rows

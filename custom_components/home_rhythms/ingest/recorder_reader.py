"""Reads the recorder's tables, on any database that it supports. Everything here blocks.

The history API would lose each state's context, and holds the event loop for longer. The tables
are the recorder's own and may change, so this module is imported only when it is needed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import batched, chain, groupby
from operator import itemgetter
from typing import Any

from homeassistant.components.recorder.core import Recorder
from homeassistant.components.recorder.db_schema import (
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

from ..engine.extract.taxonomy import source_of
from ..engine.model.entities import Detail, Entity, Origin
from ..runtime.pacing import Pacer
from .callers import Cause
from .origins import KnownMachines
from .pending_imports import ImportRange, RowsRead
from .recorded_origins import IDS_PER_QUERY, RecordedOrigins, cause_of
from .state_rows import StateRow, as_columns, attribute_and_unit, insert_gaps

# Rows are fetched this many at a time, so that no single call holds the interpreter for long.
_ROWS_PER_FETCH = 200


type _KeptAttributes = Mapping[int, tuple[str | None, str | None]]


class RecorderReader:
    """Reads some entities' history, one period after another."""

    def __init__(
        self, recorder: Recorder, wanted: Iterable[ImportRange], known: KnownMachines
    ) -> None:
        self._known_machines = known
        self._recorder = recorder
        self._by_entity_id = {row.entity.entity_id: row for row in wanted}
        self._wanted: dict[int, ImportRange] = {}
        """By the recorder's `metadata_id`, which is called an entity's number here."""
        self._stops: list[float] = []
        self._begun: set[int] = set()

    def prepare(self) -> tuple[float, float]:
        """Find the entities and the downtime, and return the period that is worth reading."""
        with session_scope(session=self._recorder.get_session(), read_only=True) as session:
            names = session.execute(select(StatesMeta.metadata_id, StatesMeta.entity_id)).all()
            self._origins = RecordedOrigins(
                self._known_machines, {n: name or "" for n, name in names}
            )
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

    def read(self, start: float, end: float) -> RowsRead:
        """Return the rows in a period. An entity's very first is its state as its range began."""
        numbers = [n for n, row in self._wanted.items() if row.start < end and row.end > start]
        found, pace = [], Pacer()
        with session_scope(session=self._recorder.get_session(), read_only=True) as session:
            self._origins.read(session, start, end, self._by_entity_id)
            # Each entity's rows become columns at once. Held as objects, a day's rows would set
            # off full garbage collections, during which the event loop stands still.
            for number, states in _by_entity(session, numbers, start, end):
                pace()
                wanted = self._wanted[number]
                if number not in self._begun:
                    self._begun.add(number)
                    states[:0] = session.execute(_last_before(number, start))
                kept = _kept_attributes(session, wanted.entity, states)
                rows = _rows(states, kept, partial(self._origins.of, wanted.entity.entity_id))
                found.append((wanted, as_columns(self._within(wanted, rows, start, end))))
        return found

    def _within(
        self, wanted: ImportRange, rows: list[StateRow], start: float, end: float
    ) -> list[StateRow]:
        """Cut rows to the wanted time, and make the entity unavailable at every stop.

        It stays so until its next row: what it then says is a restored state, and no event.
        """
        since = min(start, rows[0].at) if rows else start
        rows = insert_gaps(rows, stops=[at for at in self._stops if since <= at < end])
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
        # After a crash, the recorder gives the next start as the end. Its last state is nearer.
        if crashed:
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


def _by_entity(
    session: Session, numbers: Iterable[int], start: float, end: float
) -> Iterator[tuple[int, list[Any]]]:
    """Each entity's states in a period, in order, even if it has none."""
    query = (
        _states()
        .where(States.last_updated_ts >= start, States.last_updated_ts < end)
        .order_by(States.metadata_id, States.last_updated_ts, States.state_id)
    )
    for some in batched(numbers, IDS_PER_QUERY, strict=False):
        result = session.connection().execute(query.where(States.metadata_id.in_(some)))
        silent = set(some)
        states = chain.from_iterable(result.partitions(_ROWS_PER_FETCH))
        for number, its in groupby(states, itemgetter(0)):
            silent.remove(number)
            yield number, list(its)
        yield from ((number, []) for number in silent)


def _kept_attributes(session: Session, entity: Entity, states: list[Any]) -> _KeptAttributes:
    """The named attribute and the unit of these states, if either matters, by attributes id."""
    name = source_of(entity).attribute
    if name is None and entity.domain != "sensor":
        return {}
    query = select(StateAttributes.attributes_id, StateAttributes.shared_attrs)
    return {
        number: attribute_and_unit(json_loads_object(text or "{}"), name)
        for some in batched({state[3] for state in states}, IDS_PER_QUERY, strict=False)
        for number, text in session.execute(query.where(StateAttributes.attributes_id.in_(some)))
    }


def _rows(
    states: list[Any],
    kept: _KeptAttributes,
    origin_of: Callable[[str | None, Cause], tuple[Origin, Detail | None]],
) -> list[StateRow]:
    rows = []
    for _, at, state, number, context, parent, user in states:
        cause = origin_of(state, cause_of(context, parent, user, at))
        attribute, unit = kept.get(number, (None, None))
        rows.append(StateRow(at, state, attribute, unit, *cause) if state else StateRow(at))
    return rows

"""Tells who caused the recorder's states, as far as its events can say. Everything here blocks."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Collection, Mapping
from itertools import batched
from typing import Any

from homeassistant.components.recorder.db_schema import EventData, Events, EventTypes, States
from homeassistant.const import (
    ATTR_DOMAIN,
    ATTR_ENTITY_ID,
    ATTR_SERVICE_DATA,
    EVENT_CALL_SERVICE,
    STATE_ON,
)
from homeassistant.util.json import json_loads_object
from sqlalchemy import select
from sqlalchemy.orm import Session

from ..engine.model.clock import DAY
from ..engine.model.entities import Detail, Origin
from ..runtime.pacing import Pacer
from .brightness import LIGHT, brightness_asked_for
from .callers import (
    AUTOMATION_RAN,
    SCRIPT_RAN,
    TRIGGER_DOMAINS,
    Callers,
    Cause,
    Commands,
    Machine,
    named_targets,
)
from .origins import THERMOSTAT_DOMAINS, KnownMachines
from .state_rows import detail_of

# Below every database's limit on bound values.
IDS_PER_QUERY = 900
# A script or an automation may act this long after it began.
_LONGEST_RUN_SECONDS = DAY
_ANY = ""


class RecordedOrigins:
    """Reads runs and calls one period after another, ahead of the states of that period.

    What an area or a label held at the time is not recorded, so only named entities are awaited.
    Nor is a light's brightness, so it is known only where a call asked for one.
    """

    def __init__(self, known: KnownMachines, entity_ids: Mapping[int, str]) -> None:
        """`entity_ids` are all that the recorder knows, by its `metadata_id`."""
        self._automations = known.automations
        self._machines: dict[str, Machine] = {}
        self._brightness: dict[str, dict[str, int]] = {}
        """By context, and then by the light that its call named, or `_ANY` if it named none."""
        self._heard: deque[tuple[float, str]] = deque()
        self._callers = Callers(self._machines, known.programs)
        self._commands = Commands(self._callers, {})
        self._sent: defaultdict[str, deque[tuple[float, Machine]]] = defaultdict(deque)
        self._triggers = [n for n, name in entity_ids.items() if name.startswith(TRIGGER_DOMAINS)]
        self._has_thermostats = any(
            name.partition(".")[0] in THERMOSTAT_DOMAINS for name in entity_ids.values()
        )
        self._read_until: float | None = None

    def read(self, session: Session, start: float, end: float, wanted: Collection[str]) -> None:
        """Take in what happened before `end`, and the commands to the `wanted` entities."""
        oldest = start - _LONGEST_RUN_SECONDS
        while self._heard and self._heard[0][0] < oldest:
            _, context = self._heard.popleft()
            self._machines.pop(context, None)
            self._brightness.pop(context, None)
        since, self._read_until = self._read_until or oldest, end
        events, pace = session.execute(_events(since, end)).all(), Pacer()
        by_users = any(event.context_user_id_bin for event in events)
        triggers = self._trigger_times(session, since, end) if by_users else []
        for event_type, at, text, own, parent, user in events:
            pace()
            cause = cause_of(own, parent, user, at)
            self._heard.append((at, cause.id))
            if event_type == SCRIPT_RAN:
                self._callers.script_began(cause)
            elif event_type == AUTOMATION_RAN:
                named = named_targets(json_loads_object(text or "{}"), ATTR_ENTITY_ID)
                automation = self._automations.get(named[0], named[0]) if named else None
                self._callers.automation_began(cause, automation)
            else:
                place = bisect_right(triggers, at)
                last = triggers[place - 1] if place else 0.0
                self._take_call(json_loads_object(text or "{}"), cause, last, wanted)

    def of(self, entity_id: str, state: str | None, cause: Cause) -> tuple[Origin, Detail | None]:
        """Return who caused an entity's next state, and its detail."""
        sent = self._sent.get(entity_id)
        while sent and sent[0][0] <= cause.at:
            self._commands.sent(entity_id, *sent.popleft())
        if machine := self._commands.machine_behind(entity_id, state, cause):
            return Origin.AUTOMATION, detail_of(cause.at, automation=machine.automation)
        origin = Origin.DEVICE_OR_PERSON if cause.user_id else Origin.UNKNOWN
        asked = self._brightness.get(cause.id)
        if asked and state == STATE_ON and entity_id.startswith(f"{LIGHT}."):
            return origin, detail_of(cause.at, brightness=asked.get(entity_id, asked.get(_ANY)))
        return origin, None

    def _take_call(
        self, call: Mapping[str, Any], cause: Cause, last_trigger_at: float, wanted: Collection[str]
    ) -> None:
        domain, data = str(call.get(ATTR_DOMAIN)), call.get(ATTR_SERVICE_DATA)
        self._callers.action_called(cause, domain, last_trigger_at, self._has_thermostats)
        if not isinstance(data, dict):
            return
        named = named_targets(data, ATTR_ENTITY_ID)
        if machine := self._callers.machine_behind(cause):
            for entity_id in (name for name in named if name in wanted):
                self._sent[entity_id].append((cause.at, machine))
        elif domain == LIGHT and (percent := brightness_asked_for(data)):
            self._brightness.setdefault(cause.id, {}).update(
                dict.fromkeys(named or [_ANY], percent)
            )

    def _trigger_times(self, session: Session, start: float, end: float) -> list[float]:
        """When the states that a program may answer changed. Other rows have a `last_changed`."""
        query = select(States.last_updated_ts).where(
            States.last_updated_ts >= start,
            States.last_updated_ts < end,
            States.last_changed_ts.is_(None),
        )
        return sorted(
            at
            for some in batched(self._triggers, IDS_PER_QUERY, strict=False)
            for at in session.scalars(query.where(States.metadata_id.in_(some)))
            if at is not None
        )


def cause_of(context: bytes | None, parent: bytes | None, user: bytes | None, at: float) -> Cause:
    """The context of one of the recorder's rows. One that it could not store is like no other."""
    own = context.hex() if context else str(at)
    return Cause(own, parent.hex() if parent else None, user.hex() if user else None, at)


def _events(start: float, end: float) -> Any:
    return (
        select(
            EventTypes.event_type,
            Events.time_fired_ts,
            EventData.shared_data,
            Events.context_id_bin,
            Events.context_parent_id_bin,
            Events.context_user_id_bin,
        )
        .select_from(Events)
        .join(EventTypes, Events.event_type_id == EventTypes.event_type_id)
        .outerjoin(EventData, Events.data_id == EventData.data_id)
        .where(EventTypes.event_type.in_((AUTOMATION_RAN, SCRIPT_RAN, EVENT_CALL_SERVICE)))
        .where(Events.time_fired_ts >= start, Events.time_fired_ts < end)
        .order_by(Events.time_fired_ts, Events.event_id)
    )

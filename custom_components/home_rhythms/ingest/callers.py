"""The rules that tell a machine's doing from a person's, for live changes and the recorder's."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Mapping, MutableMapping
from typing import Any, NamedTuple

from ..engine.model.clock import MINUTE

# Named here, so that neither integration has to be loaded.
AUTOMATION_RAN, SCRIPT_RAN = "automation_triggered", "script_started"
# The changes that a program such as Node-RED answers.
TRIGGER_DOMAINS = ("binary_sensor.", "event.", "person.", "sun.")
# Faster than anyone can answer a change, or keep to a whole minute, by hand.
PROMPT_SECONDS = 0.5
# A user is a program while this many of their last calls, and this share, were prompt. The share
# is under a half, because a program also switches things off again after a delay.
REMEMBERED_CALLS, MIN_PROMPT_CALLS, PROMPT_SHARE = 20, 3, 0.4
# What a person's script does later than this, such as after a delay, no longer shows them.
SCRIPT_SECONDS = 1 * MINUTE
# An entity keeps a context for only 5 s, and a battery-powered lock can take longer to answer.
SLOW_ANSWER_SECONDS = 30
# A large awning takes about two minutes.
TRAVEL_SECONDS = 3 * MINUTE

_ON_THE_WAY = frozenset({"opening", "closing", "locking", "unlocking", "arming", "disarming"})
# These may also report only positions on their way.
_TRAVELLING_DOMAINS = ("cover.", "valve.")
_UNCOMMANDED_DOMAINS = ("sensor.", *TRIGGER_DOMAINS)


class Cause(NamedTuple):
    """A context of Home Assistant's, with the moment at which it did something."""

    id: str
    parent_id: str | None
    user_id: str | None
    at: float


class Machine(NamedTuple):
    """What is behind a context that is a machine's."""

    automation: str | None = None
    """If it is an automation, that one as a `Detail` names it."""
    since: float = -math.inf
    """Until then, what the context does is still a person's doing."""


class Callers:
    """Remembers which contexts are a machine's.

    A context's `parent_id` alone cannot tell, because an automation with a time trigger has none.
    """

    def __init__(self, machines: MutableMapping[str, Machine], programs: Collection[str]) -> None:
        """`machines` will hold them, by context."""
        self._machines = machines
        self._programs = programs
        self._prompt: defaultdict[str, deque[bool]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED_CALLS)
        )

    def machine_behind(self, cause: Cause) -> Machine | None:
        """The automation, thermostat or other program that is behind a context, if one is."""
        machine = self._machines.get(cause.id, self._machines.get(cause.parent_id or ""))
        if machine and cause.at >= machine.since:
            return machine
        return Machine() if cause.user_id in self._programs else None

    def automation_began(self, cause: Cause, automation: str | None) -> None:
        """Note that an automation has begun a run."""
        self._machines[cause.id] = Machine(automation)

    def script_began(self, cause: Cause) -> None:
        """Note that a script has begun. One that an automation started acts for it."""
        if (machine := self.machine_behind(cause)) or cause.user_id is None:
            self._machines[cause.id] = machine or Machine()
        elif cause.id not in self._machines:
            self._machines[cause.id] = Machine(since=cause.at + SCRIPT_SECONDS)

    def action_called(
        self, cause: Cause, domain: str, last_trigger_at: float, has_thermostats: bool
    ) -> None:
        """Note a call, and judge whether a program made it."""
        if cause.id in self._machines:
            return
        if cause.user_id is None:
            # Thermostats and hygrostats switch their relays through this domain. HomeKit has no
            # user either, but calls each entity's own.
            by_machine = has_thermostats and domain == "homeassistant"
        else:
            prompt = self._prompt[cause.user_id]
            prompt.append(
                0 <= cause.at - last_trigger_at < PROMPT_SECONDS
                or 0 < cause.at % MINUTE < PROMPT_SECONDS
            )
            by_machine = sum(prompt) >= max(MIN_PROMPT_CALLS, PROMPT_SHARE * len(prompt))
        if by_machine:
            self._machines[cause.id] = Machine()


class Commands:
    """Follows a machine's command to an entity until the entity has carried it out."""

    def __init__(
        self, callers: Callers, awaited: MutableMapping[str, tuple[float, Machine]]
    ) -> None:
        """`awaited` will hold, by entity id, until when a change answers a command, and whose."""
        self._callers = callers
        self._awaited = awaited

    def sent(self, entity_id: str, at: float, machine: Machine) -> None:
        """Note a machine's command."""
        if not entity_id.startswith(_UNCOMMANDED_DOMAINS):
            self._awaited[entity_id] = at + SLOW_ANSWER_SECONDS, machine

    def machine_behind(self, entity_id: str, state: str | None, cause: Cause) -> Machine | None:
        """The machine that brought about this change, which is the entity's next, if one did."""
        until, sender = self._awaited.pop(entity_id, (-math.inf, None))
        answers = cause.user_id is None and cause.at <= until
        if (
            machine := self._callers.machine_behind(cause) or (sender if answers else None)
        ) is None:
            return None
        if state in _ON_THE_WAY:
            self._awaited[entity_id] = cause.at + TRAVEL_SECONDS, machine
        elif state == "open" and entity_id.startswith(_TRAVELLING_DOMAINS):
            self._awaited[entity_id] = cause.at + SLOW_ANSWER_SECONDS, machine
        return machine


def named_targets(data: Mapping[str, Any], field: str) -> list[str]:
    """The ids in a field of a call's data, which may hold anything."""
    value = data.get(field)
    parts = value.split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple | set):
        return []
    return [part.strip() for part in parts if isinstance(part, str)]

"""The rules that tell a machine's doing from a person's, for live changes and the recorder's."""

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


class Callers:
    """Remembers which contexts are a machine's.

    A context's `parent_id` alone cannot tell, because an automation with a time trigger has none.
    """

    def __init__(self, machines: MutableMapping[str, float], programs: Collection[str]) -> None:
        """`machines` will hold, by context, the moment from which it counts as a machine's."""
        self._machines = machines
        self._programs = programs
        self._prompt: defaultdict[str, deque[bool]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED_CALLS)
        )

    def is_machine(self, cause: Cause) -> bool:
        """Whether an automation, a thermostat or another program is behind a context."""
        since = self._machines.get(cause.id, self._machines.get(cause.parent_id or ""))
        return cause.user_id in self._programs or (since is not None and cause.at >= since)

    def run_began(self, event_type: str, cause: Cause) -> None:
        """Note that an automation or a script has begun."""
        if event_type == AUTOMATION_RAN or cause.user_id is None or self.is_machine(cause):
            self._machines[cause.id] = -float("inf")
        elif cause.id not in self._machines:
            self._machines[cause.id] = cause.at + SCRIPT_SECONDS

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
            self._machines[cause.id] = -float("inf")


class Commands:
    """Follows a machine's command to an entity until the entity has carried it out."""

    def __init__(self, callers: Callers, awaited: MutableMapping[str, float]) -> None:
        """`awaited` will hold, by entity id, until when a change is the answer to a command."""
        self._callers = callers
        self._awaited = awaited

    def sent(self, entity_id: str, at: float) -> None:
        """Note a machine's command."""
        if not entity_id.startswith(_UNCOMMANDED_DOMAINS):
            self._awaited[entity_id] = at + SLOW_ANSWER_SECONDS

    def is_machines_doing(self, entity_id: str, state: str | None, cause: Cause) -> bool:
        """Whether a machine brought about this change, which is the entity's next."""
        until = self._awaited.pop(entity_id, None)
        answers = until is not None and cause.user_id is None and cause.at <= until
        if not (answers or self._callers.is_machine(cause)):
            return False
        if state in _ON_THE_WAY:
            self._awaited[entity_id] = cause.at + TRAVEL_SECONDS
        elif state == "open" and entity_id.startswith(_TRAVELLING_DOMAINS):
            self._awaited[entity_id] = cause.at + SLOW_ANSWER_SECONDS
        return True


def named_targets(data: Mapping[str, Any], field: str) -> list[str]:
    """The ids in a field of a call's data, which may hold anything."""
    value = data.get(field)
    parts = value.split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple | set):
        return []
    return [part.strip() for part in parts if isinstance(part, str)]

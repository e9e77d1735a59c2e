"""How many findings of each sort there are, with the first few as attributes."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.components.sensor import SensorEntity, SensorEntityDescription

from ..engine.detectors.patterns.model import Status
from ..engine.model.findings import Json
from ..engine.model.situations import Priority
from ..engine.report.snapshot import Snapshot
from ..entity import RhythmsEntity, observation_attributes

# A few kilobytes, with sentences of a few hundred characters. The actions give whole lists.
MOST_LISTED = 10
# Without the sentence, whose figures change as time passes and would fire every state trigger.
_ALERT_FIELDS = ("id", "priority", "situation", "title", "raised_at", "entity_ids", "answer")


@dataclass(frozen=True, kw_only=True)
class CountDescription(SensorEntityDescription):
    """How to get a count and its attributes.

    It has no state class, since statistics would add 300 recorder rows a day for a steady number.
    """

    count: Callable[[Snapshot], int]
    attributes: Callable[[Snapshot], Json]


def _listed(data: Snapshot, observations: list[Json]) -> list[Json]:
    return [observation_attributes(data.text, row) for row in observations[:MOST_LISTED]]


def _open_alerts(data: Snapshot) -> list[Json]:
    return [row for row in data.alerts if row["open"]]


def _alert_attributes(data: Snapshot) -> Json:
    alerts = _open_alerts(data)
    return {
        "urgent": sum(row["priority"] == Priority.URGENT for row in alerts),
        "alerts": [{name: row[name] for name in _ALERT_FIELDS} for row in alerts[:MOST_LISTED]],
    }


def _patterns(status: str) -> CountDescription:
    return CountDescription(
        key=f"{status}_patterns",
        count=lambda data: data.patterns[status]["count"],
        attributes=lambda data: {
            "patterns": data.patterns[status]["strongest"],
            "note": data.text.say("note"),
        },
    )


COUNTS = (
    CountDescription(
        key="alerts", count=lambda data: len(_open_alerts(data)), attributes=_alert_attributes
    ),
    *map(_patterns, Status),
    CountDescription(
        key="dormant_routines",
        count=lambda data: len(data.dormant),
        attributes=lambda data: {"routines": _listed(data, data.dormant)},
    ),
    CountDescription(
        key="deviations",
        count=lambda data: len(data.deviations),
        attributes=lambda data: {"deviations": _listed(data, data.deviations)},
    ),
)


class CountSensor(RhythmsEntity, SensorEntity):
    """The number of open alerts, of patterns with one status, of dormant routines or deviations."""

    entity_description: CountDescription
    # The sentences of open findings change as time passes, and each version would be stored.
    _unrecorded_attributes = frozenset({"alerts", "patterns", "routines", "deviations", "note"})

    @property
    def native_value(self) -> int:
        """The count."""
        return self.entity_description.count(self.coordinator.data)

    @property
    def extra_state_attributes(self) -> Json:
        """The first few of what is counted."""
        return self.entity_description.attributes(self.coordinator.data)

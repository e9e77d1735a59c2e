"""How many findings of each sort there are, with the first few as attributes."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.components.sensor import SensorEntity, SensorEntityDescription

from ..engine.detectors.patterns.model import Status
from ..engine.model.findings import NOTE, Json
from ..engine.report.snapshot import Snapshot
from ..entity import RhythmsEntity
from ..summaries import briefs


@dataclass(frozen=True, kw_only=True)
class CountDescription(SensorEntityDescription):
    """No state class: statistics would add 300 recorder rows a day for a number that rests."""

    count: Callable[[Snapshot], int]
    attributes: Callable[[Snapshot], Json]


def _patterns(status: str) -> CountDescription:
    return CountDescription(
        key=f"{status}_patterns",
        count=lambda data: data.patterns[status]["count"],
        attributes=lambda data: {"patterns": data.patterns[status]["strongest"], "note": NOTE},
    )


COUNTS = (
    *map(_patterns, Status),
    CountDescription(
        key="dormant_routines",
        count=lambda data: len(data.dormant),
        attributes=lambda data: {"routines": briefs(data.dormant)},
    ),
    CountDescription(
        key="deviations",
        count=lambda data: len(data.deviations),
        attributes=lambda data: {"deviations": briefs(data.deviations)},
    ),
)


class CountSensor(RhythmsEntity, SensorEntity):
    entity_description: CountDescription
    _unrecorded_attributes = frozenset({"patterns", "routines", "deviations", "note"})

    @property
    def native_value(self) -> int:
        return self.entity_description.count(self.coordinator.data)

    @property
    def extra_state_attributes(self) -> Json:
        return self.entity_description.attributes(self.coordinator.data)

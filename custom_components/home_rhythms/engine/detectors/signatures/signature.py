"""What is normal for one numeric sensor, as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from ...model.entities import Entity
from ...scene import Scene
from ...stats.daily_profiles import DailyShape
from .classification import Classification
from .measures import MEASURES, Measure


class Band(NamedTuple):
    """A measure's usual value, the range that nine days in ten stay in, and two yardsticks."""

    usual: float
    low: float
    high: float
    below: float
    above: float


@dataclass(frozen=True, slots=True)
class UsualFlow:
    """The longest that a meter goes without standing still, and the most that it counts at once."""

    hours: float
    amount: float


@dataclass(frozen=True, slots=True, eq=False)
class Signature:
    """What is normal for one sensor, kept under its source."""

    SHELF: ClassVar[str] = "signature"

    entities: tuple[int, ...]
    classification: Classification = field(metadata={"alias": "form"})
    shape: DailyShape
    bands: Mapping[str, Band]
    """By the name of the measure."""
    days: tuple[int, ...]
    learned_from: float
    learned_at: float
    since: float
    """When it was first learned, or last began anew."""
    flow: UsualFlow | None = None
    """Of a water or gas meter."""

    @property
    def is_outdated(self) -> bool:
        """Whether it is of a meter as earlier releases learned it, by ten minutes."""
        return bool(self.classification.counts) and self.classification.limits is None

    @property
    def measures(self) -> list[Measure]:
        return [
            measure
            for measure in MEASURES[self.classification.behaviour]
            if measure.name in self.bands
        ]


def source_of_sensor(key: int) -> str:
    """The name of one sensor's signature."""
    return f"signature:{key}"


def source_of_flow(key: int) -> str:
    """The name of one meter's usual flow."""
    return f"signature:flow:{key}"


def source_of_kin(entity: Entity) -> str:
    """The name of all the home's sensors of this class and unit, taken together."""
    return f"signature:home:{entity.device_class}:{entity.unit}"


def signature_of(scene: Scene, entity: Entity) -> Signature | None:
    """The sensor's signature, unless it is still learning or its unit has changed since."""
    signature = scene.shelf(Signature).get(source_of_sensor(entity.key))
    return signature if signature and signature.learned_from >= entity.readings_since else None


def learned(scene: Scene) -> list[tuple[Entity, Signature]]:
    """The followed sensors that have a signature, each with it, in order of key."""
    entities = scene.history.entities
    found = (entities.get(row.entities[0]) for row in scene.shelf(Signature).values())
    pairs = [(entity, signature_of(scene, entity)) for entity in found if entity]
    return sorted(((e, s) for e, s in pairs if s), key=lambda pair: pair[0].key)

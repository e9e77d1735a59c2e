"""The things that are followed, and the state changes that they report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from .arrays import Floats

MOST_OPTIONS = 128
"""A word is stored in 8 bits, and half of the codes are an entity's own."""
DIMMING_SECONDS = 60
"""A judgement: a level that is set this soon after switching a light on is the one wanted."""


class Origin(IntEnum):
    """Who caused an event. The numbers are stored."""

    UNKNOWN = 0
    DEVICE_OR_PERSON = 1
    AUTOMATION = 2


class Level(StrEnum):
    """How far evidence can be trusted. The names sort from the weakest up."""

    SIMULATED = "L0"
    IMPORTED = "L1"
    LIVE = "L4"


class Site(StrEnum):
    """Where an entity is. Only those indoors and the outer doors can give a sign of life."""

    INDOORS = "indoors"
    OUTER_DOOR = "outer_door"
    OUTDOORS = "outdoors"
    PHONE = "phone"
    SETTING = "setting"
    """A helper, or a device's configuration or diagnostics: it senses nothing in the home."""


class SiteReason(StrEnum):
    """Why an entity is taken to be where it is."""

    CHOSEN = "chosen"
    COMPANION_APP = "companion_app"
    CATEGORY = "category"
    HELPER = "helper"
    CAMERA = "camera"
    WEATHER = "weather"
    VEHICLE = "vehicle"
    LOCK = "lock"
    DEVICE_CLASS = "device_class"
    STILLNESS = "stillness"
    PRESENCE = "presence"
    REGARDLESS = "regardless"
    FOLLOWS_DAY = "follows_day"
    FEW_VALUES = "few_values"


@dataclass(frozen=True, slots=True)
class Siting:
    """Where an entity is taken to be, and why."""

    site: Site
    reason: SiteReason


@dataclass(frozen=True, slots=True)
class Entity:
    """What is known of an entity. Everything stored refers to its `key`, which never changes."""

    entity_id: str
    name: str
    device_class: str | None = None
    unit: str | None = None
    """The unit of its stored readings."""
    area: str | None = None
    """The area's id; in a replay, its name."""
    area_name: str | None = None
    aliases: tuple[str, ...] = ()
    device: str | None = None
    members: tuple[str, ...] = ()
    """The entity ids of a group's members."""
    registry_id: str | None = None
    """Home Assistant's own lasting id, where it has one."""
    key: int = 0
    followed: bool = True
    """False once it is left out or removed: its past is kept, and nothing new is learned."""
    readings_since: float = 0.0
    """Earlier readings were in a unit that cannot be converted."""
    events_since: float = 0.0
    """Earlier, it had a device class whose events cannot be said in its present words."""
    first_row_at: float | None = None
    """When it was first followed, even if it could not see then."""
    flooded_at: float | None = None
    """When it last hit the daily cap on events."""
    options: tuple[str, ...] = ()
    """Its closed list of states, or of event types. Words are stored by their place in it."""
    added_words_since: float = 0.0
    """Its earlier history was stored by a release that lacked some of its words."""
    is_appliance: bool | None = None
    """For a power sensor, whether it has runs, if the registries or `home.json` say so."""
    siting: Siting | None = None
    """Where the user or the registries say that it is. `History.site` has the last word."""
    parent_device: str | None = None
    """The device that its own is a part of, as one relay is of a controller."""
    has_zone_at_home: bool = False
    """This person has been in a small zone inside the home's, whose name was then their state."""
    area_icon: str | None = None
    """Such as `mdi:bed`, which hints at the room's role in any language."""

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def whole_device(self) -> str | None:
        """Its device, or the one that this is a part of."""
        return self.parent_device or self.device

    def with_past_of(self, earlier: "Entity") -> "Entity":
        """This description, for the history that is stored under another's key."""
        return replace(
            self,
            key=earlier.key,
            unit=earlier.unit or self.unit,
            readings_since=earlier.readings_since,
            events_since=earlier.events_since,
            first_row_at=earlier.first_row_at,
            flooded_at=earlier.flooded_at,
            options=joined_options(earlier.options, self.options),
            has_zone_at_home=earlier.has_zone_at_home or self.has_zone_at_home,
            added_words_since=max(earlier.added_words_since, self.added_words_since),
        )


def joined_options(*lists: Iterable[object]) -> tuple[str, ...]:
    """These options, each in its first place and with its last spelling, as many as fit."""
    by_spelling = {str(option).lower(): str(option) for options in lists for option in options}
    for unseen in ("", "unknown", "unavailable"):
        by_spelling.pop(unseen, None)
    return tuple(by_spelling.values())[:MOST_OPTIONS]


class EventType(NamedTuple):
    """An entity's key and a word: of the taxonomy, or its own."""

    key: int
    word: str


class Detail(NamedTuple):
    """What is known of one change besides its state and its origin."""

    at: float
    automation: str | None = None
    """The id of the automation that made it or, for one that has none, its entity id."""
    brightness: int | None = None
    """The percentage that a person gave a light, within `DIMMING_SECONDS` of switching it on."""


@dataclass(frozen=True, slots=True)
class Rows:
    """One entity's states in order of time, as columns."""

    times: Floats
    states: Sequence[str]
    attributes: Sequence[str | None] | None = None
    """The one attribute that the taxonomy names for this kind of entity, if it names one."""
    origins: Sequence[Origin] | None = None
    unit: str | None = None
    """The unit of these states, where it may differ from the entity's stored unit."""
    details: Sequence[Detail] = ()
    """Of the few rows that have any."""

    def between(self, after: float, until: float) -> "Rows":
        """The rows later than one moment, up to and including another."""
        part = slice(*self.times.searchsorted([after, until], "right"))
        attributes, origins = self.attributes, self.origins
        return Rows(
            self.times[part],
            self.states[part],
            attributes and attributes[part],
            origins and origins[part],
            self.unit,
            [row for row in self.details if after < row.at <= until],
        )

"""The words of event types, and the one table that turns states into them.

A word is a row of `TRAITS`. How it is said is its row in `text/en/words.toml`. An enum
sensor, a select and a button with several types of press also have words of their own.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache

from ..model.entities import Entity
from .presses import names_a_press

REST = ""
"""A state that is no event, such as a motion sensor's `off`."""


@dataclass(frozen=True, slots=True)
class Traits:
    """What the detectors need to know of a word."""

    ends: bool = False
    """It ends what another word began. People speak of a door's opening, not of its closing."""
    means_away: bool = False
    """From a person, or from the entity that the user chose, it says that nobody is in."""
    takes_turns: bool = True
    """It alternates with the entity's other words, so one dormancy or burst covers them all."""
    is_routine: bool = True
    """Faults and weather recur too, but their absence is no news, so they never go dormant."""
    can_burst: bool = True


class _TraitsByWord(dict[str, Traits]):
    def __missing__(self, own_word: str) -> Traits:
        return Traits()


# A word is stored as its index in this table, so rows are only ever added at its end.
_TRAITS = {
    REST: Traits(),
    "locked": Traits(),
    "unlocked": Traits(),
    "jammed": Traits(takes_turns=False, is_routine=False),
    "opened": Traits(),
    "closed": Traits(ends=True),
    "motion_detected": Traits(),
    "occupied": Traits(),
    "vacated": Traits(ends=True, means_away=True),
    "detected": Traits(),
    "battery_low": Traits(is_routine=False),
    "outage": Traits(is_routine=False),
    "recovery": Traits(is_routine=False),
    "pending": Traits(takes_turns=False, is_routine=False),
    "on": Traits(means_away=True),  # An "away mode" switch.
    "off": Traits(ends=True),
    "arrived": Traits(),
    "left": Traits(means_away=True),
    "playing": Traits(),
    "stopped": Traits(ends=True),
    "heating": Traits(takes_turns=False),
    "cooling": Traits(takes_turns=False),
    # It only ends heating or cooling, which have findings of their own.
    "idle": Traits(ends=True, is_routine=False, can_burst=False),
    "armed": Traits(means_away=True),
    "disarmed": Traits(),
    "triggered": Traits(takes_turns=False, is_routine=False),
    "started": Traits(),
    "docked": Traits(ends=True),
    "pressed": Traits(),
    "finished": Traits(ends=True),
    "rain_started": Traits(is_routine=False),
    "rain_stopped": Traits(ends=True, is_routine=False),
    "activated": Traits(),
    "rose": Traits(is_routine=False, can_burst=False),
    "set": Traits(is_routine=False, can_burst=False),
}
TRAITS: Mapping[str, Traits] = _TraitsByWord(_TRAITS)
"""By word. An entity's own word has the usual traits, unless it is spelled like one of these."""
WORDS = tuple(TRAITS)
CODES = {word: code for code, word in enumerate(WORDS)}
"""An entity's own words have codes too: read stored codes through `vocabulary.vocabulary_of`."""

UNSEEN_STATES = frozenset({"unavailable", "unknown", ""})
MONITOR_CLASS = "uptime_monitor"
"""The device class that a shell gives to an uptime monitor's status sensor."""
UPTIME = "uptime"
"""The entity id of all monitors taken together."""


class Reading(Enum):
    """How a source's states are read."""

    WORDS = auto()
    PRESSES = auto()
    NUMBER = auto()
    BATTERY = auto()
    POWER = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """How a sort of entity is read. A state that maps to no word leaves the last one standing."""

    states: Mapping[str, str] = field(default_factory=dict)
    otherwise: str | None = None
    reading: Reading = Reading.WORDS
    attribute: str | None = None
    """The attribute that rows must carry for this source."""
    also: Mapping[str, str] = field(default_factory=dict)
    """By word, another that holds meanwhile: what is playing is also on."""
    own: tuple[str, ...] = ()
    """The entity's own words: its options, or its types of press."""
    added: tuple[str, ...] = ()
    """The words that history from before `Entity.added_words_since` lacks."""
    formerly: Mapping[str, str] = field(default_factory=dict)
    """By each word that earlier releases wrongly gave such an entity, the right one."""

    @property
    def words(self) -> tuple[str, ...]:
        """The event words that such an entity can have."""
        words = (*self.states.values(), self.otherwise, *self.own)
        return tuple(dict.fromkeys(filter(None, words)))

    @property
    def lasts(self) -> bool:
        """Whether a word names a state that holds until the next, so that it has a duration."""
        return self.reading is not Reading.PRESSES and len(self.words) > 1

    def word_meant_by(self, written: str) -> str | None:
        """The word that a user wrote, in any case or as it once was; None if there is none."""
        by_spelling = {word.lower(): word for word in self.words}
        return by_spelling.get(written.lower()) or self.formerly.get(written)

    def held_with(self, word: str) -> tuple[str, ...]:
        """All the words that hold while this one does, itself last."""
        return (self.also[word], word) if word in self.also else (word,)


def _all(word: str, states: str) -> dict[str, str]:
    return dict.fromkeys(states.split(), word)


_OPEN_OR_CLOSED = {"open": "opened", "opening": "opened", "closed": "closed"}

LOCK = Source(
    {"locked": "locked", "unlocked": "unlocked", "jammed": "jammed", "open": "opened"},
    also={"opened": "unlocked"},
    added=("opened",),
)
LOCK_FLAG = Source(
    {"on": "unlocked", "off": "locked"}, formerly={"on": "unlocked", "off": "locked"}
)
CONTACT = Source({"on": "opened", "off": "closed"})
COVER = Source(_OPEN_OR_CLOSED, attribute="current_position")
VALVE = Source(_OPEN_OR_CLOSED)
MOTION = Source({"on": "motion_detected", "off": REST})
PRESENCE = Source({"on": "occupied", "off": "vacated"})
DISTURBANCE = Source({"on": "detected", "off": REST})
BATTERY_FLAG = Source({"on": "battery_low", "off": REST})
BATTERY = Source({"low": "battery_low"}, reading=Reading.BATTERY)
CONNECTIVITY = Source({"off": "outage", "on": "recovery"})
MONITOR = Source({"down": "outage", "up": "recovery", **_all("pending", "pending seems_down")})
SWITCH = Source({"on": "on", "off": "off"})
HOME_ZONE = "zone.home"
# Of `in_zones`, rows carry only whether the home is among them: "home", or nothing.
PERSON = Source({"home": "arrived"}, otherwise="left", attribute="in_zones")
PLAYER = Source(
    {
        "playing": "playing",
        **_all("stopped", "paused idle"),
        "on": "on",
        **_all("off", "off standby"),
    },
    also={"playing": "on", "stopped": "on", "on": "stopped", "off": "stopped"},
    added=("on", "off"),
)
# Its states are its actions or, where it reports none, `running_mode` and `off_mode`.
CLIMATE = Source(
    {
        **_all("heating", "heating preheating"),
        "cooling": "cooling",
        **_all("idle", "idle off fan drying"),
        "running_mode": "on",
        "off_mode": "off",
    },
    attribute="hvac_action",
    added=("on", "off"),
)
WATER_HEATER = Source({"on": "on", "off": "off"}, otherwise="on")
ALARM = Source(
    {
        **_all("armed", "armed_home armed_away armed_night armed_vacation armed_custom_bypass"),
        "disarmed": "disarmed",
        "triggered": "triggered",
    }
)
ROBOT = Source(
    {
        **_all("started", "cleaning mowing"),
        "docked": "docked",
        **_all("stopped", "idle paused error"),
    },
    added=("stopped",),
)
BUTTON = Source(otherwise="pressed", reading=Reading.PRESSES)
EVENT = Source(otherwise="pressed", reading=Reading.PRESSES, attribute="event_type")
MOTION_EVENT = Source(
    otherwise="motion_detected", reading=Reading.PRESSES, formerly={"pressed": "motion_detected"}
)
SCENE = Source(otherwise="activated", reading=Reading.PRESSES)
SUN = Source({"above_horizon": "rose", "below_horizon": "set"})
ENUM = Source(otherwise=REST)
POWER = Source({"running": "started", "resting": "finished"}, reading=Reading.POWER)
WEATHER = Source(
    _all("rain_started", "rainy pouring lightning-rainy snowy-rainy hail"), otherwise="rain_stopped"
)
NUMBER = Source(reading=Reading.NUMBER)
MONITORS = (MONITOR, CONNECTIVITY)
"""The sources that `UPTIME` takes together."""
UP_AND_DOWN = frozenset({"up", "down"})
# Besides its words' states, those with which monitors such as Uptime Kuma and UptimeRobot give no
# event.
_MONITOR_STATES = {
    *MONITOR.states,
    *("maintenance", "pause", "paused", "not_checked_yet", "new", "started", "grace", "degraded"),
}

# By domain and device class. The class None stands for any other.
_TABLE: dict[str, dict[str | None, Source]] = {
    "lock": {None: LOCK},
    "binary_sensor": {
        **dict.fromkeys(("door", "window", "opening", "garage_door"), CONTACT),
        "motion": MOTION,
        **dict.fromkeys(("occupancy", "presence"), PRESENCE),
        **dict.fromkeys(("vibration", "sound"), DISTURBANCE),
        "battery": BATTERY_FLAG,
        "connectivity": CONNECTIVITY,
        "lock": LOCK_FLAG,
        None: SWITCH,
    },
    "cover": {None: COVER},
    "valve": {None: VALVE},
    "sensor": {
        "battery": BATTERY,
        "power": POWER,
        "enum": ENUM,
        MONITOR_CLASS: MONITOR,
        None: NUMBER,
    },
    **{domain: {None: ENUM} for domain in ("select", "input_select")},
    **{domain: {None: SWITCH} for domain in ("light", "switch", "fan", "input_boolean")},
    **{domain: {None: SWITCH} for domain in ("humidifier", "siren")},
    "water_heater": {None: WATER_HEATER},
    "person": {None: PERSON},
    "media_player": {None: PLAYER},
    "climate": {None: CLIMATE},
    "alarm_control_panel": {None: ALARM},
    **{domain: {None: ROBOT} for domain in ("vacuum", "lawn_mower")},
    **{domain: {None: BUTTON} for domain in ("button", "input_button")},
    "event": {"motion": MOTION_EVENT, None: EVENT},
    "scene": {None: SCENE},
    "sun": {None: SUN},
    "weather": {None: WEATHER},
    UPTIME: {None: MONITOR},
}
DOMAINS = frozenset(_TABLE) - {UPTIME}
OWN_WORD_DOMAINS = frozenset(
    name for name, rows in _TABLE.items() if {ENUM, EVENT} & {*rows.values()}
)


def source_for(domain: str, device_class: str | None) -> Source | None:
    """The taxonomy's row for such an entity, without words of its own, or None if it has none."""
    classes = _TABLE.get(domain)
    return None if classes is None else classes.get(device_class, classes[None])


def source_of(entity: Entity) -> Source:
    """The row of an entity that is known to have one, as every stored entity is."""
    classes = _TABLE[entity.domain]
    source = classes.get(entity.device_class, classes[None])
    if entity.options and source in (ENUM, EVENT):
        return _with_options(source, entity.options)
    return source


@cache  # Sources are compared by identity.
def _with_options(source: Source, options: tuple[str, ...]) -> Source:
    if source is EVENT:
        types = tuple(filter(names_a_press, options))
        # A single type says no more than "pressed".
        return replace(source, own=types, added=types) if len(types) > 1 else source
    # A history file's states are read in lower case.
    states = {spelling: word for word in options for spelling in (word, word.lower())}
    was_monitor = {"outage": "down", "recovery": "up"} if {*options} >= UP_AND_DOWN else {}
    formerly = {old: new for old, new in was_monitor.items() if old not in options}
    return replace(source, states=states, own=options, formerly=formerly)


def is_monitor(states: Set[str]) -> bool:
    """Whether these can be the states or the options of an uptime monitor's status.

    Options that are just `UP_AND_DOWN` may as well be a lift's, so callers need another sign.
    """
    return bool(states & UP_AND_DOWN) and states <= _MONITOR_STATES


def is_context(entity: Entity) -> bool:
    """Whether it may set things off and be asked about, but is never the subject of a finding."""
    return entity.domain == "sun"


def has_readings(entity: Entity) -> bool:
    """Whether numeric readings are stored for it."""
    return source_of(entity) in (NUMBER, POWER, COVER)


def has_level(entity: Entity) -> bool:
    """Whether its state is a number. A battery's is, though only its running low is stored."""
    return has_readings(entity) or source_of(entity) is BATTERY

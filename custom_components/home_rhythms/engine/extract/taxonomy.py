"""The words of event types, and the one table that turns states into them.

A word is a row of `TRAITS`. How it is said is its row in `text/en/words.toml`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ..model.entities import Entity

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


# A word is stored as its index in this table, so rows are only ever added at its end.
TRAITS = {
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
}
WORDS = tuple(TRAITS)
CODES = {word: code for code, word in enumerate(WORDS)}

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

    @property
    def words(self) -> tuple[str, ...]:
        """The event words that such an entity can have."""
        return tuple(dict.fromkeys(filter(None, (*self.states.values(), self.otherwise))))

    @property
    def lasts(self) -> bool:
        """Whether a word names a state that holds until the next, so that it has a duration."""
        return len(self.words) > 1


def _all(word: str, states: str) -> dict[str, str]:
    return dict.fromkeys(states.split(), word)


_OPEN_OR_CLOSED = {"open": "opened", "opening": "opened", "closed": "closed"}

LOCK = Source({"locked": "locked", **_all("unlocked", "unlocked open"), "jammed": "jammed"})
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
PERSON = Source({"home": "arrived"}, otherwise="left")
PLAYER = Source({"playing": "playing", **_all("stopped", "paused idle standby off on")})
CLIMATE = Source(
    {
        **_all("heating", "heating preheating"),
        "cooling": "cooling",
        **_all("idle", "idle off fan drying"),
    },
    attribute="hvac_action",
)
ALARM = Source(
    {
        **_all("armed", "armed_home armed_away armed_night armed_vacation armed_custom_bypass"),
        "disarmed": "disarmed",
        "triggered": "triggered",
    }
)
VACUUM = Source({"cleaning": "started", "docked": "docked"})
BUTTON = Source(otherwise="pressed", reading=Reading.PRESSES)
POWER = Source({"running": "started", "resting": "finished"}, reading=Reading.POWER)
WEATHER = Source(
    _all("rain_started", "rainy pouring lightning-rainy snowy-rainy hail"), otherwise="rain_stopped"
)
NUMBER = Source(reading=Reading.NUMBER)
MONITORS = (MONITOR, CONNECTIVITY)
"""The sources that `UPTIME` takes together."""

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
        None: SWITCH,
    },
    "cover": {None: COVER},
    "valve": {None: VALVE},
    "sensor": {"battery": BATTERY, "power": POWER, MONITOR_CLASS: MONITOR, None: NUMBER},
    **{domain: {None: SWITCH} for domain in ("light", "switch", "fan", "input_boolean")},
    "person": {None: PERSON},
    "media_player": {None: PLAYER},
    "climate": {None: CLIMATE},
    "alarm_control_panel": {None: ALARM},
    "vacuum": {None: VACUUM},
    **{domain: {None: BUTTON} for domain in ("event", "button", "input_button")},
    "weather": {None: WEATHER},
    UPTIME: {None: MONITOR},
}
DOMAINS = frozenset(_TABLE) - {UPTIME}


def source_for(domain: str, device_class: str | None) -> Source | None:
    """The taxonomy's row for such an entity, or None if it has none."""
    classes = _TABLE.get(domain)
    return None if classes is None else classes.get(device_class, classes[None])


def source_of(entity: Entity) -> Source:
    """The row of an entity that is known to have one, as every stored entity is."""
    classes = _TABLE[entity.domain]
    return classes.get(entity.device_class, classes[None])


def has_readings(entity: Entity) -> bool:
    """Whether numeric readings are stored for it."""
    return source_of(entity) in (NUMBER, POWER, COVER)

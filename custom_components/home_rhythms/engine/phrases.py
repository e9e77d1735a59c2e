"""Plain English for entities, events and lengths of time."""

from dataclasses import replace

from .model.clock import DAY, HOUR, MINUTE
from .model.entities import Entity

# For each word: what the entity does, what it did, and what it has done.
_VERBS = {
    "locked": ("locks", "locked", "locked"),
    "unlocked": ("unlocks", "unlocked", "unlocked"),
    "jammed": ("jams", "jammed", "jammed"),
    "opened": ("opens", "opened", "opened"),
    "closed": ("closes", "closed", "closed"),
    "motion_detected": ("senses motion", "sensed motion", "sensed motion"),
    "occupied": ("senses someone", "sensed someone", "sensed someone"),
    "vacated": ("clears", "cleared", "cleared"),
    "detected": ("triggers", "triggered", "triggered"),
    "battery_low": ("runs low", "ran low", "run low"),
    "outage": ("goes down", "went down", "gone down"),
    "recovery": ("comes back", "came back", "come back"),
    "pending": ("falters", "faltered", "faltered"),
    "on": ("turns on", "turned on", "turned on"),
    "off": ("turns off", "turned off", "turned off"),
    "arrived": ("arrives", "arrived", "arrived"),
    "left": ("leaves", "left", "left"),
    "playing": ("starts playing", "started playing", "started playing"),
    "stopped": ("stops playing", "stopped playing", "stopped playing"),
    "heating": ("starts heating", "started heating", "started heating"),
    "cooling": ("starts cooling", "started cooling", "started cooling"),
    "idle": ("goes idle", "went idle", "gone idle"),
    "armed": ("is armed", "was armed", "been armed"),
    "disarmed": ("is disarmed", "was disarmed", "been disarmed"),
    "triggered": ("goes off", "went off", "gone off"),
    "started": ("starts", "started", "started"),
    "docked": ("docks", "docked", "docked"),
    "pressed": ("is pressed", "was pressed", "been pressed"),
    "finished": ("finishes", "finished", "finished"),
    "rain_started": ("turns rainy", "turned rainy", "turned rainy"),
    "rain_stopped": ("turns dry", "turned dry", "turned dry"),
}
# By device class or domain, the last words of a name that its verbs would only repeat.
_IMPLIED_BY_THE_VERB = {
    "power": ("power",),
    "motion": ("motion",),
    "lock": ("lock",),
    **dict.fromkeys(("occupancy", "presence"), ("occupancy", "presence")),
}
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def does(word: str) -> str:
    return _VERBS[word][0]


def did(word: str) -> str:
    return _VERBS[word][1]


def has_done(word: str) -> str:
    return _VERBS[word][2]


def the(entity: Entity) -> str:
    """The entity inside a sentence: "the front door", "the TV", "Ana", "Ana's lamp"."""
    name = entity.name
    first = name.partition(" ")[0]
    if entity.domain == "person" or first.lower() == "the" or first.endswith(("'s", "\u2019s")):
        return name
    ordinary = name[1:] == name[1:].lower()
    return f"the {name[:1].lower()}{name[1:]}" if ordinary else f"the {name}"


def actor(entity: Entity) -> str:
    """As `the`, before an event's verb: "the washer" finishes, and not "the washer power"."""
    return the(replace(entity, name=_actor_name(entity)))


def heading(entity: Entity, word: str) -> str:
    """An event type on its own: "Washer finishes"."""
    return sentence(f"{_actor_name(entity)} {does(word)}")[:-1]


def _actor_name(entity: Entity) -> str:
    implied = _IMPLIED_BY_THE_VERB.get(entity.device_class or entity.domain, ())
    rest, _, last = entity.name.rpartition(" ")
    return rest if rest and last.lower() in implied else entity.name


def sentence(text: str) -> str:
    """The text with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:]}."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def duration(seconds: float) -> str:
    """A length of time, in the one unit that a person would use."""
    for unit, size, least in (("day", DAY, 2), ("hour", HOUR, 2), ("minute", MINUTE, 1)):
        if seconds >= least * size:
            return counted(round(seconds / size), unit)
    return counted(round(seconds), "second")


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

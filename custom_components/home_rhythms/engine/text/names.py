"""An entity's name, fitted to the sentence around it. Both rules are those of English."""

from ..model.entities import Entity

# By device class or domain, the last words of a name that its verbs would only repeat.
_IMPLIED_BY_THE_VERB = {
    "power": ("power",),
    "motion": ("motion",),
    "lock": ("lock",),
    **dict.fromkeys(("occupancy", "presence"), ("occupancy", "presence")),
}


def actor_name(entity: Entity) -> str:
    """The name before an event's verb: "Washer" finishes, and not "Washer power"."""
    implied = _IMPLIED_BY_THE_VERB.get(entity.device_class or entity.domain, ())
    rest, _, last = entity.name.rpartition(" ")
    return rest if rest and last.lower() in implied else entity.name


def with_article(entity: Entity, name: str) -> str:
    """The name inside a sentence: "the front door", "the TV", "Ana", "Ana's lamp"."""
    first = name.partition(" ")[0]
    if entity.domain == "person" or first.lower() == "the" or first.endswith(("'s", "\u2019s")):
        return name
    ordinary = name[1:] == name[1:].lower()
    return f"the {name[:1].lower()}{name[1:]}" if ordinary else f"the {name}"
